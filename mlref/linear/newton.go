package linear

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// NewtonLogistic finds the optimum of a two-class [Logistic] by Newton's method,
// as solver="newton-cholesky" with warm_start=True does. Started from the model of
// all the folds, it fits one fold three times as fast as L-BFGS reaches the same
// optimum, which makes `coursecheck assign fraud` 1.5 times as fast.
type NewtonLogistic struct {
	// C is the inverse strength of the penalty. Zero means 1.
	C float64
	// Start is where the search begins, if it has as many features as the
	// samples. It changes only the time that the fit takes.
	Start *LogisticModel
}

// Fit finds the coefficients at which no entry of the gradient exceeds 1e-8.
func (n NewtonLogistic) Fit(x *mlref.Matrix, y []int) (_ *LogisticModel, err error) {
	defer check.Named("linear.NewtonLogistic", &err)
	x = lastbits.Nudge(x)
	const (
		tol      = 1e-8
		maxSteps = 200
		// The Hessian costs several gradients, so it is kept for as long as each step shrinks the gradient this much.
		goodShrinkage = 0.5
		// A step is halved until the loss rises by no more than this, which is its rounding error.
		flat = 1e-14
	)
	var s settings
	c := s.positive("C", n.C, 1)
	labels, err := readLabels(x, y, nil)
	switch {
	case s.err != nil || err != nil:
		return nil, errors.Join(s.err, err)
	case len(labels.classes) != 2:
		return nil, errors.New("it takes two classes")
	}
	total := float64(x.Len())
	loss := newLogLoss(x.Dense(), labels, slices.Repeat([]float64{1}, x.Len()), total, 1/(c*total), true)
	here, gradient := make([]float64, loss.dim()), make([]float64, loss.dim())
	if n.Start != nil && n.Start.Coef.Width() == x.Width() {
		here = slices.Concat(n.Start.Coef.Row(0), n.Start.Intercept[:1])
	}

	value, previous := loss.evaluate(here, gradient), 0.0
	var factor *mlref.Matrix
	for step := range maxSteps {
		steepest := floats.Norm(gradient, math.Inf(1))
		if steepest <= tol {
			coef, intercept := loss.split(here)
			return &LogisticModel{Boundary{mlref.FromRows(coef), intercept, labels.classes}, step, true}, nil
		}
		if steepest > goodShrinkage*previous {
			if factor = leastsq.Cholesky(loss.hessian(here), 0); factor == nil {
				break
			}
		}
		direction := leastsq.SolveCholesky(factor, slices.Clone(gradient))
		from, before := slices.Clone(here), value
		for length := 1.0; length == 1 || value > before+flat; length /= 2 {
			value = loss.evaluate(floats.AddScaledTo(here, from, -length, direction), gradient)
		}
		previous = steepest
	}
	return nil, errors.New("the solver did not reach the optimum: scale the features")
}

// hessian is XᵀDX/n, where D holds p(1 − p) and X ends with a column of ones, plus the penalty.
func (l *logLoss) hessian(parameters []float64) *mlref.Matrix {
	coef, intercept := l.split(parameters)
	rows := mlref.NewMatrix(l.x.Len(), len(parameters), nil)
	for i, score := range leastsq.Product(l.x, coef, intercept[0]) {
		root := 1 / (2 * math.Cosh(score/2) * math.Sqrt(l.total)) // This is √(p(1 − p)/n).
		floats.ScaleTo(rows.Row(i)[:len(coef)], root, l.x.Row(i))
		rows.Row(i)[len(coef)] = root
	}
	hessian := kernel.Gram(rows)
	for j := range coef {
		hessian.Row(j)[j] += l.penalty
	}
	return hessian
}
