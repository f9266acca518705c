package linear

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/internal/xorshift"
)

// An sgd is one run of stochastic gradient descent.
type sgd struct {
	sgdPlan
	x          *mlref.Matrix
	y, weights []float64 // weights may be nil

	w         scaledWeights
	intercept float64
	steps     float64
}

// A fit has diverged if its last objective is this many times that of all-zero weights. A sound
// fit with long steps can end a few times higher. One on unscaled features ends millions of times higher.
const divergence = 100

// run carries on from a model, and visits the rows in an order that the seed decides.
func (plan sgdPlan) run(
	from IterativeModel, x *mlref.Matrix, y, weights []float64, seed uint32,
) (*IterativeModel, error) {
	if mlref.Count(weights, 1) == len(weights) {
		weights = nil // On many shuffled samples, reading a weight is a wait on memory.
	}
	s := &sgd{sgdPlan: plan, x: x, y: y, weights: weights, intercept: from.Intercept, steps: float64(from.steps)}
	s.w = scaledWeights{values: slices.Clone(from.Coef), scale: 1}
	if s.l1Ratio > 0 {
		s.w.paid = make([]float64, x.Width())
	}
	stiffness := s.stiffness()

	order, swaps := mlref.Range(len(y)), []int(nil)
	if s.shuffle {
		swaps = shuffleSwaps(len(y), seed)
	}
	best, objective, stalled, epochs := math.Inf(1), 0.0, 0, 0
	for ; epochs < s.maxIter && stalled < s.patience; epochs++ {
		for i, j := range swaps {
			order[i], order[j] = order[j], order[i]
		}
		s.w.exact = s.power < 0 || s.rate(s.steps+1)*stiffness > 2
		objective = s.epoch(order)
		if !leastsq.Finite(s.w.values) || !leastsq.Finite([]float64{s.intercept}) {
			return nil, fmt.Errorf("in epoch %d, %w", epochs+1, errOverflow)
		}
		if stalled++; s.allEpochs || !(objective > best-s.tol) {
			stalled = 0
		}
		if objective < best {
			best = objective
		}
		if stalled == s.patience && s.schedule == Adaptive && s.eta > leastAdaptiveRate {
			s.eta, stalled = s.eta/adaptiveDivisor, 0
		}
	}
	s.w.settle()
	converged := stalled == s.patience && !s.diverged(objective)
	return &IterativeModel{Model{s.w.values, s.intercept}, epochs, converged, int(s.steps)}, nil
}

// stiffness bounds the curvature of any sample's loss. A step longer than 2 over
// this can overshoot and so magnify rounding, as the first ones of the Optimal
// schedule do. While any can, only scikit-learn's very bits keep to its path. After
// that, sums in another order are as good, and make a large fit 1.5 times as fast.
func (s *sgd) stiffness() float64 {
	stiffness, longest := s.loss.curvature(), 0.0
	if math.IsInf(stiffness, 0) {
		return stiffness
	}
	for i := range s.y {
		longest = max(longest, vector.Row(s.x, i).Squares())
	}
	if s.weights != nil {
		stiffness *= slices.Max(s.weights)
	}
	return stiffness * (longest + 1)
}

// diverged tells a fit that stopped improving because it ran away from one that levelled out.
func (s *sgd) diverged(objective float64) bool {
	if s.loss == PerceptronLoss { // no weights beat zeros at this loss
		return false
	}
	atZero := 0.0
	for _, y := range s.y {
		loss, _ := s.loss.at(y, 0, s.epsilon)
		atZero += loss
	}
	return !(objective <= divergence*atZero/float64(len(s.y)))
}

// shuffleSwaps draws the swaps of a Fisher–Yates shuffle. As in scikit-learn, every
// epoch repeats the same swaps on the order of the one before.
func shuffleSwaps(n int, seed uint32) []int {
	swaps, stream := make([]int, n-1), xorshift.New(seed)
	for i := range swaps {
		swaps[i] = i + stream.Below(n-i)
	}
	return swaps
}

// epoch returns the mean penalised loss of the samples, each before its step.
func (s *sgd) epoch(order []int) (objective float64) {
	for k, i := range order {
		if soon := vector.Prefetch(s.x, order, k); soon >= 0 {
			kernel.Prefetch(s.y[soon:][:1])
		}
		objective += s.step(vector.Row(s.x, i), i)
	}
	return objective / float64(len(order))
}

func (s *sgd) step(x *vector.Vector, i int) (objective float64) {
	const steepest = 1e12 // scikit-learn clips the slope here
	s.steps++
	rate := s.rate(s.steps)
	loss, slope := s.loss.at(s.y[i], s.w.dot(x)+s.intercept, s.epsilon)
	objective = loss + s.penalty*((1-s.l1Ratio)/2*s.w.squares+s.l1Ratio*s.w.lengths)

	if s.penalty > 0 && s.l1Ratio < 1 {
		s.w.shrink(max(0, 1-float64((1-s.l1Ratio)*rate*s.penalty)))
	}
	if slope != 0 {
		if math.Abs(slope) > steepest {
			slope = math.Copysign(steepest, slope)
		}
		update := -rate * slope
		if s.weights != nil {
			update *= s.weights[i]
		}
		if update != 0 {
			s.w.add(x, update)
			s.intercept += float64(update * s.interceptRate)
		}
	}
	if s.l1Ratio > 0 {
		s.w.truncate(x, float64(s.l1Ratio*rate*s.penalty))
	}
	return objective
}

func (s *sgd) rate(t float64) float64 {
	switch {
	case s.schedule == Optimal:
		return 1 / (s.alpha * (s.warmUp + t - 1))
	case s.schedule != InvScaling:
		return s.eta
	case s.power == 0.25: // the default, where avoiding Pow makes a fit twice as fast
		return s.eta / math.Sqrt(math.Sqrt(t))
	}
	return s.eta / math.Pow(t, s.power)
}
