package ensemble

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/member"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// VotingClassifier is scikit-learn's estimator of that name. It fits different
// classifiers to the same samples, and lets them vote.
type VotingClassifier struct {
	// Estimators see the classes numbered from zero.
	Estimators []mlref.Classifier
	// Soft averages the members' probabilities, in place of counting their predictions.
	Soft bool
	// Weights is each member's say; nil means the same for all.
	Weights []float64
}

// Fit fits the members, in parallel.
func (v VotingClassifier) Fit(x *mlref.Matrix, y []int) (_ *VotingClassifierModel, err error) {
	defer check.Named("ensemble.VotingClassifier", &err)
	classes, codes := mlref.Unique(y)
	panel, err := newPanel(v.Estimators, v.Weights, x, codes)
	if err != nil {
		return nil, err
	}
	return &VotingClassifierModel{panel, v.Soft, classes}, nil
}

// A VotingClassifierModel is a fitted [VotingClassifier].
type VotingClassifierModel struct {
	Panel[int]
	soft    bool
	classes []int
}

// Classes returns the sorted labels.
func (m *VotingClassifierModel) Classes() []int { return m.classes }

// PredictProba returns the mean of the members' probabilities. The error wraps
// [errors.ErrUnsupported] unless the voting is Soft.
func (m *VotingClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.VotingClassifier", &err)
	if !m.soft {
		return nil, fmt.Errorf("probabilities need Soft voting: %w", errors.ErrUnsupported)
	}
	return m.mean(x, mlref.Probabilities)
}

// Predict returns the class with the most votes, and the lowest of equals.
func (m *VotingClassifierModel) Predict(x *mlref.Matrix) (_ []int, err error) {
	defer check.Named("ensemble.VotingClassifier", &err)
	ask := ballots(len(m.classes))
	if m.soft {
		ask = mlref.Probabilities
	}
	shares, err := m.mean(x, ask)
	if err != nil {
		return nil, err
	}
	return classweight.Labels(shares, m.classes), nil
}

// VotingRegressor is scikit-learn's estimator of that name: the mean of different
// regressors. The settings are those of [VotingClassifier].
type VotingRegressor struct {
	Estimators []mlref.Regressor
	Weights    []float64
}

// Fit fits the members, in parallel.
func (v VotingRegressor) Fit(x *mlref.Matrix, y []float64) (_ *VotingRegressorModel, err error) {
	defer check.Named("ensemble.VotingRegressor", &err)
	panel, err := newPanel(v.Estimators, v.Weights, x, y)
	if err != nil {
		return nil, err
	}
	return &VotingRegressorModel{panel}, nil
}

// A VotingRegressorModel is a fitted [VotingRegressor].
type VotingRegressorModel struct{ Panel[float64] }

// Predict returns the mean of the members' predictions.
func (m *VotingRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.VotingRegressor", &err)
	means, err := m.mean(x, predictionColumn)
	if err != nil {
		return nil, err
	}
	return means.Data(), nil
}

// A Panel is the models that vote.
type Panel[Y any] struct {
	Members []mlref.Model[*mlref.Matrix, Y]
	weights []float64
}

func newPanel[Y any](
	estimators []mlref.Estimator[*mlref.Matrix, Y], weights []float64, x *mlref.Matrix, y []Y,
) (p Panel[Y], err error) {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(estimators))
	} else if len(weights) != len(estimators) {
		return p, fmt.Errorf("%d Estimators but %d Weights", len(estimators), len(weights))
	} else if err := check.Weights(len(weights), weights); err != nil {
		return p, err
	}
	members, err := fitEach(estimators, x, y)
	return Panel[Y]{members, slices.Clone(weights)}, err
}

func fitEach[Y any](
	estimators []mlref.Estimator[*mlref.Matrix, Y], x *mlref.Matrix, y []Y,
) ([]mlref.Model[*mlref.Matrix, Y], error) {
	if len(estimators) == 0 || slices.Contains(estimators, nil) {
		return nil, errors.New("there must be some Estimators, and none may be nil")
	}
	return parallel.Map(len(estimators), func(i int) (mlref.Model[*mlref.Matrix, Y], error) {
		return estimators[i].Fit(x, y)
	})
}

// mean returns the weighted mean of the members' opinions.
func (p *Panel[Y]) mean(x *mlref.Matrix, ask opinion[Y]) (*mlref.Matrix, error) {
	said, err := parallel.Map(len(p.Members), func(i int) (*mlref.Matrix, error) { return ask(p.Members[i], x) })
	if err != nil {
		return nil, err
	}
	sums := make([]float64, len(said[0].Data()))
	for i, weight := range p.weights {
		for k, v := range said[i].Data() {
			sums[k] += float64(weight * v)
		}
	}
	return mlref.NewMatrix(x.Len(), said[0].Width(), cart.Divide(sums, stats.Sum(p.weights))), nil
}

// scikit-learn hands out the seeds of a nested voting or stacking in the order of
// its members' names, and ours have none. So these methods let [mlref.Reseed] go on
// only if no member has a seed.

// WalkSeeds serves [mlref.Reseed].
func (v VotingClassifier) WalkSeeds(w *member.Walk) any { return unseeded(w, v, v.Estimators...) }

// WalkSeeds serves [mlref.Reseed].
func (v VotingRegressor) WalkSeeds(w *member.Walk) any { return unseeded(w, v, v.Estimators...) }

func unseeded[E any](w *member.Walk, ensemble any, members ...E) any {
	for _, m := range members {
		w.Unseeded(m, fmt.Sprintf("%T", ensemble))
	}
	return ensemble
}
