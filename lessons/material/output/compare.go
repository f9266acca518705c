package output

import (
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A Pair is a stored value and the computed one in its place. One is nil if a value has come or gone.
type Pair struct{ Stored, Computed *Value }

// Differs reports whether the pair is a change.
func (p Pair) Differs() bool {
	return p.Stored == nil || p.Computed == nil || !agrees(p.Stored, p.Computed)
}

// Compare returns the changes between two readings of a cell.
func Compare(stored, computed []Value) []Pair { return changes(Align(stored, computed)) }

func changes(pairs []Pair) []Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !p.Differs() })
}

// Align pairs the values of two readings of a cell by their position. It leaves out those that a gap stands for,
// and those that only one version of a library prints.
func Align(stored, computed []Value) []Pair {
	in := func(forms ...Form) []Pair { return alignForm(pick(stored, forms), pick(computed, forms)) }
	if pick(stored, []Form{Table}) == nil || pick(computed, []Form{Table}) == nil {
		return append(in(Printed), in(Displayed, TableText)...)
	}
	pairs, table := append(in(Printed), in(Displayed)...), in(Table)

	if len(changes(table)) > 0 {
		return append(pairs, table...)
	}

	// A table's text is wrapped and cut to a width. Where it is laid out otherwise than before, only a number
	// that its own HTML lacks is a change.
	text := changes(in(TableText))
	if slices.ContainsFunc(text, func(p Pair) bool { return p.Stored == nil || p.Computed == nil }) {
		inHTML := map[float64]bool{}
		for _, v := range pick(stored, []Form{Table}) {
			inHTML[v.Number] = true
		}
		text = nil
		for _, v := range pick(stored, []Form{TableText}) {
			if v.Kind == Number && !v.optional && !inHTML[v.Number] {
				text = append(text, Pair{Stored: v})
			}
		}
	}
	return slices.Concat(pairs, table, text)
}

func pick(values []Value, forms []Form) (picked []*Value) {
	for i := range values {
		if slices.Contains(forms, values[i].Form) {
			picked = append(picked, &values[i])
		}
	}
	return picked
}

// alignForm lets an ellipsis stand for the values of the other side only where that explains a difference.
func alignForm(stored, computed []*Value) []Pair {
	stored, computed = sharedKeywords(stored, computed), sharedKeywords(computed, stored)
	best := aligner{stored: stored, computed: computed}.align()
	for _, a := range []aligner{{stored, computed, true, false}, {stored, computed, false, true}} {
		if fewest := len(changes(best)); fewest > 0 && a.hasEllipsis() {
			if pairs := a.align(); len(changes(pairs)) < fewest {
				best = pairs
			}
		}
	}
	return best
}

// sharedKeywords drops the arguments of a repr that the other side does not show, since scikit-learn used to
// print every default. A repr that is cut short has no arguments that can be relied on.
func sharedKeywords(values, others []*Value) []*Value {
	shown := map[string]bool{"": true}
	for _, v := range others {
		shown[v.keyword] = true
	}
	isCut := func(v *Value) bool { return v.keyword != "" && v.Kind == Ellipsis }
	cut := slices.ContainsFunc(values, isCut) != slices.ContainsFunc(others, isCut)
	return slices.DeleteFunc(slices.Clone(values), func(v *Value) bool {
		return !shown[v.keyword] || cut && v.keyword != ""
	})
}

// Pattern names the changes between two readings, if they only reorder rows, swap labels or flip signs.
func Pattern(pairs []Pair) lessons.Pattern {
	var stored, computed []*Value
	for _, p := range pairs {
		if p.Stored != nil {
			stored = append(stored, p.Stored)
		}
		if p.Computed != nil {
			computed = append(computed, p.Computed)
		}
	}
	for _, byLine := range []bool{true, false} {
		want, got := asTable(stored, byLine), asTable(computed, byLine)
		if differences := golden.Compare(golden.Results{want}, golden.Results{got}); len(differences) > 0 {
			if pattern := lessons.Recognise(want, got, differences); pattern != "" {
				return pattern
			}
		}
	}
	return ""
}

// mostColumns bounds a table that is made of lines, in which every line is as long as the longest.
const mostColumns = 100

// asTable lays values out in a row for each line, or in one column.
func asTable(values []*Value, byLine bool) golden.Result {
	var rows [][]golden.Value
	width := 1
	for i, v := range values {
		if i == 0 || !byLine || v.row != values[i-1].row || len(rows[len(rows)-1]) == mostColumns {
			rows = append(rows, nil)
		}
		cell := golden.ValueOf(v.Text)
		if v.Kind == Number {
			cell = golden.ValueOf(v.Number)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell)
		width = max(width, len(rows[len(rows)-1]))
	}
	for i, row := range rows {
		rows[i] = append(row, make([]golden.Value, width-len(row))...)
	}
	return lessons.ResultOf(rows)
}
