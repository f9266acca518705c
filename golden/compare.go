package golden

import (
	"slices"

	"github.com/google/go-cmp/cmp"
)

// Compare lists how got departs from want, within want's tolerances. The list
// is in got's order of steps, so that it starts with the first result to move.
func Compare(want, got Results) (differences []Difference) {
	wantSteps, gotSteps := want.byStep(), got.byStep()
	for _, step := range slices.Concat(got, want).Steps() {
		for _, g := range gotSteps[step] {
			if w, found := wantSteps[step].Find(g.Name); found {
				differences = append(differences, compareResult(w, g)...)
			} else {
				differences = append(differences, g.difference(ExtraResult))
			}
		}
		for _, w := range wantSteps[step] {
			if _, found := gotSteps[step].Find(w.Name); !found {
				differences = append(differences, w.difference(MissingResult))
			}
		}
	}
	return differences
}

func (r Result) difference(change Change) Difference {
	return Difference{Step: r.Step, At: Ref{Result: r.Name}, Change: change}
}

func compareResult(want, got Result) []Difference {
	switch {
	case want.IsTable() != got.IsTable():
		return []Difference{want.difference(Reshaped)}
	case identical(want, got):
		return nil
	}
	r := &reporter{result: want}
	cmp.Equal(layoutOf(want, got), layoutOf(got, want), exactly, withinTolerance(want), cmp.Reporter(r))
	return sorted(r.differences, want, got)
}

// identical reports whether two results agree to the last bit, as most reruns do. Asking that first is 20 times
// as fast as laying out a large table.
func identical(a, b Result) bool {
	return a.Value == b.Value && slices.Equal(a.Columns, b.Columns) && slices.EqualFunc(a.Rows, b.Rows, slices.Equal)
}

// A layout is a result in the form that go-cmp walks. Its maps pair rows and columns by name and not by position, so
// that one missing row is one difference.
type layout struct {
	Columns, Rows         map[string]bool
	ColumnOrder, RowOrder order
	Cells                 map[Ref]Value // those that the other result has too, but not with the same bits
}

// An order lists the names that both results have.
type order []string

func layoutOf(r, other Result) layout {
	l := layout{Cells: map[Ref]Value{}}
	l.Columns, l.ColumnOrder = names(r.Columns, other.Columns)
	l.Rows, l.RowOrder = names(r.Keys(), other.Keys())
	sharedCells(&other, &r, func(row, column string, others Value, own *Value) {
		if *own != others {
			l.Cells[Ref{r.Name, row, column}] = *own
		}
	})
	return l
}

func names(own, others []string) (all map[string]bool, shared order) {
	all, inOthers := map[string]bool{}, positions(others)
	for _, name := range own {
		all[name] = true
		if _, found := inOthers[name]; found {
			shared = append(shared, name)
		}
	}
	return all, shared
}

// exactly makes go-cmp compare a value, or an order, as a whole.
var exactly = cmp.Options{
	cmp.Comparer(func(a, b Value) bool { return a == b }),
	cmp.Comparer(slices.Equal[order]),
}

// withinTolerance makes go-cmp pass over each cell that [Tolerance.Accepts]. It cannot be a cmp.Comparer, which must
// be symmetric, because a tolerance is relative to the wanted value.
func withinTolerance(want Result) cmp.Option {
	return cmp.FilterPath(func(path cmp.Path) bool {
		at, w, g, isCell := cellAt(path)
		return isCell && want.ToleranceAt(at.Row, at.Column).Accepts(w, g)
	}, cmp.Ignore())
}

// cellAt returns the cell at which a path through two layouts ends, with its two values.
func cellAt(path cmp.Path) (at Ref, want, got Value, isCell bool) {
	if step, inMap := path.Last().(cmp.MapIndex); inMap {
		if at, isCell = step.Key().Interface().(Ref); isCell {
			w, g := step.Values()
			want, got = w.Interface().(Value), g.Interface().(Value)
		}
	}
	return at, want, got, isCell
}

// sharedCells visits each value that both results have, in got's order.
func sharedCells(want, got *Result, visit func(row, column string, want Value, got *Value)) {
	if !want.IsTable() && !got.IsTable() {
		visit("", "", want.Value, &got.Value)
	}
	rows, columns := positions(want.Keys()), positions(want.Columns)
	for i, key := range got.Keys() {
		wantRow, found := rows[key]
		if !found {
			continue
		}
		for j, column := range got.Columns {
			if wantColumn, found := columns[column]; found {
				visit(key, column, want.Rows[wantRow][wantColumn], &got.Rows[i][j])
			}
		}
	}
}
