package port

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

// Twin runs the notebook, and returns the accepted results with what it now shows in their places. A result that the
// notebook does not show stays as it is. The strings describe the cells that raise.
func (n *Notebook) Twin(
	ctx context.Context, checkout lessons.Checkout, options rerun.Options, accepted golden.Results,
) (*lessons.Outcome, []string, error) {
	outputs, err := n.outputs(checkout)
	if err != nil {
		return nil, nil, err
	}
	course, err := rerun.Open(ctx, []string{checkout.Path(n.Path)}, options)
	if err != nil {
		return nil, nil, err
	}
	defer course.Close()
	run := course.Notebooks[0]
	if err := run.Survey(nil); err != nil {
		return nil, nil, err
	}

	shown := n.shownAt(outputs, run.Shown(), accepted)
	if len(shown) == 0 {
		return nil, nil, fmt.Errorf("no output of %s has a golden yet, so there is nothing to compare", n.Path)
	}
	return &lessons.Outcome{Versions: run.Versions(), Results: replaced(accepted, shown)}, run.Errors(), nil
}

// shownAt returns the value that a run shows for each place among the results, which is nil if the value has gone.
func (n *Notebook) shownAt(
	outputs []*Output, byCell map[int][]output.Value, accepted golden.Results,
) map[golden.Ref]*output.Value {
	shown, now := map[golden.Ref]*output.Value{}, map[*output.Value]*output.Value{}
	for i, o := range outputs {
		if i == 0 || o.Cell != outputs[i-1].Cell {
			for _, pair := range output.Align(o.stored, byCell[o.Cell]) {
				now[pair.Stored] = pair.Computed
			}
		}
		refs, _ := o.tie(accepted) // What does not fit is for verify to report.
		for k, ref := range refs {
			// Align leaves out a value that this version of a library does not print.
			if v, aligned := now[o.Numbers[k]]; aligned && n.whyLeftOut(o) == "" {
				shown[ref] = v
			}
		}
	}
	return shown
}

func replaced(accepted golden.Results, shown map[golden.Ref]*output.Value) (results golden.Results) {
	replace := func(ref golden.Ref, value *golden.Value) {
		if v, isShown := shown[ref]; isShown {
			*value = valueAfter(*value, v)
		}
	}
	for _, r := range accepted {
		replace(golden.Ref{Result: r.Name}, &r.Value)
		r.Rows = slices.Clone(r.Rows)
		for i, row := range r.Rows {
			r.Rows[i] = slices.Clone(row)
			for j, column := range r.Columns {
				replace(golden.Ref{Result: r.Name, Row: row[0].Key(), Column: column}, &r.Rows[i][j])
			}
		}
		results = append(results, r)
	}
	return results
}

// valueAfter returns what an accepted value has become. The notebook's own code may have rounded it, as round(x, 3)
// does, and then it has not moved unless those digits have.
func valueAfter(accepted golden.Value, shown *output.Value) golden.Value {
	if shown == nil {
		return golden.Value{}
	}
	number, isNumber := accepted.Number()
	if _, isBool := accepted.Any().(bool); isBool && shown.Kind == output.Number {
		return golden.ValueOf(shown.Number != 0)
	} else if isNumber && shown.Kind == output.Number {
		unit := shown.Printed.Unit()
		if shown.Exact != shown.Number {
			unit = min(unit, output.FromGolden(shown.Golden()).Printed.Unit())
		}
		if off := math.Abs(number - shown.Exact); off > golden.DefaultTolerance.Around(number) && off <= unit/2 {
			return accepted
		}
	}
	return shown.Golden()
}
