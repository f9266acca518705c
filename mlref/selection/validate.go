package selection

import (
	"cmp"
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Scores holds one score for each fold.
type Scores []float64

// Mean returns the mean over the folds.
func (s Scores) Mean() float64 { return stats.Mean(s) }

// Std returns the population standard deviation over the folds, as NumPy's
// std does.
func (s Scores) Std() float64 { return stats.Std(s, 0) }

// CrossValidate fits the estimator on each fold, and returns the scores of each
// scorer, in their order. The scorers share one prediction a fold.
func CrossValidate[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter, scorers ...Scorer[Y],
) (_ []Scores, err error) {
	defer check.Named("selection.CrossValidate", &err)
	scores, err := scoreAll([]mlref.Fitter[X, Y, M]{estimator}, x, y, cv, scorers...)
	if err != nil {
		return nil, err
	}
	return scores[0], nil
}

// CrossValScore is [CrossValidate] for one scorer.
func CrossValScore[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter, scorer Scorer[Y],
) (Scores, error) {
	scores, err := CrossValidate(estimator, x, y, cv, scorer)
	if err != nil {
		return nil, err
	}
	return scores[0], nil
}

// scoreAll returns scores by candidate and then by scorer.
func scoreAll[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]](
	candidates []E, x X, y []Y, cv Splitter, scorers ...Scorer[Y],
) ([][]Scores, error) {
	switch {
	case len(candidates) == 0:
		return nil, errors.New("no candidates")
	case len(scorers) == 0:
		return nil, errors.New("no scorers")
	}
	folds, err := foldsOf(cv, x, y)
	if err != nil {
		return nil, err
	}
	results, err := runTrials(candidates, x, y, folds, func(trial *Trial[Y]) (scores []float64, err error) {
		scores = make([]float64, len(scorers))
		for i, scorer := range scorers {
			if scores[i], err = scorer(trial); err != nil {
				return nil, err
			}
		}
		return scores, nil
	})
	if err != nil {
		return nil, err
	}
	return mlref.Map(results, func(byFold [][]float64) []Scores {
		return mlref.Map(mlref.Range(len(scorers)), func(scorer int) Scores { return column(byFold, scorer) })
	}), nil
}

func column[T any](rows [][]T, j int) []T { return mlref.Map(rows, func(row []T) T { return row[j] }) }
