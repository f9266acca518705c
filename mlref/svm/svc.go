// Package svm has support vector classification and regression. It follows the
// path of libsvm, as scikit-learn does, since both stop well short of the optimum
// (Chang and Lin, "LIBSVM: a library for support vector machines", 2011).
// scikit-learn's LinearSVC is linear.SVC.
//
// With the linear and polynomial kernels, that path can turn on the rounding of
// scikit-learn's BLAS, which varies between processors. Two paths end within
// about Tol of each other.
package svm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// SVC minimises ½‖w‖² + C·Σ max(0, 1 − yᵢ(w·φ(xᵢ) + b)), where the kernel is
// φ(a)·φ(b). It does so for each pair of classes, and the pairs vote.
type SVC struct {
	C         float64  // 0 means 1
	Kernel    Kernel   // 0 means RBF
	Gamma     *float64 // nil means "scale", 1/(features × the variance of x)
	AutoGamma bool     // use 1/features instead
	Degree    *int     // of Polynomial; nil means 3
	Coef0     float64  // of Polynomial and Sigmoid
	Tol       float64  // 0 means 1e-3
	MaxIter   int      // for each pair; 0 means no limit

	// Balanced gives each class the same total weight.
	Balanced bool
	// ClassWeight multiplies C for the classes that it names.
	ClassWeight map[int]float64

	// Probability lets the model predict probabilities, at the cost of a
	// cross-validation. RandomState seeds its folds, and nothing else.
	Probability bool
	RandomState uint32
}

// Fit finds the support vectors.
func (s SVC) Fit(x *mlref.Matrix, y []int) (*Model, error) { return s.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample, which multiplies its C. As
// in scikit-learn, neither Gamma nor Balanced looks at the weights. Support
// counts all the rows, where scikit-learn's skips those of weight zero. A class
// without any weight is refused, since scikit-learn then mislabels the others.
func (s SVC) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *Model, err error) {
	defer check.Named("svm.SVC", &err)
	x = lastbits.Nudge(x)
	return s.fit(x, y, weights)
}

func (s SVC) fit(x *mlref.Matrix, y []int, weights []float64) (*Model, error) {
	s = s.withDefaults()
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights), s.check()); err != nil {
		return nil, err
	}
	classes, codes := mlref.Unique(y)
	if len(classes) < 2 {
		return nil, fmt.Errorf("every sample is of class %d", y[0])
	}
	sizes := classweight.Totals(codes, len(classes), nil)
	classWeights, err := classweight.Resolve(classes, sizes, s.Balanced, s.ClassWeight)
	if err != nil {
		return nil, err
	}
	x = x.Dense()
	costs := classweight.Apply(mlref.Map(classWeights, func(w float64) float64 { return s.C * w }), codes, weights)
	members := make([][]int, len(classes))
	for i, code := range codes {
		if costs[i] > 0 {
			members[code] = append(members[code], i)
		}
	}
	if k := slices.IndexFunc(members, func(rows []int) bool { return rows == nil }); k >= 0 {
		return nil, fmt.Errorf("the weight of class %d is 0", classes[k])
	}

	model := &Model{classes: classes, kernel: s.function(x)}
	pairs := pairsOf(len(classes))
	if s.Probability {
		model.sigmoids = make([]sigmoid, len(pairs))
	}
	solutions, err := parallel.Map(len(pairs), func(p int) (_ solution, err error) {
		a, b := pairs[p][0], pairs[p][1]
		samples := slices.Concat(members[a], members[b])
		if s.Probability {
			if model.sigmoids[p], err = s.calibrate(model.kernel, x, samples, len(members[a]), costs); err != nil {
				return solution{}, err
			}
		}
		limits := mlref.Take(costs, samples)
		for k := len(members[a]); k < len(limits); k++ {
			limits[k] = -limits[k]
		}
		return solve(newGram(model.kernel, x, samples, 1), mlref.Map(limits, sign), limits, s.Tol, s.MaxIter)
	})
	if err != nil {
		return nil, err
	}
	model.collect(x, members, solutions)
	return model, nil
}

func (s SVC) withDefaults() SVC {
	s.C, s.Tol, s.Degree = cmp.Or(s.C, 1), cmp.Or(s.Tol, 1e-3), cmp.Or(s.Degree, new(3))
	return s
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func (s SVC) check() error {
	switch {
	case !(s.C > 0 && s.Tol > 0):
		return fmt.Errorf("both C (%v) and Tol (%v) must be positive", s.C, s.Tol)
	case s.Kernel < RBF || s.Kernel > Sigmoid:
		return fmt.Errorf("unknown Kernel %d", s.Kernel)
	case s.Gamma != nil && s.AutoGamma:
		return errors.New("set Gamma or AutoGamma, not both")
	case s.Gamma != nil && !(*s.Gamma >= 0 && finite(*s.Gamma)):
		return fmt.Errorf("illegal Gamma %v", *s.Gamma)
	case !finite(s.Coef0):
		return fmt.Errorf("illegal Coef0 %v", s.Coef0)
	case *s.Degree < 0 || s.MaxIter < 0:
		return fmt.Errorf("neither Degree (%d) nor MaxIter (%d) may be negative", *s.Degree, s.MaxIter)
	}
	return nil
}

func (s SVC) function(x *mlref.Matrix) function {
	return function{s.Kernel, s.gamma(x), s.Coef0, *s.Degree}
}

func (s SVC) gamma(x *mlref.Matrix) float64 {
	switch {
	case s.Gamma != nil:
		return *s.Gamma
	case s.AutoGamma:
		return 1 / float64(x.Width())
	}
	return 1 / cmp.Or(float64(x.Width())*stats.Var(x.Data(), 0), 1)
}

// pairsOf lists (0, 1), (0, 2), … (1, 2), …
func pairsOf(classes int) (pairs [][2]int) {
	for a := range classes {
		for b := a + 1; b < classes; b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}
