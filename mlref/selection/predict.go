package selection

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// CrossValPredict predicts each sample with the model that did not train on
// it. The splitter must test every sample exactly once.
func CrossValPredict[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter,
) (_ []Y, err error) {
	defer check.Named("selection.CrossValPredict", &err)
	all := make([]Y, len(y))
	err = outOfFold(estimator, x, y, cv, func(trial *Trial[Y]) error {
		predicted, err := trial.Predicted()
		for i, label := range predicted {
			all[trial.Rows[i]] = label
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// CrossValProba is [CrossValPredict] for probabilities, with a column for each
// class in sorted order. A class that a fold did not train on gets 0.
func CrossValProba[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter,
) (_ *mlref.Matrix, err error) {
	defer check.Named("selection.CrossValProba", &err)
	if err := check.Targets(x.Len(), y); err != nil {
		return nil, err
	}
	classes, _ := mlref.Unique(y)
	all := mlref.NewMatrix(len(y), len(classes), nil)
	err = outOfFold(estimator, x, y, cv, func(trial *Trial[Y]) error {
		probabilities, err := trial.Probabilities()
		if err != nil {
			return err
		}
		if len(trial.Classes) != probabilities.Width() {
			return fmt.Errorf("%T does not name the Classes of its probabilities", trial.Model)
		}
		for from, class := range trial.Classes {
			to := slices.Index(classes, class)
			for i, row := range trial.Rows {
				all.Row(row)[to] = probabilities.At(i, from)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// CrossValDecisions is [CrossValPredict] for a classifier's decision function.
// Every fold must train on every class.
func CrossValDecisions[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter,
) (_ *mlref.Matrix, err error) {
	defer check.Named("selection.CrossValDecisions", &err)
	if err := check.Targets(x.Len(), y); err != nil {
		return nil, err
	}
	classes, _ := mlref.Unique(y)
	rows := make([][]float64, len(y))
	err = outOfFold(estimator, x, y, cv, func(trial *Trial[Y]) error {
		decisions, err := trial.Decisions()
		if err != nil {
			return err
		}
		if len(trial.Classes) != len(classes) {
			return fmt.Errorf("trained on %d of the %d classes", len(trial.Classes), len(classes))
		}
		for i, row := range trial.Rows {
			rows[row] = decisions.Row(i)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return mlref.FromRows(rows...), nil
}

// outOfFold calls collect on each fold's trial, concurrently.
func outOfFold[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter, collect func(*Trial[Y]) error,
) error {
	folds, err := foldsOf(cv, x, y)
	if err != nil {
		return err
	}
	tested := make([]int, len(y))
	for _, fold := range folds {
		for _, row := range fold.Test {
			tested[row]++
		}
	}
	if row := slices.IndexFunc(tested, func(times int) bool { return times != 1 }); row >= 0 {
		return fmt.Errorf("%T tests row %d in %d folds, not in one", cv, row, tested[row])
	}
	_, err = runTrials([]mlref.Fitter[X, Y, M]{estimator}, x, y, folds, func(trial *Trial[Y]) (struct{}, error) {
		return struct{}{}, collect(trial)
	})
	return err
}
