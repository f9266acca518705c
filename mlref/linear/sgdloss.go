package linear

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/libm"
)

// A Loss is what stochastic gradient descent minimises for one sample, as a
// function of its score p and its target y, which for a class is ±1.
type Loss int

// Zero is the estimator's default. The first five are for classifiers alone.
const (
	Hinge                     Loss = iota + 1 // max(0, 1 − yp): a linear support vector machine
	SquaredHinge                              // the square of that
	PerceptronLoss                            // max(0, −yp)
	LogLoss                                   // log(1 + e^−yp): logistic regression
	ModifiedHuber                             // SquaredHinge down to yp = −1, then −4yp
	SquaredError                              // (y − p)²/2
	Huber                                     // SquaredError up to |y − p| = Epsilon, then linear
	EpsilonInsensitive                        // max(0, |y − p| − Epsilon)
	SquaredEpsilonInsensitive                 // the square of that
)

// at returns the loss and its derivative by p.
func (l Loss) at(y, p, epsilon float64) (loss, slope float64) {
	margin, miss := y*p, p-y
	switch l {
	case Hinge:
		if margin <= 1 {
			return 1 - margin, -y
		}
	case PerceptronLoss:
		if margin <= 0 {
			return -margin, -y
		}
	case SquaredHinge, ModifiedHuber:
		if l == ModifiedHuber && margin < -1 {
			return -4 * margin, -4 * y
		}
		if short := 1 - margin; short > 0 {
			return short * short, -2 * y * short
		}
	case LogLoss:
		return logLossAt(y, p)
	case SquaredError, Huber:
		if l == Huber && math.Abs(miss) > epsilon {
			return epsilon * (math.Abs(miss) - epsilon/2), math.Copysign(epsilon, miss)
		}
		return miss * miss / 2, miss
	case EpsilonInsensitive:
		if excess := math.Abs(miss) - epsilon; excess > 0 {
			return excess, math.Copysign(1, miss)
		}
	case SquaredEpsilonInsensitive:
		if excess := math.Abs(miss) - epsilon; excess > 0 {
			return excess * excess, math.Copysign(2*excess, miss)
		}
	}
	return 0, 0
}

// logLossAt rounds the slope as scikit-learn does.
func logLossAt(y, p float64) (loss, slope float64) {
	const negligible = -37 // e to this power vanishes beside 1
	label := (y + 1) / 2
	if p <= negligible {
		return -label * p, libm.Exp(p) - label
	}
	odds := libm.Exp(-p)
	return math.Log(1+odds) + (1-label)*p, (1 - label - label*odds) / (1 + odds)
}

// curvature bounds the second derivative. It is infinite where the slope jumps,
// since there the last bit of a score decides a whole step.
func (l Loss) curvature() float64 {
	switch l {
	case Hinge, PerceptronLoss, EpsilonInsensitive:
		return math.Inf(1)
	case LogLoss:
		return 0.25
	case SquaredError, Huber:
		return 1
	}
	return 2
}
