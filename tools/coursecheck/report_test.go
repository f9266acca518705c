package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/overfitting"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
	"github.com/coursecheck/coursecheck/tools/internal/report"
	"github.com/coursecheck/coursecheck/tools/internal/report/browsertest"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

var views = map[string]browsertest.View{
	"a phone":     {Width: 360},
	"a dark desk": {Width: 1200, Dark: true},
	"A4 paper":    {Width: 718, Dark: true, Print: true}, // which stays white
}

func TestReportsInABrowser(t *testing.T) {
	browser := browsertest.Start(t)
	script := string(lessons.Must(os.ReadFile("testdata/layout.js")))
	check := func(name string, html []byte, charts int) {
		browser.Load(html)
		for where, view := range views {
			var layout struct {
				Faults []string
				Charts int
				Dark   bool
			}
			browser.Show(view)
			browser.Evaluate(script, &layout)
			if len(layout.Faults) > 0 {
				t.Errorf("%s on %s:\n%s", name, where, strings.Join(layout.Faults, "\n"))
			}
			if layout.Charts != charts || layout.Dark != (view.Dark && !view.Print) {
				t.Errorf("%s on %s has %d of %d charts, and dark is %t", name, where, layout.Charts, charts, layout.Dark)
			}
		}
	}

	verified := lessons.Must(verify.Run(lessons.FindCheckout(), course, true))
	plots := 0
	for _, v := range verified.Verdicts {
		if v.Outcome != nil {
			plots += len(lessons.Must(v.Outcome.Plots()))
		}
	}
	check("verify", lessons.Must(report.VerifyHTML(verified)), plots)

	// Another seed moves nearly every number, as a bad upgrade would.
	l := overfitting.Lesson
	figures := lessons.Must(lessons.FindCheckout().Figures(l))
	accepted, moved := lessons.Must(l.Run(nil)), lessons.Must(l.Run(lessons.Must(l.Set("seed=7"))))
	failed := []*lessons.Verdict{{
		Lesson: l.Name, Outcome: moved, Differences: golden.Compare(accepted.Results, moved.Results),
		Figures: lessons.JudgeFigures(figures, moved.Results), Conclusions: l.Conclude(moved.Results),
	}}
	check("a failing verify", lessons.Must(report.VerifyHTML(&verify.Report{Verdicts: failed, Totals: verify.Count(failed...)})),
		len(lessons.Must(moved.Plots())))

	environment := &drift.Environment{
		Name:     "/home/instructor/environments/next_term_with_a_long_name/bin/python",
		Findings: []*drift.Finding{drift.Compare(l, figures, accepted.Results, moved.Results)},
	}
	check("drift", lessons.Must(report.DriftHTML(drift.NewReport(slices.Repeat([]*drift.Environment{environment}, 2)))), 0)

	swept := lessons.Must(sweep.Sweep{Lesson: l, Figures: figures, Seeds: 20}.Run(t.Context(), func() {}))
	check("sweep", lessons.Must(report.SweepHTML(swept)), len(l.Headlines))
}
