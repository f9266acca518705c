package ensemble

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/member"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// A Method is what a [StackingClassifier] asks of its members.
type Method int

// The methods.
const (
	Auto          Method = iota // for each member, the first of the others that it has
	Probabilities               // of two classes, only the second's
	Decisions
	Predictions
)

// StackingClassifier is scikit-learn's estimator of that name (Wolpert, "Stacked
// generalization", 1992). A final classifier learns from what the members say of
// each sample in a cross-validation. The members then learn from all the samples.
type StackingClassifier struct {
	// Estimators and Final see the classes numbered from zero.
	Estimators []mlref.Classifier
	// Final is final_estimator; nil means a [linear.Logistic].
	Final mlref.Classifier
	// CV must test each sample once; nil means five stratified folds.
	CV     selection.Splitter
	Method Method
	// Passthrough shows Final the features too.
	Passthrough bool
}

// Fit fits the members and the final classifier.
func (s StackingClassifier) Fit(x *mlref.Matrix, y []int) (_ *StackingClassifierModel, err error) {
	defer check.Named("ensemble.StackingClassifier", &err)
	if s.Method < Auto || s.Method > Predictions {
		return nil, fmt.Errorf("unknown Method %d", s.Method)
	}
	if s.Final == nil {
		s.Final = mlref.Any(linear.Logistic{})
	}
	if s.CV == nil {
		s.CV = selection.StratifiedKFold{}
	}
	classes, codes := mlref.Unique(y)
	stack, err := stacking[int](s).fit(x, codes)
	if err != nil {
		return nil, err
	}
	return &StackingClassifierModel{stack, classes}, nil
}

// A StackingClassifierModel is a fitted [StackingClassifier].
type StackingClassifierModel struct {
	Stack[int]
	classes []int
}

// Classes returns the sorted labels.
func (m *StackingClassifierModel) Classes() []int { return m.classes }

// Predict returns the final classifier's predictions.
func (m *StackingClassifierModel) Predict(x *mlref.Matrix) (_ []int, err error) {
	defer check.Named("ensemble.StackingClassifier", &err)
	codes, err := askFinal(&m.Stack, x, mlref.Model[*mlref.Matrix, int].Predict)
	return mlref.Take(m.classes, codes), err
}

// PredictProba returns the final classifier's [mlref.Probabilities].
func (m *StackingClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.StackingClassifier", &err)
	return askFinal(&m.Stack, x, mlref.Probabilities)
}

// DecisionFunction returns the final classifier's [mlref.Decisions].
func (m *StackingClassifierModel) DecisionFunction(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.StackingClassifier", &err)
	return askFinal(&m.Stack, x, mlref.Decisions)
}

// StackingRegressor is a [StackingClassifier] for numbers. A nil Final means a
// [linear.RidgeCV], and a nil CV five plain folds.
type StackingRegressor struct {
	Estimators  []mlref.Regressor
	Final       mlref.Regressor
	CV          selection.Splitter
	Passthrough bool
}

// Fit fits the members and the final regressor.
func (s StackingRegressor) Fit(x *mlref.Matrix, y []float64) (_ *StackingRegressorModel, err error) {
	defer check.Named("ensemble.StackingRegressor", &err)
	if s.Final == nil {
		s.Final = mlref.Any(linear.RidgeCV{})
	}
	if s.CV == nil {
		s.CV = selection.KFold{}
	}
	stack, err := stacking[float64]{s.Estimators, s.Final, s.CV, Predictions, s.Passthrough}.fit(x, y)
	if err != nil {
		return nil, err
	}
	return &StackingRegressorModel{stack}, nil
}

// A StackingRegressorModel is a fitted [StackingRegressor].
type StackingRegressorModel struct{ Stack[float64] }

// Predict returns the final regressor's predictions.
func (m *StackingRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.StackingRegressor", &err)
	return askFinal(&m.Stack, x, mlref.Model[*mlref.Matrix, float64].Predict)
}

// WalkSeeds serves [mlref.Reseed].
func (s StackingClassifier) WalkSeeds(w *member.Walk) any {
	return unseeded(w, s, append(slices.Clip(s.Estimators), s.Final)...)
}

// WalkSeeds serves [mlref.Reseed].
func (s StackingRegressor) WalkSeeds(w *member.Walk) any {
	return unseeded(w, s, append(slices.Clip(s.Estimators), s.Final)...)
}
