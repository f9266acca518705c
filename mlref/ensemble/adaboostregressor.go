package ensemble

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// A Loss is how an [AdaBoostRegressor] judges an error e, taken as a share of the largest.
type Loss int

// The losses.
const (
	Linear      Loss = iota // e
	Square                  // e²
	Exponential             // 1 − exp(−e)
)

func (l Loss) of(e float64) float64 {
	switch l {
	case Square:
		return e * e
	case Exponential:
		return 1 - libm.Exp(-e)
	}
	return e
}

// AdaBoostRegressor is scikit-learn's estimator of that name: the method AdaBoost.R2
// of Drucker, "Improving regressors using boosting techniques" (1997). Each member
// learns from a sample that favours the rows which the one before missed by most.
// The prediction is their weighted median. The settings are those of
// [AdaBoostClassifier], except that the Estimator need not take weights, and nil
// means a [tree.Regressor] of depth 3.
type AdaBoostRegressor struct {
	Estimator    mlref.Regressor
	Estimators   int
	LearningRate float64
	Loss         Loss
	RandomState  uint32
}

// Fit fits one member after another.
func (a AdaBoostRegressor) Fit(x *mlref.Matrix, y []float64) (*AdaBoostRegressorModel, error) {
	return a.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a first weight for each sample.
func (a AdaBoostRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *AdaBoostRegressorModel, err error) {
	defer check.Named("ensemble.AdaBoostRegressor", &err)
	if a.Loss < Linear || a.Loss > Exponential {
		return nil, fmt.Errorf("unknown Loss %d", a.Loss)
	}
	if a.Estimator == nil {
		a.Estimator = mlref.Any(tree.Regressor{MaxDepth: 3})
	}
	settings := adaBoost[float64]{a.Estimator, cmp.Or(a.Estimators, 50), cmp.Or(a.LearningRate, 1), a.RandomState}
	boosted, err := settings.fit(x, y, weights, r2(x, y, a.Loss, settings.rate))
	if err != nil {
		return nil, err
	}
	return &AdaBoostRegressorModel{boosted}, nil
}

func r2(x *mlref.Matrix, y []float64, kind Loss, rate float64) round[float64] {
	return func(m *AdaBoosted[float64], estimator mlref.Regressor, shares []float64, stream *random.Legacy) (bool, error) {
		drawn := random.Choice(stream, mlref.Range(len(y)), len(y), shares)
		member, err := estimator.Fit(x.Take(drawn), mlref.Take(y, drawn))
		if err != nil {
			return false, err
		}
		predicted, err := member.Predict(x)
		if err != nil {
			return false, err
		}
		misses := make([]float64, len(y))
		for i, share := range shares {
			if share > 0 {
				misses[i] = math.Abs(predicted[i] - y[i])
			}
		}
		losses := mlref.Map(cart.Divide(misses, cmp.Or(slices.Max(misses), 1)), kind.of)
		loss := stats.Sum(floats.MulTo(misses, shares, losses))
		switch {
		case loss == 0:
			m.add(member, 1, 0)
			return false, nil
		case !(loss < 0.5):
			if len(m.Members) == 0 { // scikit-learn keeps a first member, however poor
				m.add(member, 0, 1)
			}
			return false, nil
		}
		say := -rate * libm.Log(loss/(1-loss))
		m.add(member, say, loss)
		for i, own := range losses {
			shares[i] *= libm.Exp(-say * (1 - own))
		}
		return true, nil
	}
}

// An AdaBoostRegressorModel is a fitted [AdaBoostRegressor].
type AdaBoostRegressorModel struct{ AdaBoosted[float64] }

// Predict returns the weighted median of the members' predictions.
func (m *AdaBoostRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.AdaBoostRegressor", &err)
	predictions, err := m.predictions(x)
	if err != nil {
		return nil, err
	}
	return m.medians(predictions), nil
}

// StagedPredict returns the predictions after each member.
func (m *AdaBoostRegressorModel) StagedPredict(x *mlref.Matrix) (stages [][]float64, err error) {
	defer check.Named("ensemble.AdaBoostRegressor", &err)
	predictions, err := m.predictions(x)
	for last := range predictions {
		stages = append(stages, m.medians(predictions[:last+1]))
	}
	return stages, err
}

// medians takes the predictions of the first members.
func (m *AdaBoostRegressorModel) medians(predictions [][]float64) []float64 {
	medians, half := make([]float64, len(predictions[0])), stats.Sum(m.Weights[:len(predictions)])/2
	parallel.Blocks(len(medians), cart.BlockRows, func(from, to int) {
		votes := make([]vote, len(predictions))
		for i := from; i < to; i++ {
			for member, predicted := range predictions {
				votes[member] = vote{predicted[i], m.Weights[member]}
			}
			medians[i] = leastReaching(votes, half)
		}
	})
	return medians
}

type vote struct{ value, weight float64 }

// leastReaching returns the least value such that the votes up to it have the
// wanted weight. It is Hoare's quickselect, and overwrites the votes.
func leastReaching(votes []vote, wanted float64) float64 {
	for {
		pivot := votes[len(votes)/2].value
		var below, upTo float64
		for _, v := range votes {
			below, upTo = below+v.weight*float64(bit(v.value < pivot)), upTo+v.weight*float64(bit(v.value <= pivot))
		}
		side, kept := 1.0, 0
		switch {
		case below >= wanted:
			side = -1
		case upTo >= wanted:
			return pivot
		default:
			wanted -= upTo
		}
		for _, v := range votes {
			votes[kept] = v
			kept += bit(side*v.value > side*pivot)
		}
		if votes = votes[:kept]; kept == 0 {
			return pivot
		}
	}
}

// bit compiles to no branch, which would be mispredicted half of the time.
func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
