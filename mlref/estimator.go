package mlref

import (
	"errors"
	"fmt"
)

// Rows is a set of samples that a splitter can take apart: a [Matrix], a
// table, a list of documents.
type Rows[X any] interface {
	Len() int
	// Take returns the given rows, in that order.
	Take(rows []int) X
}

// A Fitter learns a model of type M from samples and their targets.
type Fitter[X, Y, M any] interface {
	Fit(x X, y []Y) (M, error)
}

// A Learner learns a model of type M from samples alone, as a scaler or a
// clusterer does.
type Learner[X, M any] interface {
	Fit(x X) (M, error)
}

// A Model predicts one target for each sample.
type Model[X, Y any] interface {
	Predict(x X) ([]Y, error)
}

// A Transformer is a fitted step that turns samples into features.
type Transformer[X, Z any] interface {
	Transform(x X) (Z, error)
}

// An Estimator is a [Fitter] whose model type is hidden, so that different
// ones fit in one variable or slice. [Any] makes one.
type Estimator[X, Y any] = Fitter[X, Y, Model[X, Y]]

// Classifier and Regressor are the estimators that learn from a matrix.
type (
	Classifier = Estimator[*Matrix, int]
	Regressor  = Estimator[*Matrix, float64]
)

// Any hides the type of a fitter's model. The model keeps its other methods,
// for [Probabilities] or a type assertion to find.
func Any[X, Y any, M Model[X, Y]](fitter Fitter[X, Y, M]) Estimator[X, Y] {
	return anyModel[X, Y, M]{fitter}
}

type anyModel[X, Y any, M Model[X, Y]] struct{ fitter Fitter[X, Y, M] }

func (a anyModel[X, Y, M]) Fit(x X, y []Y) (Model[X, Y], error) {
	model, err := a.fitter.Fit(x, y)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// Unwrap returns the fitter, for a step that depends on its settings.
func (a anyModel[X, Y, M]) Unwrap() any { return a.fitter }

// Unsupervised lets a learner stand where a [Fitter] is expected, by ignoring
// the targets: a clusterer in a pipeline, or scored against known groups.
func Unsupervised[Y, X, M any](learner Learner[X, M]) Fitter[X, Y, M] {
	return unsupervised[X, Y, M]{learner}
}

type unsupervised[X, Y, M any] struct{ learner Learner[X, M] }

func (u unsupervised[X, Y, M]) Fit(x X, _ []Y) (M, error) { return u.learner.Fit(x) }

// Probabilities returns a classifier's PredictProba: a row for each sample and
// a column for each class, in sorted order. The error wraps
// [errors.ErrUnsupported] if the model has none.
func Probabilities[X, Y any](model Model[X, Y], x X) (*Matrix, error) {
	if m, ok := model.(interface{ PredictProba(X) (*Matrix, error) }); ok {
		return m.PredictProba(x)
	}
	return nil, unsupported(model, "probabilities")
}

// Decisions returns a classifier's DecisionFunction: one column for two
// classes, otherwise one for each. The error wraps [errors.ErrUnsupported] if
// the model has none.
func Decisions[X, Y any](model Model[X, Y], x X) (*Matrix, error) {
	if m, ok := model.(interface{ DecisionFunction(X) (*Matrix, error) }); ok {
		return m.DecisionFunction(x)
	}
	return nil, unsupported(model, "decision function")
}

// Classes returns the sorted labels that a classifier saw, which name the
// columns of its probabilities. It returns nil for any other model.
func Classes[X, Y any](model Model[X, Y]) []Y {
	if m, ok := model.(interface{ Classes() []Y }); ok {
		return m.Classes()
	}
	return nil
}

func unsupported(model any, what string) error {
	return fmt.Errorf("%T has no %s: %w", model, what, errors.ErrUnsupported)
}
