package mlref

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref/internal/member"
)

// FitWeighted fits an estimator with a weight for each sample. The error wraps
// [errors.ErrUnsupported] if it has no FitWeighted method, and bagging then
// resamples the rows: an estimator needs one if scikit-learn's takes weights.
func FitWeighted[X, Y, M any](fitter Fitter[X, Y, M], x X, y []Y, weights []float64) (M, error) {
	if f, ok := fitter.(interface {
		FitWeighted(X, []Y, []float64) (M, error)
	}); ok {
		return f.FitWeighted(x, y, weights)
	}
	var none M
	return none, unsupported(fitter, "sample weights")
}

func (a anyModel[X, Y, M]) FitWeighted(x X, y []Y, weights []float64) (Model[X, Y], error) {
	model, err := FitWeighted(a.fitter, x, y, weights)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// FitWeighted fails, but not with ErrUnsupported. That error would make bagging
// resample the rows, whereas scikit-learn passes weights to a KMeans member.
func (u unsupervised[X, Y, M]) FitWeighted(X, []Y, []float64) (none M, err error) {
	return none, fmt.Errorf("%T takes no sample weights", u.learner)
}

// Reseed returns a copy of an estimator in which every RandomState, however
// deeply nested, is drawn from next, as scikit-learn's ensembles do for each
// member. scikit-learn draws in the alphabetical order of the steps' names, so
// a pipeline matches the flat one that make_pipeline builds and names, and any
// other whose names sort alike.
//
// It refuses seeded steps inside compose.Columns, and a search whose candidates
// differ in their seeds.
func Reseed[X, Y, M any](fitter Fitter[X, Y, M], next func() uint32) (Fitter[X, Y, M], error) {
	return member.Reseed(fitter, next)
}

func (a anyModel[X, Y, M]) WalkSeeds(w *member.Walk) any {
	return anyModel[X, Y, M]{member.Step(w, a.fitter)}
}

func (u unsupervised[X, Y, M]) WalkSeeds(w *member.Walk) any {
	return unsupervised[X, Y, M]{member.Step(w, u.learner)}
}
