package golden

import (
	"slices"

	"github.com/google/go-cmp/cmp"
)

// A reporter turns each place where go-cmp finds two layouts unequal into a [Difference].
type reporter struct {
	result      Result
	path        cmp.Path
	differences []Difference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }

func (r *reporter) PopStep() { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(outcome cmp.Result) {
	if outcome.Equal() {
		return
	}
	d := r.result.difference(ValueChanged)
	switch r.path[1].(cmp.StructField).Name() {
	case "Columns":
		d.At.Column, d.Change = r.unmatched(MissingColumn, ExtraColumn)
	case "Rows":
		d.At.Row, d.Change = r.unmatched(MissingRow, ExtraRow)
	case "ColumnOrder":
		d.Change = ColumnsReordered
	case "RowOrder":
		d.Change = RowsReordered
	case "Cells":
		d.At, d.Want, d.Got, _ = cellAt(r.path)
	}
	r.differences = append(r.differences, d)
}

// unmatched returns the name at the end of the path, which only one side has, and whether it is missing or extra.
func (r *reporter) unmatched(missing, extra Change) (string, Change) {
	step := r.path.Last().(cmp.MapIndex)
	if want, _ := step.Values(); want.IsValid() {
		return step.Key().String(), missing
	}
	return step.Key().String(), extra
}

// sorted puts one result's differences in the order of its columns, its rows and its cells, as the run has them.
// go-cmp reports them in the order of their names.
func sorted(differences []Difference, want, got Result) []Difference {
	kinds := []Change{MissingColumn, ExtraColumn, ColumnsReordered, MissingRow, ExtraRow, RowsReordered, ValueChanged}
	// A name that both have takes its position in got, which comes later.
	rows := positions(slices.Concat(want.Keys(), got.Keys()))
	columns := positions(slices.Concat(want.Columns, got.Columns))
	slices.SortFunc(differences, func(a, b Difference) int {
		return slices.Compare(
			[]int{slices.Index(kinds, a.Change), rows[a.At.Row], columns[a.At.Column]},
			[]int{slices.Index(kinds, b.Change), rows[b.At.Row], columns[b.At.Column]},
		)
	})
	return differences
}
