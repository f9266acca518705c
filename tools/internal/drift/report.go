package drift

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

// A Report is the outcome of `drift`.
type Report struct {
	MadeBy       string         `json:"made_by"`
	Passes       bool           `json:"passes"`
	Environments []*Environment `json:"environments"`
}

// NewReport sums up the environments.
func NewReport(environments []*Environment) *Report {
	return &Report{version.Full, !slices.ContainsFunc(environments, (*Environment).Moved), environments}
}

// Summary gives the verdict in a sentence.
func (r *Report) Summary() string {
	if r.Passes {
		return "PASS: nothing moves beyond rounding noise."
	}
	return "FAIL: results would change."
}

// Mark returns ok, MOVED or skip.
func (f *Finding) Mark() string {
	switch {
	case f.Skipped != "":
		return "skip"
	case f.Moved():
		return "MOVED"
	}
	return "ok"
}

// Describe gives a finding's counts, or why it was skipped.
func (f *Finding) Describe() string {
	switch {
	case f.Skipped != "":
		return f.Skipped
	case f.Moved():
		counts := []string{
			english.Count(len(f.Changes), "result changes", "results change"),
			english.Count(len(f.Figures), "published figure") + " would be wrong",
			english.Count(len(f.Conclusions), "conclusion flips", "conclusions flip"),
		}
		if len(f.Corrected) > 0 {
			counts = append(counts, english.Count(len(f.Corrected), "erratum", "errata")+" would come right")
		}
		return strings.Join(counts, ", ")
	case f.Noise.Values > 0:
		return "only rounding noise, in " + english.Count(f.Noise.Values, "value")
	}
	return "identical"
}

// Causes says where the change begins, and what breaks.
func (f *Finding) Causes() []string {
	causes := append([]string{f.FirstCall, f.origin()}, f.Breaks...)
	return slices.DeleteFunc(causes, func(cause string) bool { return cause == "" })
}

func (f *Finding) origin() string {
	if f.FirstStep == "" {
		return ""
	}
	origin := fmt.Sprintf("first step that moved: %s (%s)", f.FirstStep, f.Changes[0].Result)
	if len(f.UnchangedSteps) > 0 {
		origin += "; unchanged before it: " + strings.Join(f.UnchangedSteps, ", ")
	}
	return origin
}

// Reprinted shows a figure as it is printed and as it would have to be.
func Reprinted(figure lessons.JudgedFigure) string { return figure.Text + " → " + now(figure) }

func now(figure lessons.JudgedFigure) string { return cmp.Or(figure.Computed, "absent") }

func (f Flip) String() string {
	text := fmt.Sprintf("%s → %s: %s", f.Was, f.Truth, f.Statement)
	if f.Planted != "" {
		text += " (planted: " + f.Planted + ")"
	}
	return text
}

// Table sets the environments side by side, a column each, under a header row:
// their versions, each lesson's mark, and each figure that any would change.
func (r *Report) Table() [][]string {
	var versions, marks, figures grid
	header := []string{""}
	for column, e := range r.Environments {
		header = append(header, e.Title())
		for _, library := range slices.Sorted(maps.Keys(e.Versions)) {
			versions.set(library, column, e.Versions[library])
		}
		for _, f := range e.Findings {
			marks.set(f.Lesson, column, strings.TrimSuffix(f.Mark()+" at "+f.FirstStep, " at "))
			for _, figure := range slices.Concat(f.Figures, f.Corrected) {
				cell := now(figure)
				if figure.Status == lessons.NoLongerWrong {
					cell = "comes right"
				}
				figures.set(fmt.Sprintf("%s %s, printed %s", f.Lesson, figure.Ref, figure.Text), column, cell)
			}
		}
	}
	width := len(r.Environments)
	return slices.Concat([][]string{header}, versions.rows(width), marks.rows(width), figures.rows(width))
}

// A grid collects cells under row labels, in the order that labels first come.
type grid struct {
	labels []string
	cells  map[string]map[int]string
}

func (g *grid) set(label string, column int, text string) {
	if g.cells == nil {
		g.cells = map[string]map[int]string{}
	}
	if g.cells[label] == nil {
		g.labels, g.cells[label] = append(g.labels, label), map[int]string{}
	}
	g.cells[label][column] = text
}

func (g *grid) rows(width int) (rows [][]string) {
	for _, label := range g.labels {
		row := []string{label}
		for column := range width {
			row = append(row, cmp.Or(g.cells[label][column], "·"))
		}
		rows = append(rows, row)
	}
	return rows
}

// Title names an environment by the library whose version matters most, or else by its interpreter or file.
func (e *Environment) Title() string {
	if version := e.Versions["scikit-learn"]; version != "" {
		return "scikit-learn " + version
	}
	return e.Name
}
