package linear

import (
	"cmp"
	"errors"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// SGDRegressor minimises mean Loss + Alpha·Penalty by stochastic gradient
// descent, a step for each sample (Bottou, 2010). It needs scaled features.
type SGDRegressor struct {
	Loss    Loss     // zero means SquaredError
	Epsilon *float64 // of the losses that name it; nil means 0.1

	Penalty Penalty  // zero means L2
	Alpha   *float64 // nil means 1e-4
	L1Ratio *float64 // of the Elastic penalty; nil means 0.15

	LearningRate Schedule // zero means InvScaling
	Eta0         float64  // zero means 0.01
	PowerT       *float64 // nil means 0.25

	// The fit stops after Patience epochs in a row (n_iter_no_change; zero
	// means 5) that do not beat the best objective by Tol (nil means 1e-3), or
	// after MaxIter epochs (zero means 1000). AllEpochs, scikit-learn's
	// tol=None, leaves only MaxIter.
	Tol       *float64
	Patience  int
	MaxIter   int
	AllEpochs bool

	NoIntercept bool
	NoShuffle   bool
	RandomState uint32
}

// Fit finds the coefficients.
func (r SGDRegressor) Fit(x *mlref.Matrix, y []float64) (*IterativeModel, error) {
	return r.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's step.
func (r SGDRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *IterativeModel, err error) {
	defer check.Named("linear.SGDRegressor", &err)
	x = lastbits.Nudge(x)
	return r.fit(nil, x, y, weights)
}

// PartialFit takes one epoch over a batch of samples, whatever MaxIter is. It
// carries on from an earlier model, which it leaves alone, or else from nil.
// Nil weights are all 1.
func (r SGDRegressor) PartialFit(
	earlier *IterativeModel, x *mlref.Matrix, y, weights []float64,
) (_ *IterativeModel, err error) {
	defer check.Named("linear.SGDRegressor", &err)
	x = lastbits.Nudge(x)
	r.MaxIter = 1
	return r.fit(earlier, x, y, weights)
}

func (r SGDRegressor) fit(earlier *IterativeModel, x *mlref.Matrix, y, weights []float64) (*IterativeModel, error) {
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	if earlier == nil {
		earlier = &IterativeModel{Model: Model{Coef: make([]float64, x.Width())}}
	}
	if err := check.Width(x, len(earlier.Coef)); err != nil {
		return nil, err
	}
	r.Loss, r.LearningRate = cmp.Or(r.Loss, SquaredError), cmp.Or(r.LearningRate, InvScaling)
	r.PowerT = cmp.Or(r.PowerT, new(0.25))
	plan, err := r.plan(x)
	if err != nil {
		return nil, err
	}
	if r.Loss < SquaredError {
		return nil, errors.New("that Loss is for classifiers")
	}
	return plan.run(*earlier, x, y, weights, uint32(random.NewLegacy(r.RandomState).IntN(math.MaxInt32)))
}
