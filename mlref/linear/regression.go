package linear

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// Regression is ordinary least squares, scikit-learn's LinearRegression: it
// minimises ‖y − Xw − b‖². Where columns depend on each other, as one-hot ones
// do, it returns the shortest such w.
type Regression struct {
	NoIntercept bool
	// Singular values of the centred features up to Tol times the largest
	// count as zero. For a sparse matrix, it is instead where LSQR stops.
	// Nil means 1e-6.
	Tol *float64
}

// A RegressionModel is a fitted [Regression]. A sparse fit leaves Rank and
// Singular unset.
type RegressionModel struct {
	Model
	Rank     int       // how many singular values passed the cut-off
	Singular []float64 // of the centred features, from the largest down
}

// Fit finds the coefficients.
func (r Regression) Fit(x *mlref.Matrix, y []float64) (*RegressionModel, error) {
	return r.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error.
func (r Regression) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *RegressionModel, err error) {
	defer check.Named("linear.Regression", &err)
	x = lastbits.Nudge(x)
	var s settings
	tol := s.nonNegative("Tol", r.Tol, 1e-6)
	s.require(tol < 1, "Tol", tol, "below 1")
	if s.err != nil {
		return nil, s.err
	}
	p, err := newProblem(x, y, weights, r.NoIntercept)
	if err != nil {
		return nil, err
	}
	solution := &leastsq.Solution{}
	if x.Sparse() != nil {
		solution.Coef = p.LSQR(tol)
	} else if solution, err = p.Solve(tol); err != nil {
		return nil, err
	}
	model, err := newModel(p, solution.Coef)
	if err != nil {
		return nil, err
	}
	return &RegressionModel{*model, solution.Rank, solution.Singular}, nil
}
