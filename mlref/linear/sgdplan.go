package linear

import (
	"cmp"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// A Penalty is what stochastic gradient descent adds to the loss, times Alpha.
type Penalty int

// Zero is the estimator's default.
const (
	L2        Penalty = iota + 1 // ‖w‖²/2
	L1                           // ‖w‖₁
	Elastic                      // L1Ratio of L1, and the rest L2
	NoPenalty                    // scikit-learn's penalty=None
)

// A Schedule gives the learning rate at step t, counted from 1.
type Schedule int

// Zero is the estimator's default.
const (
	Optimal    Schedule = iota + 1 // 1/(Alpha·(t₀ + t)), with Bottou's t₀
	InvScaling                     // Eta0/t^PowerT
	Constant                       // Eta0
	Adaptive                       // Eta0, divided by 5 whenever the fit would stop, down to 1e-6
)

const adaptiveDivisor, leastAdaptiveRate = 5, 1e-6

// An sgdPlan is the settings of a descent, checked and with no defaults left.
type sgdPlan struct {
	loss             Loss
	epsilon          float64
	penalty, l1Ratio float64

	schedule                  Schedule
	eta, power, alpha, warmUp float64
	interceptRate             float64 // as a share of the learning rate

	tol                float64
	maxIter, patience  int
	shuffle, allEpochs bool
}

// plan resolves the settings that both estimators share. Their defaults of
// loss, schedule and power differ, and must be filled in first.
func (r SGDRegressor) plan(x *mlref.Matrix) (sgdPlan, error) {
	var s settings
	plan := sgdPlan{
		loss: r.Loss, epsilon: s.nonNegative("Epsilon", r.Epsilon, 0.1),
		alpha: s.nonNegative("Alpha", r.Alpha, 1e-4), l1Ratio: s.fraction("L1Ratio", r.L1Ratio, 0.15),
		schedule: r.LearningRate, eta: s.positive("Eta0", r.Eta0, 0.01), power: *r.PowerT,
		tol: s.nonNegative("Tol", r.Tol, 1e-3), maxIter: s.count("MaxIter", r.MaxIter, 1000),
		patience: s.count("Patience", r.Patience, 5), shuffle: !r.NoShuffle, allEpochs: r.AllEpochs,
	}
	s.require(r.Loss >= Hinge && r.Loss <= SquaredEpsilonInsensitive, "Loss", r.Loss, "a named Loss")
	s.require(r.Penalty >= 0 && r.Penalty <= NoPenalty, "Penalty", r.Penalty, "a named Penalty")
	s.require(r.LearningRate >= Optimal && r.LearningRate <= Adaptive, "LearningRate", r.LearningRate, "a named Schedule")
	s.require(r.LearningRate != Optimal || plan.alpha > 0, "Alpha", 0, "positive for the Optimal schedule")
	s.require(math.Abs(plan.power) <= math.MaxFloat64, "PowerT", plan.power, "finite")
	s.require(!r.AllEpochs || r.Tol == nil, "Tol", plan.tol, "nil with AllEpochs")

	plan.penalty = plan.alpha
	// Bottou chooses t₀ so that the first step is as long as a typical weight, Alpha^−¼.
	plan.warmUp = 1 / (math.Sqrt(1/math.Sqrt(plan.alpha)) * plan.alpha)
	switch cmp.Or(r.Penalty, L2) {
	case L2:
		plan.l1Ratio = 0
	case L1:
		plan.l1Ratio = 1
	case NoPenalty:
		plan.penalty, plan.l1Ratio = 0, 0
	}
	if !r.NoIntercept {
		plan.interceptRate = interceptRate(x)
	}
	return plan, s.err
}

// interceptRate returns the share of the learning rate at which the intercept
// moves. scikit-learn slows it for sparse samples, because it is in every sample
// while each feature is in few.
func interceptRate(x *mlref.Matrix) float64 {
	if x.Sparse() != nil {
		return 0.01
	}
	return 1
}
