package linear

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/internal/xorshift"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// A sagaPlan is the settings of a fit by [SAG] or [SAGA], with no defaults left.
type sagaPlan struct {
	// slopes replaces the scores of sample i with the derivatives of its weighted loss by them.
	slopes    func(i int, scores []float64)
	curvature float64 // bounds the second derivative of the loss

	unbiased    bool    // true for SAGA
	l1, l2      float64 // the factors of ‖w‖₁ and ‖w‖²/2 beside the mean loss
	intercept   bool
	tol         float64
	maxIter     int
	randomState uint32
}

// A saga is one such fit. It remembers the gradient that each sample gave when it
// was last drawn, and steps along the mean of those.
//
// That mean moves every weight at every step. As in section 4.1 of the paper on
// SAG, a feature's weights catch up with those moves only when a sample has that
// feature, and the L2 penalty shrinks one common scale.
type saga struct {
	sagaPlan
	Boundary // its Coef is to be multiplied by scale
	rate     float64
	scale    float64

	remembered    *mlref.Matrix // each sample's last slopes, by score
	seen          []bool
	count         float64       // of the samples seen
	sums          *mlref.Matrix // of the remembered gradients, shaped like Coef
	interceptSums []float64
	interceptRate float64

	dense    bool
	owed     []debt // the running total after each step since all weights last caught up
	caughtUp []int  // for each feature, a position in owed
}

// A debt moves a weight against its sum of gradients, and then towards zero.
type debt struct{ descent, shrinkage float64 }

func (d debt) since(earlier debt) debt {
	return debt{d.descent - earlier.descent, d.shrinkage - earlier.shrinkage}
}

func (d debt) pay(weight, sum float64) float64 { return shrink(weight-d.descent*sum, d.shrinkage) }

// shrink moves a weight towards zero by so much, but not past it.
func shrink(weight, by float64) float64 {
	switch {
	case weight > by:
		return weight - by
	case weight >= -by:
		return 0
	}
	return weight + by
}

// fit fills in a boundary of zeros. It stops when an epoch moves no weight by more than tol times the largest.
func (plan sagaPlan) fit(x *mlref.Matrix, zeros Boundary) (_ Boundary, epochs int, err error) {
	rows, width, scores := x.Len(), x.Width(), len(zeros.Intercept)
	s := &saga{
		sagaPlan: plan, Boundary: zeros, rate: plan.learningRate(x), scale: 1,
		remembered: mlref.NewMatrix(rows, scores, nil), seen: make([]bool, rows),
		sums: mlref.NewMatrix(scores, width, nil), interceptSums: make([]float64, scores),
		interceptRate: interceptRate(x), dense: x.Sparse() == nil,
		owed: make([]debt, 1, rows+1), caughtUp: make([]int, width),
	}
	stream := xorshift.New(uint32(1 + random.NewLegacy(plan.randomState).IntN(math.MaxInt32-1)))
	coef, slopes, drawn := s.Coef.Data(), make([]float64, scores), make([]int, rows)
	for levelled := false; epochs < plan.maxIter && !levelled; epochs++ {
		before := slices.Clone(coef)
		for k := range drawn {
			drawn[k] = stream.Below(rows)
		}
		for position, i := range drawn {
			vector.Prefetch(x, drawn, position)
			vector.Prefetch(s.remembered, drawn, position)
			sample := vector.Row(x, i)
			s.catchUp(sample)
			for k, intercept := range s.Intercept {
				slopes[k] = s.scale*sample.Dot(s.Coef.Row(k)) + intercept
			}
			s.slopes(i, slopes)
			s.step(i, sample, slopes)
		}
		s.settle()
		if !leastsq.Finite(coef) || !leastsq.Finite(s.Intercept) {
			return s.Boundary, 0, fmt.Errorf("in epoch %d, %w", epochs+1, errOverflow)
		}
		levelled = floats.Distance(coef, before, math.Inf(1)) <= plan.tol*floats.Norm(coef, math.Inf(1))
	}
	return s.Boundary, epochs, nil
}

// learningRate is the one that each paper recommends, from the greatest curvature that any sample's loss can have.
func (plan sagaPlan) learningRate(x *mlref.Matrix) float64 {
	longest := 0.0
	for i := range x.Len() {
		longest = max(longest, vector.Row(x, i).Squares())
	}
	if plan.intercept {
		longest++
	}
	curvature := plan.curvature*longest + plan.l2
	if !plan.unbiased {
		return 1 / curvature
	}
	return 1 / (2*curvature + min(2*float64(x.Len())*plan.l2, curvature))
}

func (s *saga) step(i int, sample *vector.Vector, slopes []float64) {
	if !s.seen[i] {
		s.seen[i] = true
		s.count++
	}
	s.scale *= 1 - s.rate*s.l2
	// The mean gives the change in this sample's gradient 1/count of a step. SAGA adds the rest.
	rest := 0.0
	if s.unbiased {
		rest = s.rate * (1 - 1/s.count)
	}
	remembered := s.remembered.Row(i)
	for k, slope := range slopes {
		change := slope - remembered[k]
		remembered[k] = slope
		sample.AddTo(s.sums.Row(k), change)
		if s.unbiased {
			sample.AddTo(s.Coef.Row(k), -rest*change/s.scale)
		}
		if s.intercept {
			s.interceptSums[k] += change
			s.Intercept[k] -= s.rate*s.interceptSums[k]/s.count*s.interceptRate + rest*change
		}
	}
	last := s.owed[len(s.owed)-1]
	s.owed = append(s.owed, debt{last.descent + s.rate/(s.scale*s.count), last.shrinkage + s.rate*s.l1/s.scale})
	if s.scale < smallestScale {
		s.settle()
	}
}

// catchUp pays what the weights of a sample's features owe. Dense samples leave every weight one step behind.
func (s *saga) catchUp(sample *vector.Vector) {
	now := len(s.owed) - 1
	if s.dense {
		due, coef := s.owed[now].since(s.owed[max(now-1, 0)]), s.Coef.Data()
		kernel.Axpy(-due.descent, s.sums.Data(), coef)
		if due.shrinkage > 0 {
			for j, weight := range coef {
				coef[j] = shrink(weight, due.shrinkage)
			}
		}
		return
	}
	for k := range s.Intercept {
		coef, sums := s.Coef.Row(k), s.sums.Row(k)
		for _, j := range sample.Places {
			coef[j] = s.paid(coef[j], sums[j], s.caughtUp[j])
		}
	}
	for _, j := range sample.Places {
		s.caughtUp[j] = now
	}
}

// paid returns a weight after the steps that it has missed. They count as one
// unless they can carry it past zero. Then scikit-learn takes them last to first.
func (s *saga) paid(weight, sum float64, since int) float64 {
	now := len(s.owed) - 1
	if due := s.owed[now].since(s.owed[since]); s.l1 == 0 || math.Abs(sum*due.descent) < due.shrinkage {
		return due.pay(weight, sum)
	}
	for t := now; t > since; t-- {
		weight = s.owed[t].since(s.owed[t-1]).pay(weight, sum)
	}
	return weight
}

// settle brings every weight up to date, and the scale back to 1.
func (s *saga) settle() {
	for k := range s.Intercept {
		coef, sums := s.Coef.Row(k), s.sums.Row(k)
		for j, since := range s.caughtUp {
			if s.dense {
				since = max(len(s.owed)-2, 0)
			}
			coef[j] = s.scale * s.paid(coef[j], sums[j], since)
		}
	}
	s.scale, s.owed = 1, s.owed[:1]
	clear(s.caughtUp)
}
