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
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// AdaBoosted is what either kind of AdaBoost learns. It has fewer members than
// were asked for if one was perfect, or no better than chance.
type AdaBoosted[Y any] struct {
	Members []mlref.Model[*mlref.Matrix, Y]
	Weights []float64 // each member's say
	Errors  []float64 // each member's weighted error on the training samples

	width int
}

// adaBoost holds the settings of either kind.
type adaBoost[Y any] struct {
	estimator   mlref.Estimator[*mlref.Matrix, Y]
	estimators  int
	rate        float64
	randomState uint32
}

// A round fits and adds one member, and updates the samples' shares of the
// weight in place. It reports whether boosting can go on.
type round[Y any] func(
	m *AdaBoosted[Y], estimator mlref.Estimator[*mlref.Matrix, Y], shares []float64, stream *random.Legacy,
) (more bool, err error)

func (a adaBoost[Y]) fit(x *mlref.Matrix, y []Y, weights []float64, next round[Y]) (m AdaBoosted[Y], err error) {
	if !(a.rate > 0) || math.IsInf(a.rate, 0) {
		return m, fmt.Errorf("LearningRate is %v, want above 0", a.rate)
	}
	err = cmp.Or(checkMembers("Estimators", a.estimators), check.Training(x, y), cart.CheckWeights(len(y), weights))
	if err != nil {
		return m, err
	}
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(y))
	}
	m.width = x.Width()
	shares, stream := slices.Clone(weights), random.NewLegacy(a.randomState)
	for range a.estimators {
		total := stats.Sum(shares)
		if !(total > 0) || math.IsInf(total, 0) {
			break
		}
		for i, weight := range weights {
			if weight > 0 { // such a sample never fades away
				shares[i] = max(shares[i]/total, epsilon)
			}
		}
		estimator, err := mlref.Reseed(a.estimator, func() uint32 { return cart.Seed(stream) })
		if err != nil {
			return m, err
		}
		if more, err := next(&m, estimator, shares, stream); err != nil || !more {
			return m, err
		}
	}
	return m, nil
}

func (m *AdaBoosted[Y]) add(member mlref.Model[*mlref.Matrix, Y], weight, loss float64) {
	m.Members, m.Weights, m.Errors = append(m.Members, member), append(m.Weights, weight), append(m.Errors, loss)
}

// predictions returns those of each member.
func (m *AdaBoosted[Y]) predictions(x *mlref.Matrix) ([][]Y, error) {
	if err := check.Query(x, m.width); err != nil {
		return nil, err
	}
	return parallel.Map(len(m.Members), func(i int) ([]Y, error) { return m.Members[i].Predict(x) })
}

// FeatureImportances returns the weighted mean of the members' importances, or nil if they have none.
func (m *AdaBoosted[Y]) FeatureImportances() []float64 {
	sums := make([]float64, m.width)
	for i, member := range m.Members {
		own, ok := member.(interface{ FeatureImportances() []float64 })
		if !ok {
			return nil
		}
		floats.AddScaled(sums, m.Weights[i], own.FeatureImportances())
	}
	return cart.Divide(sums, stats.Sum(m.Weights))
}
