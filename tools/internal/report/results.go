package report

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
)

// A step shows its single values together, and then its tables.
type step struct {
	Name   string
	Values []namedCell
	Tables []table
}

type namedCell struct {
	Name string
	cell
}

type table struct {
	Name    string
	Header  []cell
	Rows    [][]cell
	LeftOut int
}

type cell struct {
	Text  string
	Right bool // it is in a column of numbers, and so is aligned to the right
	Moved bool // it differs from the golden
}

func steps(v *lessons.Verdict) (all []step) {
	moved := map[golden.Ref]bool{}
	for _, d := range v.Differences {
		moved[d.At] = true
	}
	for _, name := range v.Outcome.Results.Steps() {
		s := step{Name: name}
		for _, r := range v.Outcome.Results.InStep(name) {
			if r.IsTable() {
				s.Tables = append(s.Tables, newTable(r, moved).split()...)
			} else {
				value := cell{Text: rounded(r.Value, usualDigits), Moved: moved[golden.Ref{Result: r.Name}]}
				s.Values = append(s.Values, namedCell{r.Name, value})
			}
		}
		all = append(all, s)
	}
	return all
}

func newTable(r golden.Result, moved map[golden.Ref]bool) table {
	shown := r.Rows[:min(len(r.Rows), mostRows)]
	t := table{Name: r.Name, LeftOut: len(r.Rows) - len(shown)}
	for j, column := range r.Columns {
		hasNumber := func(row []golden.Value) bool { return !math.IsNaN(number(row[j])) }
		t.Header = append(t.Header, cell{Text: column, Right: slices.ContainsFunc(shown, hasNumber)})
	}
	for _, values := range shown {
		row, key := make([]cell, len(values)), values[0].Key()
		for j, value := range values {
			at := golden.Ref{Result: r.Name, Row: key, Column: r.Columns[j]}
			row[j] = cell{Text: rounded(value, usualDigits), Right: t.Header[j].Right, Moved: moved[at]}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// split cuts a table that is wider than a sheet of paper into several, each
// with the column of keys.
func (t table) split() (parts []table) {
	const paperWidth = 110 // characters
	from, used := 1, t.width(0)
	for j := 1; j < len(t.Header); j++ {
		if used += t.width(j); used > paperWidth && j > from {
			parts = append(parts, t.columns(from, j))
			from, used = j, t.width(0)+t.width(j)
		}
	}
	return append(parts, t.columns(from, len(t.Header)))
}

func (t table) width(column int) int {
	const padding = 2
	widest := utf8.RuneCountInString(t.Header[column].Text)
	for _, row := range t.Rows {
		widest = max(widest, utf8.RuneCountInString(row[column].Text))
	}
	return widest + padding
}

func (t table) columns(from, to int) table {
	keep := func(row []cell) []cell { return slices.Concat(row[:1], row[from:to]) }
	if t.Header, t.Rows = keep(t.Header), mlref.Map(t.Rows, keep); from > 1 {
		t.Name += ", continued"
	}
	return t
}
