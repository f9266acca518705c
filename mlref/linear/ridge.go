package linear

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// Ridge is least squares with a penalty that shrinks every coefficient (Hoerl
// and Kennard, 1970). It minimises
//
//	‖y − Xw − b‖² + Alpha·‖w‖²
//
// By default it does so exactly for a dense matrix, and by conjugate gradients
// for a sparse one.
type Ridge struct {
	Alpha       *float64 // nil means 1
	NoIntercept bool
	Tol         *float64 // where an iterative solver stops; nil means 1e-4

	// Solver may be SAG or SAGA, unless the matrix is sparse and there is an
	// intercept. They take at most MaxIter epochs, where zero means 1000.
	Solver      Solver
	MaxIter     int
	RandomState uint32
}

// Fit finds the coefficients.
func (r Ridge) Fit(x *mlref.Matrix, y []float64) (*Model, error) { return r.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample's squared error.
func (r Ridge) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *Model, err error) {
	defer check.Named("linear.Ridge", &err)
	x = lastbits.Nudge(x)
	var s settings
	alpha, tol := s.nonNegative("Alpha", r.Alpha, 1), s.nonNegative("Tol", r.Tol, 1e-4)
	maxIter := s.count("MaxIter", r.MaxIter, 1000)
	s.require(r.Solver == 0 || r.Solver == SAG || r.Solver == SAGA, "Solver", r.Solver, "zero, SAG or SAGA")
	s.require(r.Solver != 0 || r.MaxIter == 0, "MaxIter", r.MaxIter, "zero with the default Solver")
	if s.err != nil {
		return nil, s.err
	}
	p, err := newProblem(x, y, weights, r.NoIntercept)
	if err != nil {
		return nil, err
	}
	if r.Solver != 0 {
		plan := sagaPlan{
			unbiased: r.Solver == SAGA, l2: alpha / float64(len(y)), tol: tol, maxIter: maxIter, randomState: r.RandomState,
		}
		return r.fitSAGA(plan, p, y, weights)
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

// fitSAGA descends on a centred copy of the samples.
func (r Ridge) fitSAGA(plan sagaPlan, p *leastsq.Problem, y, weights []float64) (*Model, error) {
	x := p.X
	if !r.NoIntercept {
		if x.Sparse() != nil {
			return nil, errors.New("only the default Solver fits an intercept to a sparse matrix")
		}
		x = mlref.NewMatrix(x.Len(), x.Width(), slices.Clone(x.Data()))
		for i := range x.Len() {
			floats.Sub(x.Row(i), p.Means)
		}
	}
	plan.curvature, plan.slopes = SquaredError.curvature(), func(i int, scores []float64) {
		if scores[0] -= y[i] - p.YMean; weights != nil {
			scores[0] *= weights[i]
		}
	}
	line, _, err := plan.fit(x, Boundary{Coef: mlref.NewMatrix(1, x.Width(), nil), Intercept: []float64{0}})
	if err != nil {
		return nil, err
	}
	return newModel(p, line.Coef.Data())
}
