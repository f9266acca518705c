package report

import (
	_ "embed"
	"html/template"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/report/chart"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

//go:embed verify.html
var verifyBody string

var verifyPage = newPage(verifyBody, template.FuncMap{
	"mark":     verify.Mark,
	"describe": verify.Describe,
	"headline": golden.Headline,
	"meaning":  meaning,
})

// VerifyHTML returns the page of a verification.
func VerifyHTML(r *verify.Report) ([]byte, error) {
	view := struct {
		*verify.Report
		Lessons  []lesson
		ToChange int
		Banner   banner
	}{Report: r, Lessons: mlref.Map(r.Verdicts, newLesson)}
	for _, l := range view.Lessons {
		view.ToChange += l.ToChange
	}
	word := splitVerdict(r.Summary()).Word
	if view.Banner = (banner{tone(word), word}); r.Passes && view.ToChange > 0 {
		// Nothing has moved, but a green page would say that the course is right.
		view.Banner = banner{"warn", english.Count(view.ToChange, "known fault") + " to correct"}
	}
	return verifyPage.Render(view.Banner.Text+" · coursecheck verify", view)
}

// A lesson is a verdict, sorted by how much attention each part needs.
type lesson struct {
	*lessons.Verdict

	ToChange         int // counts the misprints, failing findings, doubtful conclusions and failures of documents
	Misprints        []misprint
	Failing, Remarks []*lessons.Finding
	Sections         []section

	Doubtful, Planted, Sound []lessons.JudgedConclusion

	Charts     []template.HTML
	ChartError error
	Steps      []step
}

// A misprint is a wrong figure, however often the text repeats it.
type misprint struct {
	lessons.JudgedFigure
	File  string
	Lines []int
}

// A section holds the figures under one heading of the text.
type section struct {
	Heading string
	Figures []lessons.JudgedFigure
}

func newLesson(v *lessons.Verdict) lesson {
	l := lesson{Verdict: v}
	for _, f := range v.Findings {
		if f.Fails {
			l.Failing = append(l.Failing, f)
		} else {
			l.Remarks = append(l.Remarks, f)
		}
	}
	l.ToChange = len(l.Failing)
	if v.Outcome == nil {
		return l
	}
	l.Misprints = append(misprints(v, lessons.Wrong, lessons.NoLongerWrong), misprints(v, lessons.Erratum)...)
	l.Misprints = append(l.Misprints, misprints(v, lessons.Unstable)...)
	if l.Sections = sections(v.Figures); v.Cells == nil { // a notebook shows its own results
		l.Steps = steps(v)
	}
	for _, c := range v.Conclusions {
		switch {
		case c.Verified():
			l.Sound = append(l.Sound, c)
		case c.AsExpected() && c.Refuted == "":
			l.Planted = append(l.Planted, c)
		default:
			l.Doubtful = append(l.Doubtful, c)
		}
	}
	l.ToChange += len(l.Misprints) + len(l.Doubtful)
	for _, d := range v.Documents {
		l.ToChange += len(d.Failures)
	}
	plots, err := v.Outcome.Plots()
	l.Charts, l.ChartError = mlref.Map(plots, chart.Draw), err
	return l
}

func misprints(v *lessons.Verdict, statuses ...lessons.Status) (all []misprint) {
	at := map[string]int{}
	for _, f := range v.FiguresWith(statuses...) {
		i, repeated := at[f.String()]
		if !repeated {
			i, at[f.String()] = len(all), len(all)
			all = append(all, misprint{JudgedFigure: f, File: f.FileIn(v.Lesson)})
		}
		all[i].Lines = append(all[i].Lines, f.Line)
	}
	return all
}

func sections(figures []lessons.JudgedFigure) (all []section) {
	for i, f := range figures {
		if i == 0 || f.Section != figures[i-1].Section {
			all = append(all, section{Heading: f.Section})
		}
		last := &all[len(all)-1]
		last.Figures = append(last.Figures, f)
	}
	return all
}
