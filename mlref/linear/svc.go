package linear

import (
	"cmp"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/liblinear"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// SVC is scikit-learn's LinearSVC, a support vector machine without a kernel.
// For each class against the rest, it minimises
//
//	Penalty + C·Σ Loss
//
// with the solvers of liblinear (Fan, Chang, Hsieh, Wang and Lin, 2008).
type SVC struct {
	C       float64 // zero means 1
	Loss    Loss    // Hinge or SquaredHinge; zero means SquaredHinge
	Penalty Penalty // L2 or L1; zero means L2
	// Dual chooses between two solvers of the default problem. Nil means "auto":
	// the dual if there are fewer samples than features. Hinge has only the
	// dual, and L1 only the other.
	Dual    *bool
	Tol     float64 // zero means 1e-4
	MaxIter int     // zero means 1000

	// These are as for [Logistic] with the [Liblinear] solver.
	Balanced         bool
	ClassWeight      map[int]float64
	NoIntercept      bool
	InterceptScaling float64
	RandomState      uint32
}

// An SVCModel is a fitted [SVC].
type SVCModel struct {
	Boundary
	Iterations int  // the most that any class took
	Converged  bool // false where scikit-learn gives a ConvergenceWarning
}

// Fit finds the coefficients. Reaching MaxIter is not an error.
func (s SVC) Fit(x *mlref.Matrix, y []int) (*SVCModel, error) { return s.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample, which multiplies its C.
func (s SVC) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *SVCModel, err error) {
	defer check.Named("linear.SVC", &err)
	x = lastbits.Nudge(x)
	labels, err := readLabels(x, y, weights)
	if err != nil {
		return nil, err
	}
	var set settings
	plan := liblinearPlan{
		solve: s.solver(&set, x), c: set.positive("C", s.C, 1),
		tol: set.positive("Tol", s.Tol, 1e-4), maxIter: set.count("MaxIter", s.MaxIter, 1000),
		bias: set.bias(s.NoIntercept, s.InterceptScaling), randomState: s.RandomState,
	}
	if set.err != nil {
		return nil, set.err
	}
	if plan.classWeights, err = labels.classWeights(s.Balanced, s.ClassWeight, weights); err != nil {
		return nil, err
	}
	boundary, iterations, err := plan.fit(x, labels, weights)
	if err != nil {
		return nil, err
	}
	return &SVCModel{boundary, iterations, iterations < plan.maxIter}, nil
}

func (s SVC) solver(set *settings, x *mlref.Matrix) liblinear.Solver {
	loss, penalty := cmp.Or(s.Loss, SquaredHinge), cmp.Or(s.Penalty, L2)
	set.require(loss == Hinge || loss == SquaredHinge, "Loss", loss, "Hinge or SquaredHinge")
	set.require(penalty == L2 || penalty == L1, "Penalty", penalty, "L2 or L1")
	switch {
	case loss == Hinge:
		set.require(penalty == L2, "Penalty", "L1", "L2 with the Hinge loss")
		set.require(s.Dual == nil || *s.Dual, "Dual", false, "true with the Hinge loss")
		return liblinear.DualHinge
	case penalty == L1:
		set.require(s.Dual == nil || !*s.Dual, "Dual", true, "false with the L1 penalty")
		return liblinear.L1SquaredHinge
	case *cmp.Or(s.Dual, new(x.Len() < x.Width())):
		return liblinear.DualSquaredHinge
	}
	return liblinear.L2SquaredHinge
}
