package linear

import (
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/lbfgs"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Logistic is scikit-learn's LogisticRegression with its default solver and
// penalty, multinomial for more than two classes. It minimises
//
//	mean log-loss + ‖w‖² / (2·C·n)
//
// by L-BFGS from zero (Byrd, Lu, Nocedal and Zhu, 1995). With weights, the mean
// is weighted and n is their sum.
type Logistic struct {
	// C is the inverse strength of the penalty. Zero means 1, and
	// math.Inf(1) no penalty.
	C float64
	// Balanced gives each class the same total weight.
	Balanced bool
	// ClassWeight weighs the samples of the classes that it names.
	ClassWeight map[int]float64
	NoIntercept bool
	// The fit stops when no entry of the gradient exceeds Tol, or the
	// objective is flat within rounding. Nil means 1e-4. For the optimum, set
	// it to zero and raise MaxIter.
	Tol *float64
	// MaxIter limits the steps. Zero means 100.
	MaxIter int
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
	var s settings
	c, tol, maxIter := s.positive("C", l.C, 1), s.nonNegative("Tol", l.Tol, 1e-4), s.count("MaxIter", l.MaxIter, 100)
	if s.err != nil {
		return nil, s.err
	}
	labels, err := readLabels(x, y, weights)
	if err != nil {
		return nil, err
	}
	classWeights, err := labels.classWeights(l.Balanced, l.ClassWeight, weights)
	if err != nil {
		return nil, err
	}
	combined := classweight.Apply(classWeights, labels.codes, weights)
	total := stats.Sum(combined)
	if total == 0 {
		return nil, errors.New("all weights are zero")
	}

	loss := newLogLoss(x, labels, combined, total, 1/(c*total), !l.NoIntercept)
	result := lbfgs.Minimize(loss.evaluate, loss.dim(), tol, maxIter)
	if result.Iterations == 0 && !result.Converged {
		return nil, errors.New("the solver could not take a first step: scale the features")
	}
	coef, intercept := loss.split(result.X)
	boundary := Boundary{mlref.NewMatrix(len(intercept), x.Width(), coef), intercept, labels.classes}
	return &LogisticModel{boundary, result.Iterations, result.Converged}, nil
}

// PredictProba returns the probability of each class for each sample.
func (m *LogisticModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) { return m.softmax(x) }
