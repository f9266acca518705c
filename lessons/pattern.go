package lessons

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/mlref"
)

// A Pattern is a harmless-looking way in which libraries change a result. The
// empty pattern means that the values themselves are new.
type Pattern string

// The patterns.
const (
	FlippedSigns  Pattern = "flipped signs"
	ReorderedRows Pattern = "reordered rows"
	SwappedLabels Pattern = "swapped labels"
)

// Recognise names the pattern in the differences between two results, if they have one.
func Recognise(want, got golden.Result, differences []golden.Difference) Pattern {
	cells := slices.DeleteFunc(slices.Clone(differences), func(d golden.Difference) bool {
		return d.Change == golden.RowsReordered
	})
	switch {
	case len(cells) == 0:
		return ReorderedRows
	case slices.ContainsFunc(cells, func(d golden.Difference) bool { return d.Change != golden.ValueChanged }):
		return ""
	case signsFlipped(want, cells):
		return FlippedSigns
	case !want.IsTable():
		return ""
	case relabelled(want, got, cells):
		return SwappedLabels
	case numbered(want) && sameRows(want, got, slices.Clone):
		return ReorderedRows
	case sameRows(want, got, sortedCells):
		// The same numbers under other keys or columns, as in a confusion matrix.
		return SwappedLabels
	}
	return ""
}

func signsFlipped(want golden.Result, cells []golden.Difference) bool {
	return !slices.ContainsFunc(cells, func(d golden.Difference) bool {
		number, isNumber := d.Got.Number()
		return !isNumber || !want.ToleranceAt(d.At.Row, d.At.Column).Accepts(d.Want, golden.ValueOf(-number))
	})
}

// relabelled reports whether each changed column holds recurring labels that
// were permuted, as cluster numbers are.
func relabelled(want, got golden.Result, cells []golden.Difference) bool {
	for j, column := range want.Columns {
		if !slices.ContainsFunc(cells, func(d golden.Difference) bool { return d.At.Column == column }) {
			continue
		}
		renamed, used := map[string]string{}, map[string]bool{}
		for i, row := range want.Rows {
			before, after := row[j].Key(), got.Rows[i][j].Key()
			if earlier, seen := renamed[before]; seen && earlier != after {
				return false
			}
			renamed[before], used[after] = after, true
		}
		for label := range renamed {
			if !used[label] || len(renamed) == len(want.Rows) {
				return false
			}
		}
	}
	return true
}

// numbered reports whether the keys only count the rows.
func numbered(table golden.Result) bool {
	return slices.Equal(table.Keys(), mlref.Map(mlref.Range(len(table.Rows)), strconv.Itoa))
}

// sameRows reports whether the tables have the same rows in some order, after
// each row has lost its key and has been passed through arrange.
func sameRows(want, got golden.Result, arrange func([]golden.Value) []golden.Value) bool {
	sorted := func(table golden.Result) []golden.Value {
		rows := mlref.Map(table.Rows, func(row []golden.Value) []golden.Value { return arrange(row[1:]) })
		slices.SortFunc(rows, func(a, b []golden.Value) int { return slices.CompareFunc(a, b, compareValues) })
		return slices.Concat(rows...)
	}
	return slices.EqualFunc(sorted(want), sorted(got), want.ToleranceAt("", "").Accepts)
}

func sortedCells(row []golden.Value) []golden.Value {
	return slices.SortedFunc(slices.Values(row), compareValues)
}

func compareValues(a, b golden.Value) int {
	x, _ := a.Number()
	y, _ := b.Number()
	return cmp.Or(cmp.Compare(x, y), cmp.Compare(a.Key(), b.Key()))
}
