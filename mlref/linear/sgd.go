package linear

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/xorshift"
)

// An sgd is one run of stochastic gradient descent.
type sgd struct {
	sgdPlan
	x          *mlref.Matrix
	y, weights []float64 // weights may be nil
	stored     []float64 // x's values
	starts     []int     // of their rows; nil if x is dense

	w         scaledWeights
	intercept float64
	steps     float64
	rowBound  float64 // no row's squared length is greater
	unstable  bool    // whether a step can magnify the rounding of earlier ones
}

// A fit has diverged if its last objective is this many times that of all-zero weights. A sound
// fit with long steps can end a few times higher. One on unscaled features ends millions of times higher.
const divergence = 100

// run carries on from a model, and visits the rows in an order that the seed decides.
func (plan sgdPlan) run(from IterativeModel, x *mlref.Matrix, y, weights []float64, seed uint32) (*IterativeModel, error) {
	s := &sgd{sgdPlan: plan, x: x, y: y, weights: weights, intercept: from.Intercept, steps: float64(from.steps)}
	if sparse := x.Sparse(); sparse != nil {
		s.stored, s.starts = sparse.Values, sparse.Starts
	} else {
		s.stored = x.Data()
	}
	s.w = scaledWeights{values: slices.Clone(from.Coef), scale: 1, squares: kernel.Dot(from.Coef, from.Coef)}
	if s.l1Ratio > 0 {
		s.w.paid = make([]float64, x.Width())
	}
	for i := range y {
		row := s.values(i)
		s.rowBound = max(s.rowBound, kernel.Dot(row, row))
	}
	stiffness := s.loss.curvature() * (s.rowBound + 1)
	if weights != nil {
		stiffness *= slices.Max(weights)
	}

	order, swaps := make([]int32, len(y)), []int32(nil)
	for i := range order {
		order[i] = int32(i)
	}
	if s.shuffle {
		swaps = shuffleSwaps(len(y), seed)
	}
	best, objective, stalled, epochs := math.Inf(1), 0.0, 0, 0
	for ; epochs < s.maxIter && stalled < s.patience; epochs++ {
		for i, j := range swaps {
			order[i], order[j] = order[j], order[i]
		}
		// A step that overshoots magnifies rounding, as the first ones of the
		// Optimal schedule do. While any can, only the same bits keep to
		// scikit-learn's path; after that, faster sums are as good.
		s.unstable = s.power < 0 || s.rate(s.steps+1)*stiffness > 2
		s.w.unfused = s.unstable || s.loss.kinked()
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
		if stalled == s.patience && s.schedule == Adaptive && s.eta > 1e-6 {
			s.eta, stalled = s.eta/5, 0
		}
	}
	s.w.settle()
	converged := stalled == s.patience && !s.diverged(objective)
	return &IterativeModel{Model{s.w.values, s.intercept}, epochs, converged, int(s.steps)}, nil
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

// shuffleSwaps draws a Fisher–Yates shuffle.
// Every epoch repeats these same swaps on the last one's order.
func shuffleSwaps(n int, seed uint32) []int32 {
	swaps, stream := make([]int32, n-1), xorshift.New(seed)
	for i := range swaps {
		swaps[i] = int32(i + stream.Below(n-i))
	}
	return swaps
}

// epoch returns the mean penalised loss of the samples, each before its step.
func (s *sgd) epoch(order []int32) (objective float64) {
	const lookAhead, cachedRows = 8, 4096
	sparse := s.x.Sparse()
	row := sample{sparse: sparse != nil}
	for k, i := range order {
		// A shuffled row waits on memory unless it is asked for early.
		if len(order) > cachedRows && k+lookAhead < len(order) {
			soon := int(order[k+lookAhead])
			kernel.Prefetch(s.values(soon))
			kernel.Prefetch(s.y[soon:][:1])
		}
		if row.sparse {
			row.columns, row.values = sparse.Row(int(i))
		} else {
			row.values = s.values(int(i))
		}
		objective += s.step(&row, int(i))
	}
	return objective / float64(len(order))
}

// values returns what row i stores.
func (s *sgd) values(i int) []float64 {
	if s.starts != nil {
		return s.stored[s.starts[i]:s.starts[i+1]]
	}
	width := len(s.w.values)
	return s.stored[i*width:][:width]
}

func (s *sgd) step(x *sample, i int) (objective float64) {
	const steepest = 1e12
	s.steps++
	rate := s.rate(s.steps)
	loss, slope := s.loss.at(s.y[i], s.score(x, s.y[i]), s.epsilon)
	objective = loss + s.penalty*((1-s.l1Ratio)/2*s.w.squares+s.l1Ratio*s.w.lengths)

	if s.penalty > 0 && s.l1Ratio < 1 {
		s.w.shrink(max(0, 1-float64((1-s.l1Ratio)*rate*s.penalty)))
	}
	if slope != 0 {
		update := -rate * max(-steepest, min(slope, steepest))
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

// score takes the fast inner product unless its rounding could decide the step.
func (s *sgd) score(x *sample, y float64) float64 {
	if s.unstable {
		return s.exactScore(x)
	}
	var p float64
	if x.sparse {
		p = leastsq.SparseDot(x.columns, x.values, s.w.values)
	} else {
		p = kernel.Dot(x.values, s.w.values)
	}
	p = p*s.w.scale + s.intercept
	if s.w.unfused && s.loss.kinkDistance(y, p, s.epsilon) <= 1e-9*(s.w.squares+s.rowBound+1) {
		return s.exactScore(x)
	}
	return p
}

func (s *sgd) exactScore(x *sample) float64 {
	return float64(x.dot(s.w.values)*s.w.scale) + s.intercept
}

func (s *sgd) rate(t float64) float64 {
	switch {
	case s.schedule == Optimal:
		return 1 / (s.alpha * (s.warmUp + t - 1))
	case s.schedule != InvScaling:
		return s.eta
	case s.power == 0.25:
		return s.eta / math.Sqrt(math.Sqrt(t))
	}
	return s.eta / math.Pow(t, s.power)
}
