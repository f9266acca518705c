package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/overfitting"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/export"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
	"github.com/coursecheck/coursecheck/tools/internal/report"
	"github.com/coursecheck/coursecheck/tools/internal/report/browsertest"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

var views = map[string]browsertest.View{
	"a phone":     {Width: 360},
	"a dark desk": {Width: 1200, Dark: true},
	"A4 paper":    {Width: 718, Dark: true, Print: true}, // which stays white
}

// A pageViewer looks at pages in every view.
type pageViewer struct {
	browser *browsertest.Browser
	script  string
}

func newPageViewer(t *testing.T) pageViewer {
	return pageViewer{browsertest.Start(t), string(lessons.Must(os.ReadFile("testdata/layout.js")))}
}

// faults says what is wrong with a page that should have so many charts.
func (v pageViewer) faults(html []byte, charts int) (faults []string) {
	v.browser.Load(html)
	for where, view := range views {
		var layout struct {
			Faults []string
			Charts int
			Dark   bool
		}
		v.browser.Show(view)
		v.browser.Evaluate(v.script, &layout)
		for _, fault := range layout.Faults {
			faults = append(faults, fmt.Sprintf("on %s: %s", where, fault))
		}
		if layout.Charts != charts || layout.Dark != (view.Dark && !view.Print) {
			faults = append(faults, fmt.Sprintf("on %s: %d of %d charts, and dark is %t", where, layout.Charts, charts, layout.Dark))
		}
	}
	return faults
}

func (v pageViewer) check(t *testing.T, name string, html []byte, charts int) {
	t.Helper()
	if faults := v.faults(html, charts); faults != nil {
		t.Errorf("%s:\n%s", name, strings.Join(faults, "\n"))
	}
}

func TestClassPagesInABrowser(t *testing.T) {
	viewer := newPageViewer(t)
	wide := page.New(`<h1>Wide</h1><table><tr><td class="number">{{.}}</td></tr></table>`, nil)
	if faults := viewer.faults(lessons.Must(wide.Render("", strings.Repeat("1 ", 40))), 0); len(faults) != 1 {
		t.Errorf("a table that is too wide for a phone alone has the faults %q", faults)
	}
	checkFile := func(path string) { viewer.check(t, path, lessons.Must(os.ReadFile(path)), 0) }

	list := filepath.Join(t.TempDir(), "roster.csv")
	os.WriteFile(list, []byte("email\na.student.with.a.long.address@students.example.org\n"), 0o600)
	sheet := lessons.Must(roster.Open(list, roster.Options{}))
	for _, l := range course {
		for _, e := range l.Exercises {
			folder := filepath.Join(t.TempDir(), e.Name)
			lessons.Must(assign.Run(l, e, sheet, folder, assign.Options{}))
			checkFile(filepath.Join(folder, assign.StudentsFolder, sheet.Students[0].Folder(), "task.html"))
		}
	}

	// The second run has changes to list, and marks by hand.
	const sample = "../../docs/sample-class/"
	key, marks := lessons.Must(answerkey.Open(sample+"assignment")), t.TempDir()
	for _, adjustments := range []string{"", sample + "adjustments.csv"} {
		job := grade.Job{Key: key, Sources: []string{sample + "submissions", sample + "responses.csv"}}
		folder := lessons.Must(export.Open(marks, key, job.Sources))
		if err := folder.Recall(&job, adjustments); err != nil {
			t.Fatal(err)
		}
		lessons.Must(folder.Write(lessons.Must(grade.Run(job)), export.Options{Reveal: true}))
		folder.Close()
	}
	checkFile(filepath.Join(marks, export.ClassFile))
	for _, entry := range key.Entries {
		checkFile(filepath.Join(marks, export.FeedbackFolder, entry.Folder()+".html"))
	}
}

func TestReportsInABrowser(t *testing.T) {
	viewer := newPageViewer(t)
	check := func(name string, html []byte, charts int) { viewer.check(t, name, html, charts) }

	verified := lessons.Must(verify.Run(lessons.FindCheckout(), course, true, func() {}))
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
	check("sweep", lessons.Must(report.SweepHTML([]*sweep.Report{swept})), len(l.Headlines))
}
