package report

import (
	"fmt"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

// VerifyMarkdown sums up a verification, with the details of whatever fails.
func VerifyMarkdown(r *verify.Report) string {
	var d document
	d.title("verify")
	d.paragraph(r.Summary())
	d.paragraph(r.SecondOpinion())
	rows := mlref.Map(r.Verdicts, func(v *lessons.Verdict) []string {
		return []string{v.Name(), verify.Mark(v), verify.Describe(v)}
	})
	for _, orphan := range r.Orphans {
		rows = append(rows, []string{orphan, "FAIL", "belongs to no lesson"})
	}
	d.table([]string{"Lesson", "Verdict", "Checked"}, rows)

	for _, v := range r.Verdicts {
		if v.Passes() && len(v.Findings)+len(v.FiguresWith(lessons.Unstable)) == 0 {
			continue
		}
		d.heading(3, v.Name())
		if len(v.Differences) > 0 {
			d.paragraph(golden.Headline(v.Differences))
		}
		d.table([]string{"Cell", "Line", "Status", "Finding"}, mlref.Map(v.Findings, func(f *lessons.Finding) []string {
			return []string{fmt.Sprint(f.Cell), fmt.Sprint(f.Line), string(f.Status), f.Explain()}
		}))
		d.figures(v.FiguresWith(lessons.Wrong, lessons.NoLongerWrong, lessons.Unstable))
		for _, conclusion := range v.Conclusions {
			if !conclusion.AsExpected() {
				d.paragraph(conclusion.String())
			}
		}
		for _, audited := range v.Documents {
			for _, failure := range audited.Failures {
				d.paragraph(failure)
			}
		}
		d.table([]string{"Step", "Result", "Golden", "Now"}, mlref.Map(v.Differences, differenceRow))
	}
	return d.String()
}

func (d *document) figures(figures []lessons.JudgedFigure) {
	header := []string{"Published figure", "Printed", "Now", "Status"}
	d.table(header, mlref.Map(figures, func(f lessons.JudgedFigure) []string {
		return []string{f.Ref.String(), f.Text, f.Computed, string(f.Status)}
	}))
}
