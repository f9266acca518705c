package liblinear

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// L1SquaredHinge solves for the penalty ‖w‖₁ and the loss max(0, 1 − m)², by a
// Newton step and a line search in one weight at a time. It is the method CDN of
// Yuan, Chang, Hsieh and Lin, "A comparison of optimization methods and software
// for large-scale L1-regularized linear classification" (2010).
func L1SquaredHinge(p Problem) (w []float64, iterations int) {
	rows, width := p.X.Dims()
	columns, bounds := vector.Transpose(p.X), make([]float64, width)
	for j := range width {
		column := vector.Row(columns, j)
		column.Times(p.Signs, column.Values) // so that it says how its weight moves the margins
		for k, v := range column.Values {
			bounds[j] += p.Costs[column.Place(k)] * v * v
		}
	}

	h := hinges{p.Costs, slices.Repeat([]float64{1}, rows)}
	w = make([]float64, width)
	active, margin, goal := mlref.Range(width), math.Inf(1), 0.0
	for iterations < p.MaxIter {
		var met violations
		p.Shuffler.Shuffle(active)
		active = sweep(active, func(j int) bool {
			column := vector.Row(columns, j)
			slope, curvature := h.derivatives(column)
			if settled(w[j], slope, margin) {
				return false
			}
			met.add(violation(w[j], slope))
			if move := newtonStep(w[j], slope, max(curvature, negligible)); math.Abs(move) >= negligible {
				move = h.search(column, w[j], move, slope, bounds[j])
				w[j] += move
				column.AddTo(h.shortfalls, -move)
			}
			return true
		})
		if iterations++; iterations == 1 {
			goal = p.primalTol() * met.total
		}
		margin = met.largest / float64(rows)
		if met.total <= goal {
			if len(active) == width {
				break
			}
			active, margin = active[:width], math.Inf(1)
		}
	}
	return w, iterations
}

// hinges holds each sample's cost, and 1 − m for its margin m.
type hinges struct{ costs, shortfalls []float64 }

// derivatives returns the first two derivatives of the loss by a column's weight.
func (h hinges) derivatives(column *vector.Vector) (slope, curvature float64) {
	for k, v := range column.Values {
		i := column.Place(k)
		short := 0 // a branch on the shortfall would be mispredicted
		if h.shortfalls[i] > 0 {
			short = 1
		}
		pull := float64(short) * h.costs[i] * v
		slope, curvature = slope-pull*h.shortfalls[i], curvature+pull*v
	}
	return 2 * slope, 2 * curvature
}

// search halves a weight's move until it gains enough. The loss rises by at
// most slope·move + bound·move², which often settles that without a pass over the column.
func (h hinges) search(column *vector.Vector, weight, move, slope, bound float64) float64 {
	predicted := math.Abs(weight+move) - math.Abs(weight) + slope*move
	for range maxHalvings {
		excess := math.Abs(weight+move) - math.Abs(weight) - sufficientShare*predicted
		if slope*move+bound*move*move+excess <= 0 {
			break
		}
		if before, after := h.losses(column, move); excess+after-before <= 0 {
			break
		}
		move, predicted = move/2, predicted/2
	}
	return move
}

// losses returns the loss of a column's samples before and after its weight moves.
// On many samples, the rounding of these two sums decides whether liblinear takes
// a tiny move. A sum of the differences would be more exact, and leave its path.
func (h hinges) losses(column *vector.Vector, move float64) (before, after float64) {
	for k, v := range column.Values {
		i := column.Place(k)
		short, moved := max(h.shortfalls[i], 0), max(h.shortfalls[i]-move*v, 0)
		before, after = before+float64(h.costs[i]*short*short), after+float64(h.costs[i]*moved*moved)
	}
	return before, after
}
