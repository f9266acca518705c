package linear

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Ridge is least squares with a penalty that shrinks every coefficient (Hoerl
// and Kennard, 1970). It minimises
//
//	‖y − Xw − b‖² + Alpha·‖w‖²
//
// exactly for a dense matrix, and by conjugate gradients for a sparse one.
type Ridge struct {
	Alpha       *float64 // nil means 1
	NoIntercept bool
	Tol         *float64 // where conjugate gradients stop; nil means 1e-4
}

// Fit finds the coefficients.
func (r Ridge) Fit(x *mlref.Matrix, y []float64) (*Model, error) { return r.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample's squared error.
func (r Ridge) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *Model, err error) {
	defer check.Named("linear.Ridge", &err)
	var s settings
	alpha, tol := s.nonNegative("Alpha", r.Alpha, 1), s.nonNegative("Tol", r.Tol, 1e-4)
	if s.err != nil {
		return nil, s.err
	}
	p, err := pose(x, y, weights, r.NoIntercept)
	if err != nil {
		return nil, err
	}
	if x.Sparse() != nil {
		return newModel(p, p.RidgeCG(alpha, tol))
	}
	coef, err := p.Ridge(alpha)
	if err != nil {
		return nil, err
	}
	return newModel(p, coef)
}
