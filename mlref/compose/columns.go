package compose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Columns prepares groups of a table's columns apart, and joins the features
// from left to right, as scikit-learn's ColumnTransformer does. A column that
// no branch names is dropped, unless there is a [Remainder]. A branch without
// columns is skipped.
type Columns []Branch

// A Branch prepares some columns. [Numbers], [Categories], [Text] and
// [Passthrough] make one.
type Branch struct {
	names       []string
	step        mlref.Learner[*frame.Frame, tableTransformer] // nil to drop the columns
	isRemainder bool
}

type tableTransformer = mlref.Transformer[*frame.Frame, *mlref.Matrix]

// Numbers hands the named columns to step as a matrix.
func Numbers[T mlref.Transformer[*mlref.Matrix, *mlref.Matrix]](
	names []string, step mlref.Learner[*mlref.Matrix, T],
) Branch {
	return Branch{names: names, step: Chain(asMatrix{}, step)}
}

// Categories hands the named columns to step as a table.
func Categories[T tableTransformer](names []string, step mlref.Learner[*frame.Frame, T]) Branch {
	return Branch{names: names, step: Chain(identity[*frame.Frame]{}, step)}
}

// Text hands the named column to step as documents.
func Text[T mlref.Transformer[mlref.List[string], *mlref.Matrix]](
	name string, step mlref.Learner[mlref.List[string], T],
) Branch {
	return Branch{names: []string{name}, step: Chain(asDocuments{}, step)}
}

// Passthrough takes the named columns of numbers as they are.
func Passthrough(names ...string) Branch { return Numbers(names, identity[*mlref.Matrix]{}) }

// Remainder gives a branch the columns that no other branch names, in the
// table's order. Last among the branches, Remainder(Passthrough()) is
// remainder="passthrough".
func Remainder(branch Branch) Branch { return Branch{step: branch.step, isRemainder: true} }

// Drop keeps the named columns out of a [Remainder].
func Drop(names ...string) Branch { return Branch{names: names} }

// remainder returns the table's columns that no branch names.
func (c Columns) remainder(table *frame.Frame) []string {
	return slices.DeleteFunc(table.Names(), func(name string) bool {
		return slices.ContainsFunc(c, func(branch Branch) bool { return slices.Contains(branch.names, name) })
	})
}

// A ColumnsModel is a fitted [Columns].
type ColumnsModel struct {
	names [][]string
	steps []tableTransformer
}

// Fit fits each branch on its columns.
func (c Columns) Fit(table *frame.Frame) (*ColumnsModel, error) {
	model, _, err := c.FitTransform(table)
	return model, err
}

// FitTransform is Fit that also returns the table's features.
func (c Columns) FitTransform(table *frame.Frame) (*ColumnsModel, *mlref.Matrix, error) {
	model := &ColumnsModel{}
	var steps []mlref.Learner[*frame.Frame, tableTransformer]
	for _, branch := range c {
		if branch.isRemainder && table != nil {
			branch.names = c.remainder(table)
		}
		if len(branch.names) > 0 && branch.step != nil {
			model.names, steps = append(model.names, slices.Clone(branch.names)), append(steps, branch.step)
		}
	}
	model.steps = make([]tableTransformer, len(steps))
	features, err := joinBranches(table, model.names, func(i int, columns *frame.Frame) (part *mlref.Matrix, err error) {
		model.steps[i], part, err = FitTransform(steps[i], columns)
		return part, err
	})
	if err != nil {
		return nil, nil, err
	}
	return model, features, nil
}

// Transform returns the features of a table that has the fitted columns, in
// any order.
func (m *ColumnsModel) Transform(table *frame.Frame) (*mlref.Matrix, error) {
	return joinBranches(table, m.names, func(i int, columns *frame.Frame) (*mlref.Matrix, error) {
		return m.steps[i].Transform(columns)
	})
}

func joinBranches(
	table *frame.Frame, names [][]string, run func(branch int, columns *frame.Frame) (*mlref.Matrix, error),
) (_ *mlref.Matrix, err error) {
	defer check.Named("compose.Columns", &err)
	switch {
	case len(names) == 0:
		return nil, errors.New("no columns are named")
	case table == nil || table.Len() == 0:
		return nil, errors.New("no samples")
	}
	parts := make([]*mlref.Matrix, len(names))
	for i, wanted := range names {
		for j, name := range wanted {
			if !table.Has(name) {
				return nil, fmt.Errorf("no column %q among %q", name, table.Names())
			}
			if slices.Contains(wanted[:j], name) {
				return nil, fmt.Errorf("one branch names %q twice", name)
			}
		}
		var err error
		if parts[i], err = run(i, table.Select(wanted...)); err != nil {
			return nil, fmt.Errorf("on %q: %w", wanted, err)
		}
	}
	return mlref.Beside(parts...), nil
}
