package liblinear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
)

// L2Logistic solves for the penalty ‖w‖²/2 and the loss log(1 + e⁻ᵐ).
func L2Logistic(p Problem) ([]float64, int) { return trustRegion(p, logistic) }

// L2SquaredHinge solves for the penalty ‖w‖²/2 and the loss max(0, 1 − m)².
func L2SquaredHinge(p Problem) ([]float64, int) { return trustRegion(p, squaredHinge) }

// A smoothLoss writes the loss at each margin m, and its first two derivatives by m.
type smoothLoss func(margins, losses, slopes, curvatures []float64)

// logistic uses the form max(−m, 0) + log(1 + e^−|m|), which cannot overflow.
func logistic(margins, losses, slopes, curvatures []float64) {
	odds := curvatures // of the less likely class
	for i, m := range margins {
		odds[i] = -math.Abs(m)
	}
	kernel.Exp(odds, odds)
	kernel.Log1p(losses, odds)
	for i, m := range margins {
		unlikely := odds[i] / (1 + odds[i])
		slopes[i], curvatures[i] = -unlikely, unlikely*(1-unlikely)
		if m < 0 {
			losses[i], slopes[i] = losses[i]-m, unlikely-1
		}
	}
}

func squaredHinge(margins, losses, slopes, curvatures []float64) {
	for i, m := range margins {
		losses[i], slopes[i], curvatures[i] = 0, 0, 0
		if short := 1 - m; short > 0 {
			losses[i], slopes[i], curvatures[i] = short*short, -2*short, 2
		}
	}
}

// A totalLoss is Σ cost·loss, with its first two derivatives by each sample's score w·x.
type totalLoss struct {
	value              float64
	slopes, curvatures []float64
	margins, losses    []float64
}

func newTotalLoss(samples int) *totalLoss {
	zeros := func() []float64 { return make([]float64, samples) }
	return &totalLoss{slopes: zeros(), curvatures: zeros(), margins: zeros(), losses: zeros()}
}

func (t *totalLoss) evaluate(p Problem, loss smoothLoss, scores []float64) {
	loss(floats.MulTo(t.margins, scores, p.Signs), t.losses, t.slopes, t.curvatures)
	for i, cost := range p.Costs {
		t.slopes[i] *= cost * p.Signs[i]
		t.curvatures[i] *= cost
	}
	t.value = kernel.Dot(t.losses, p.Costs)
}

// The constants of Lin, Weng and Keerthi, "Trust region Newton method for
// large-scale logistic regression" (2008), with their names there.
const (
	// A step is judged by the share of its predicted gain that it achieves.
	acceptable, poor, good = 1e-4, 0.25, 0.75 // η₀, η₁, η₂
	// These bound the factor by which the radius then changes.
	leastFactor, shrinkFactor, mostFactor = 0.25, 0.5, 4 // σ₁, σ₂, σ₃
	// Conjugate gradients stop when the residual is this share of the gradient.
	residualShare = 0.1 // ξ
)

// trustRegion is algorithm 1 of that paper.
func trustRegion(p Problem, loss smoothLoss) (w []float64, iterations int) {
	here, next := newTotalLoss(p.X.Len()), newTotalLoss(p.X.Len())
	w = make([]float64, p.X.Width())
	here.evaluate(p, loss, make([]float64, p.X.Len()))
	value, gradient := here.value, leastsq.SumRows(p.X, here.slopes)
	radius := norm(gradient)
	for goal := p.primalTol() * radius; iterations < p.MaxIter && norm(gradient) > goal; {
		step, residual := conjugateGradients(p, here.curvatures, gradient, radius)
		trial := floats.AddTo(make([]float64, len(w)), w, step)
		next.evaluate(p, loss, leastsq.Product(p.X, trial, 0))
		trialValue, slope := next.value+kernel.Dot(trial, trial)/2, kernel.Dot(gradient, step)
		gain, predicted := value-trialValue, (kernel.Dot(step, residual)-slope)/2
		if iterations == 0 {
			radius = min(radius, norm(step))
		}
		radius = nextRadius(radius, norm(step), slope, gain, predicted)
		if gain > acceptable*predicted {
			w, value, here, next = trial, trialValue, next, here
			gradient = leastsq.SumRows(p.X, here.slopes)
			floats.Add(gradient, w)
			iterations++
		}
		if !(max(math.Abs(gain), math.Abs(predicted)) > negligible*value) {
			break
		}
	}
	return w, iterations
}

// nextRadius aims at the minimum of the parabola through the two ends of the
// step, within the bounds that the quality of the step allows.
func nextRadius(radius, length, slope, gain, predicted float64) float64 {
	best := mostFactor * length
	if bend := -gain - slope; bend > 0 {
		best = max(leastFactor, -slope/bend/2) * length
	}
	switch {
	case gain < acceptable*predicted:
		return min(best, shrinkFactor*radius)
	case gain < poor*predicted:
		return max(leastFactor*radius, min(best, shrinkFactor*radius))
	case gain < good*predicted:
		return max(leastFactor*radius, min(best, mostFactor*radius))
	}
	return max(radius, min(best, mostFactor*radius))
}

// conjugateGradients is algorithm 2. It roughly solves (I + XᵀDX)·step = −gradient,
// where D holds the curvatures, and stops early at the edge of the region.
func conjugateGradients(p Problem, curvatures, gradient []float64, radius float64) (step, residual []float64) {
	step, residual = make([]float64, len(gradient)), floats.ScaleTo(make([]float64, len(gradient)), -1, gradient)
	direction, squares := slices.Clone(residual), kernel.Dot(residual, residual)
	for goal, atEdge := residualShare*norm(gradient), false; math.Sqrt(squares) > goal && !atEdge; {
		scores := leastsq.Product(p.X, direction, 0)
		floats.Mul(scores, curvatures)
		bent := leastsq.SumRows(p.X, scores)
		floats.Add(bent, direction)

		length := squares / kernel.Dot(direction, bent)
		if edge := distanceToEdge(step, direction, radius); !(length > 0 && length <= edge) {
			length, atEdge = edge, true
		}
		kernel.Axpy(length, direction, step)
		kernel.Axpy(-length, bent, residual)
		previous := squares
		squares = kernel.Dot(residual, residual)
		floats.AddScaledTo(direction, residual, squares/previous, direction)
	}
	return step, residual
}

// distanceToEdge returns the positive t at which ‖from + t·direction‖ is the radius.
func distanceToEdge(from, direction []float64, radius float64) float64 {
	along, squares := kernel.Dot(from, direction), kernel.Dot(direction, direction)
	room := radius*radius - kernel.Dot(from, from)
	root := math.Sqrt(along*along + squares*room)
	if along >= 0 {
		return room / (along + root)
	}
	return (root - along) / squares
}

func norm(v []float64) float64 { return math.Sqrt(kernel.Dot(v, v)) }
