package linear

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// ElasticNet is least squares with a mix of the penalties of [Lasso] and
// [Ridge] (Zou and Hastie, 2005). With ρ for L1Ratio, it minimises
//
//	‖y − Xw − b‖²/(2n) + Alpha·ρ·‖w‖₁ + Alpha·(1 − ρ)·‖w‖²/2
//
// by cyclic coordinate descent.
type ElasticNet struct {
	Alpha       *float64 // nil means 1
	L1Ratio     *float64 // nil means 0.5
	NoIntercept bool
	Positive    bool // allow no negative coefficient
	// The fit stops when a sweep moves no coefficient by more than Tol times
	// the largest, and the duality gap is within Tol·‖y‖². Nil means 1e-4.
	Tol     *float64
	MaxIter int // limits the sweeps; zero means 1000
}

// Lasso is least squares with a penalty that sets weak coefficients to zero
// (Tibshirani, 1996): an [ElasticNet], with the fields described there, that minimises
//
//	‖y − Xw − b‖²/(2n) + Alpha·‖w‖₁
type Lasso struct {
	Alpha       *float64
	NoIntercept bool
	Positive    bool
	Tol         *float64
	MaxIter     int
}

// An IterativeModel is a [Model] that a solver approached step by step.
type IterativeModel struct {
	Model
	Iterations int
	// Converged is false if MaxIter cut the fit short, or if stochastic gradient
	// descent stopped far worse off than it started. Neither is an error.
	Converged bool

	steps int // that stochastic gradient descent has taken, over all its fits
}

// Fit finds the coefficients.
func (l Lasso) Fit(x *mlref.Matrix, y []float64) (*IterativeModel, error) {
	return l.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error.
func (l Lasso) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *IterativeModel, err error) {
	defer check.Named("linear.Lasso", &err)
	x = lastbits.Nudge(x)
	return ElasticNet{l.Alpha, new(1.0), l.NoIntercept, l.Positive, l.Tol, l.MaxIter}.fit(x, y, weights)
}

// Fit finds the coefficients.
func (e ElasticNet) Fit(x *mlref.Matrix, y []float64) (*IterativeModel, error) {
	return e.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error.
func (e ElasticNet) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *IterativeModel, err error) {
	defer check.Named("linear.ElasticNet", &err)
	x = lastbits.Nudge(x)
	return e.fit(x, y, weights)
}

func (e ElasticNet) fit(x *mlref.Matrix, y, weights []float64) (*IterativeModel, error) {
	var s settings
	alpha, ratio := s.nonNegative("Alpha", e.Alpha, 1), s.fraction("L1Ratio", e.L1Ratio, 0.5)
	rule := newDescentRule(&s, e.Tol, e.MaxIter, e.Positive)
	if s.err != nil {
		return nil, s.err
	}
	if weights != nil && check.Weights(len(y), weights) == nil { // newProblem refuses the others
		mean := stats.Mean(weights)
		weights = mlref.Map(weights, func(weight float64) float64 { return weight / mean })
	}
	p, err := newProblem(x, y, weights, e.NoIntercept)
	if err != nil {
		return nil, err
	}
	return newDescent(p, rule).fit(alpha, ratio)
}
