package compose

import (
	"cmp"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// Labelled adapts a classifier to labels of type L, by numbering them in
// sorted order as scikit-learn does: Labelled[string](linear.Logistic{}).
func Labelled[L cmp.Ordered, X any, M mlref.Model[X, int]](
	classifier mlref.Fitter[X, int, M],
) mlref.Fitter[X, L, *LabelledModel[X, L]] {
	return labelled[X, L]{mlref.Any(classifier)}
}

type labelled[X any, L cmp.Ordered] struct{ classifier mlref.Estimator[X, int] }

func (l labelled[X, L]) Fit(x X, y []L) (*LabelledModel[X, L], error) {
	return l.fit(y, func(codes []int) (mlref.Model[X, int], error) { return l.classifier.Fit(x, codes) })
}

func (l labelled[X, L]) FitWeighted(x X, y []L, weights []float64) (*LabelledModel[X, L], error) {
	return l.fit(y, func(codes []int) (mlref.Model[X, int], error) {
		return mlref.FitWeighted(l.classifier, x, codes, weights)
	})
}

func (labelled[X, L]) fit(y []L, fit func(codes []int) (mlref.Model[X, int], error)) (*LabelledModel[X, L], error) {
	classes, codes := mlref.Unique(y)
	numbered, err := fit(codes)
	if err != nil {
		return nil, err
	}
	return &LabelledModel[X, L]{numbered, classes}, nil
}

// A LabelledModel is a classifier fitted through [Labelled].
type LabelledModel[X, L any] struct {
	Numbered mlref.Model[X, int] // predicts positions in Classes
	classes  []L
}

// Classes returns the sorted labels seen in training.
func (m *LabelledModel[X, L]) Classes() []L { return slices.Clone(m.classes) }

// Predict returns the label of each sample.
func (m *LabelledModel[X, L]) Predict(x X) ([]L, error) {
	codes, err := m.Numbered.Predict(x)
	if err != nil {
		return nil, err
	}
	return mlref.Take(m.classes, codes), nil
}

// PredictProba returns the classifier's [mlref.Probabilities].
func (m *LabelledModel[X, L]) PredictProba(x X) (*mlref.Matrix, error) {
	return mlref.Probabilities(m.Numbered, x)
}

// DecisionFunction returns the classifier's [mlref.Decisions].
func (m *LabelledModel[X, L]) DecisionFunction(x X) (*mlref.Matrix, error) {
	return mlref.Decisions(m.Numbered, x)
}
