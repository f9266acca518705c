package svm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// SVR minimises ½‖w‖² + C·Σ max(0, |yᵢ − w·φ(xᵢ) − b| − Epsilon) (Smola and
// Schölkopf, "A tutorial on support vector regression", 2004). The fields with no
// comment are as for [SVC].
type SVR struct {
	C         float64
	Epsilon   *float64 // an error up to this size costs nothing; nil means 0.1
	Kernel    Kernel
	Gamma     *float64
	AutoGamma bool
	Degree    *int
	Coef0     float64
	Tol       float64
	MaxIter   int
}

// An SVRModel is a fitted [SVR].
type SVRModel struct {
	Support        []int // the rows of the support vectors
	SupportVectors *mlref.Matrix
	DualCoef       []float64 // for each support vector
	Coef           []float64 // w; nil unless the kernel is Linear
	Intercept      float64
	Iterations     int

	kernel function
}

// Fit finds the support vectors.
func (r SVR) Fit(x *mlref.Matrix, y []float64) (*SVRModel, error) { return r.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample, as for [SVC.FitWeighted].
func (r SVR) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *SVRModel, err error) {
	defer check.Named("svm.SVR", &err)
	x = lastbits.Nudge(x)
	s := SVC{
		C: r.C, Kernel: r.Kernel, Gamma: r.Gamma, AutoGamma: r.AutoGamma, Degree: r.Degree, Coef0: r.Coef0,
		Tol: r.Tol, MaxIter: r.MaxIter,
	}.withDefaults()
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights), s.check()); err != nil {
		return nil, err
	}
	epsilon := *cmp.Or(r.Epsilon, new(0.1))
	if !(epsilon >= 0 && finite(epsilon)) {
		return nil, fmt.Errorf("illegal Epsilon %v", epsilon)
	}
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(y))
	}
	x = x.Dense()
	m := &SVRModel{kernel: s.function(x)}

	// Each sample is two to the solver: one that pulls the prediction up to
	// y − Epsilon, and one that pulls it down to y + Epsilon.
	rows := mlref.Where(mlref.Map(weights, func(w float64) bool { return w > 0 }))
	n := len(rows)
	targets, limits := make([]float64, 2*n), make([]float64, 2*n)
	for k, i := range rows {
		targets[k], limits[k] = y[i]-epsilon, s.C*weights[i]
		targets[n+k], limits[n+k] = y[i]+epsilon, -s.C*weights[i]
	}
	found, err := solve(newGram(m.kernel, x, rows, 2), targets, limits, s.Tol, s.MaxIter)
	if err != nil {
		return nil, err
	}
	for k, i := range rows {
		if coef := found.coefs[k] + found.coefs[n+k]; coef != 0 {
			m.Support, m.DualCoef = append(m.Support, i), append(m.DualCoef, coef)
		}
	}
	m.SupportVectors, m.Intercept, m.Iterations = x.Take(m.Support), found.intercept, found.iterations
	if s.Kernel == Linear {
		m.Coef = leastsq.SumRows(m.SupportVectors, m.DualCoef)
	}
	return m, nil
}

// Predict returns the model's value at each sample.
func (m *SVRModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("svm.SVR", &err)
	if err := check.Query(x, m.SupportVectors.Width()); err != nil {
		return nil, err
	}
	if m.Coef != nil {
		return leastsq.Product(x, m.Coef, m.Intercept), nil
	}
	return m.kernel.expand(x, m.SupportVectors, 1, func(score, values []float64) {
		score[0] = kernel.Dot(m.DualCoef, values) + m.Intercept
	}).Data(), nil
}
