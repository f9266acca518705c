package linear

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/lbfgs"
	"github.com/coursecheck/coursecheck/mlref/internal/liblinear"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Logistic is scikit-learn's LogisticRegression, multinomial for more than two
// classes. With ρ for L1Ratio, it minimises
//
//	C·Σ log-loss + ρ·‖w‖₁ + (1 − ρ)·‖w‖²/2
//
// starting from zero.
type Logistic struct {
	// C is the inverse strength of the penalty. Zero means 1, and
	// math.Inf(1) no penalty.
	C float64
	// L1Ratio is 0 for penalty="l2" and 1 for penalty="l1".
	L1Ratio float64
	// Solver is the method of fitting; zero means LBFGS.
	Solver Solver
	// Balanced gives each class the same total weight.
	Balanced bool
	// ClassWeight weighs the samples of the classes that it names.
	ClassWeight map[int]float64
	NoIntercept bool
	// InterceptScaling is the constant feature that carries the intercept of
	// Liblinear. The larger it is, the less that is penalised. Zero means 1.
	InterceptScaling float64
	// Tol says how near the optimum the solver stops; nil means 1e-4. For the
	// optimum itself, set it to zero and raise MaxIter.
	Tol *float64
	// MaxIter limits the steps. Zero means 100.
	MaxIter int
	// RandomState seeds SAG and SAGA, and Liblinear with the L1 penalty.
	RandomState uint32
}

// A LogisticModel is a fitted [Logistic].
type LogisticModel struct {
	Boundary
	Iterations int
	Converged  bool // false where scikit-learn gives a ConvergenceWarning
}

// Fit finds the coefficients. Reaching MaxIter is not an error.
func (l Logistic) Fit(x *mlref.Matrix, y []int) (*LogisticModel, error) {
	return l.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (l Logistic) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *LogisticModel, err error) {
	defer check.Named("linear.Logistic", &err)
	x = lastbits.Nudge(x)
	if l, err = l.resolve(); err != nil {
		return nil, err
	}
	labels, err := readLabels(x, y, weights)
	if err != nil {
		return nil, err
	}
	classWeights, err := labels.classWeights(l.Balanced, l.ClassWeight, weights)
	if err != nil {
		return nil, err
	}
	if l.Solver == Liblinear {
		return l.fitLiblinear(x, labels, classWeights, weights)
	}
	weights = classweight.Apply(classWeights, labels.codes, weights)
	if stats.Sum(weights) == 0 {
		return nil, errors.New("all weights are zero")
	}
	if l.Solver == LBFGS {
		return l.fitLBFGS(x, labels, weights)
	}
	strength := 1 / l.C / float64(x.Len())
	return l.model(sagaPlan{
		slopes:    func(i int, scores []float64) { logLossSlopes(scores, labels.codes[i], weights[i]) },
		curvature: LogLoss.curvature(),
		unbiased:  l.Solver == SAGA, l1: strength * l.L1Ratio, l2: strength * (1 - l.L1Ratio),
		intercept: !l.NoIntercept, tol: *l.Tol, maxIter: l.MaxIter, randomState: l.RandomState,
	}.fit(x, newBoundary(labels, x.Width())))
}

// logLossSlopes replaces a sample's scores with the derivatives of its weighted loss by them.
func logLossSlopes(scores []float64, class int, weight float64) {
	if len(scores) == 1 {
		scores[0] = weight * (1/(1+libm.Exp(-scores[0])) - float64(class))
		return
	}
	kernel.Softmax(scores, len(scores))
	scores[class]--
	floats.Scale(weight, scores)
}

// resolve checks the settings and fills in their defaults.
func (l Logistic) resolve() (Logistic, error) {
	var s settings
	l.Solver, l.C, l.Tol = cmp.Or(l.Solver, LBFGS), s.positive("C", l.C, 1), new(s.nonNegative("Tol", l.Tol, 1e-4))
	l.MaxIter, l.InterceptScaling = s.count("MaxIter", l.MaxIter, 100), s.bias(l.NoIntercept, l.InterceptScaling)
	switch ratio := s.fraction("L1Ratio", &l.L1Ratio, 0); l.Solver {
	case LBFGS, SAG:
		s.require(ratio == 0 || math.IsInf(l.C, 1), "L1Ratio", ratio, "0 unless the Solver is Liblinear or SAGA")
	case Liblinear:
		s.require(ratio == 0 || ratio == 1, "L1Ratio", ratio, "0 or 1 unless the Solver is SAGA")
		s.require(*l.Tol > 0, "Tol", 0, "positive for Liblinear")
	default:
		s.require(l.Solver == SAGA, "Solver", l.Solver, "a named Solver")
	}
	return l, s.err
}

// fitLBFGS divides the objective by C times the total weight, which sets the scale of Tol.
func (l Logistic) fitLBFGS(x *mlref.Matrix, y labels, weights []float64) (*LogisticModel, error) {
	total := stats.Sum(weights)
	loss := newLogLoss(x, y, weights, total, 1/(l.C*total), !l.NoIntercept)
	result := lbfgs.Minimize(loss.evaluate, loss.dim(), *l.Tol, l.MaxIter)
	if result.Iterations == 0 && !result.Converged {
		return nil, errors.New("the solver could not take a first step: scale the features")
	}
	coef, intercept := loss.split(result.X)
	boundary := Boundary{mlref.NewMatrix(len(intercept), x.Width(), coef), intercept, y.classes}
	return &LogisticModel{boundary, result.Iterations, result.Converged}, nil
}

func (l Logistic) fitLiblinear(x *mlref.Matrix, y labels, classWeights, weights []float64) (*LogisticModel, error) {
	if len(y.classes) > 2 {
		return nil, fmt.Errorf("there are %d classes, but Liblinear takes only two", len(y.classes))
	}
	plan := liblinearPlan{
		solve: liblinear.L2Logistic, c: l.C, tol: *l.Tol, maxIter: l.MaxIter,
		classWeights: classWeights, bias: l.InterceptScaling, randomState: l.RandomState,
	}
	if l.L1Ratio == 1 {
		plan.solve = liblinear.L1Logistic
	}
	return l.model(plan.fit(x, y, weights))
}

func (l Logistic) model(b Boundary, iterations int, err error) (*LogisticModel, error) {
	if err != nil {
		return nil, err
	}
	return &LogisticModel{b, iterations, iterations < l.MaxIter}, nil
}

// PredictProba returns the probability of each class for each sample.
func (m *LogisticModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) { return m.softmax(x) }
