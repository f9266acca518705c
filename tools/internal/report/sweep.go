package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/report/chart"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
)

//go:embed sweep.html
var sweepBody string

var sweepPage = newPage(sweepBody, nil)

// SweepHTML returns the page of the sweeps of some lessons.
func SweepHTML(reports []*sweep.Report) ([]byte, error) {
	return sweepPage.Render(reports[0].Lesson+" · coursecheck sweep", mlref.Map(reports, sweepView))
}

func sweepView(r *sweep.Report) map[string]any {
	failures := r.Failures[:min(len(r.Failures), mostRows)]
	return map[string]any{
		"Report":     r,
		"Verdict":    sweepVerdict(r),
		"Solid":      fmt.Sprintf("%.0f%%", 100*sweep.SolidShare),
		"Shares":     shares(r),
		"Spreads":    spreads(r),
		"Unprinted":  slices.ContainsFunc(r.Headlines, func(s sweep.Spread) bool { return s.Printed == "" }),
		"Statistics": r.HeadlineTable()[0][1:],
		"Failures":   failures,
		"LeftOut":    len(r.Failures) - len(failures),
	}
}

type banner struct{ Tone, Text string }

func sweepVerdict(r *sweep.Report) banner {
	marks := mlref.Map(r.Conclusions, sweep.Share.Mark)
	solid, planted := mlref.Count(marks, "solid"), mlref.Count(marks, "planted")
	b := banner{"good", fmt.Sprintf("Solid: %d of %s", solid, english.Count(len(r.Conclusions), "conclusion"))}
	if len(r.Conclusions) == 0 {
		b.Text = "No conclusions to test"
	} else if planted > 0 {
		b.Text += fmt.Sprintf(", and %d planted", planted)
	}
	switch {
	case len(r.Failures) > 0:
		b = banner{"bad", english.Count(len(r.Failures), "seed") + " failed. " + b.Text}
	case solid < len(r.Conclusions) || r.Interrupted:
		b.Tone = "warn"
	}
	return b
}

type share struct {
	sweep.Share
	Count, Percent, Bounds string
	Chart                  template.HTML
}

// shares puts the conclusions that hold least often first.
func shares(r *sweep.Report) (all []share) {
	for i, row := range r.ConclusionTable()[1:] {
		s := r.Conclusions[i]
		interval := chart.Interval(number(s.Share), number(s.Low), number(s.High), sweep.SolidShare)
		all = append(all, share{s, row[1], row[2], row[3], interval})
	}
	slices.SortStableFunc(all, func(a, b share) int { return cmp.Compare(number(a.Share.Share), number(b.Share.Share)) })
	return all
}

type spread struct {
	Name       string
	Chart      template.HTML // empty if no seed gives a value
	Statistics []string
}

func spreads(r *sweep.Report) (all []spread) {
	for i, row := range r.HeadlineTable()[1:] {
		s := r.Headlines[i]
		h := chart.Histogram{
			Title: row[0], Counted: "seeds", Values: s.Values, Mark: number(s.Own), MarkName: "published: " + s.Printed,
		}
		if s.Printed == "" {
			h.MarkName = "the lesson's own seed: " + rounded(s.Own, 3)
		}
		all = append(all, spread{Name: row[0], Statistics: row[1:]})
		if len(s.Values) > 0 {
			all[i].Chart = h.Draw()
		}
	}
	return all
}
