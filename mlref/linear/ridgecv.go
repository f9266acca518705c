package linear

import (
	"errors"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// RidgeCV is a [Ridge] that picks its penalty by cross-validation.
type RidgeCV struct {
	Alphas      []float64 // to choose from, the first if tied; nil means 0.1, 1 and 10
	NoIntercept bool
	// CV draws the folds. Nil leaves out one sample at a time, at the cost of
	// about one fit, and scores by negated mean squared error.
	CV selection.Splitter
	// Scorer judges the folds of CV. Nil means R².
	Scorer selection.Scorer[float64]
}

// A RidgeCVModel is a fitted [RidgeCV].
type RidgeCVModel struct {
	Model
	Alpha     float64
	BestScore float64
}

// Fit picks the penalty, then fits all the samples with it.
func (r RidgeCV) Fit(x *mlref.Matrix, y []float64) (*RidgeCVModel, error) {
	return r.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error. It refuses
// weights together with CV, since a Scorer takes none.
func (r RidgeCV) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *RidgeCVModel, err error) {
	defer check.Named("linear.RidgeCV", &err)
	x = lastbits.Nudge(x)
	if r.Alphas == nil {
		r.Alphas = []float64{0.1, 1, 10}
	}
	var s settings
	s.require(len(r.Alphas) > 0, "Alphas", "empty", "nil or hold a penalty")
	for _, alpha := range r.Alphas {
		legal := alpha > 0 && !math.IsInf(alpha, 0) || alpha == 0 && r.CV != nil
		s.require(legal, "one of Alphas", alpha, "finite and positive")
	}
	if s.err != nil {
		return nil, s.err
	}
	if r.CV != nil && weights != nil {
		return nil, errors.New("sample weights, which bagging also gives, need a nil CV")
	}
	if r.CV != nil {
		return r.search(x, y)
	}
	if r.Scorer != nil {
		return nil, errors.New("a Scorer needs the folds of CV")
	}
	return r.leaveOneOut(x, y, weights)
}

func (r RidgeCV) leaveOneOut(x *mlref.Matrix, y, weights []float64) (*RidgeCVModel, error) {
	p, err := newProblem(x, y, weights, r.NoIntercept)
	if err != nil {
		return nil, err
	}
	if len(y) < 2 {
		return nil, errors.New("one sample leaves none to learn from")
	}
	errs, coefs, err := p.LeaveOneOut(r.Alphas)
	if err != nil {
		return nil, err
	}
	best := stats.ArgMin(errs)
	model, err := newModel(p, slices.Clone(coefs.Row(best)))
	if err != nil {
		return nil, err
	}
	return &RidgeCVModel{*model, r.Alphas[best], -errs[best]}, nil
}

func (r RidgeCV) search(x *mlref.Matrix, y []float64) (*RidgeCVModel, error) {
	if r.Scorer == nil {
		r.Scorer = selection.Metric(metrics.R2)
	}
	candidates := mlref.Map(r.Alphas, func(alpha float64) Ridge {
		return Ridge{Alpha: &alpha, NoIntercept: r.NoIntercept}
	})
	search, err := selection.GridSearch(candidates, x, y, r.CV, r.Scorer)
	if err != nil {
		return nil, err
	}
	return &RidgeCVModel{*search.Model, r.Alphas[search.Best], search.BestScore()}, nil
}
