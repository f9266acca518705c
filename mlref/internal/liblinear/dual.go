package liblinear

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// DualHinge solves for the penalty ‖w‖²/2 and the loss max(0, 1 − m).
func DualHinge(p Problem) ([]float64, int) {
	return dualDescent(p, func(cost float64) (ridge, limit float64) { return 0, cost })
}

// DualSquaredHinge solves the problem of [L2SquaredHinge] through its dual.
func DualSquaredHinge(p Problem) ([]float64, int) {
	return dualDescent(p, func(cost float64) (ridge, limit float64) { return 0.5 / cost, math.Inf(1) })
}

// dualDescent is algorithm 3 of Hsieh, Chang, Lin, Keerthi and Sundararajan, "A
// dual coordinate descent method for large-scale linear SVM" (2008). With
// w = Σ αᵢ·signᵢ·xᵢ, it minimises ‖w‖²/2 + Σ (ridgeᵢ·αᵢ²/2 − αᵢ) over one αᵢ at a
// time, each from 0 to its limit.
//
// Rounding can decide which variables are set aside, and so every later shuffle.
// liblinear calls no BLAS here and rounds alike everywhere, so this keeps to its bits.
func dualDescent(p Problem, terms func(cost float64) (ridge, limit float64)) (w []float64, iterations int) {
	type variable struct{ sign, alpha, ridge, limit, curvature float64 }
	variables := make([]variable, p.X.Len())
	for i := range variables {
		v := &variables[i]
		v.sign = p.Signs[i]
		v.ridge, v.limit = terms(p.Costs[i])
		v.curvature = v.ridge
		for _, value := range vector.Row(p.X, i).Values {
			v.curvature += float64(value * value)
		}
	}

	w = make([]float64, p.X.Width())
	active := mlref.Range(len(variables))
	// A variable is set aside if it is at a bound, and pushed against it by a slope outside this range.
	floor, ceiling := math.Inf(-1), math.Inf(1)
	for iterations < p.MaxIter {
		lowest, highest := math.Inf(1), math.Inf(-1)
		p.Shuffler.Shuffle(active)
		position := 0
		active = sweep(active, func(i int) bool {
			vector.Prefetch(p.X, active, position)
			v, x := &variables[i], vector.Row(p.X, i)
			slope := v.sign*x.PlainDot(w) - 1 + float64(v.alpha*v.ridge)
			if v.alpha == 0 && slope > 0 || v.alpha == v.limit && slope < 0 {
				if slope > ceiling || slope < floor {
					return false
				}
				slope = 0
			}
			position++
			// Go's min and max take care over NaN, at a cost that shows here.
			if slope < lowest {
				lowest = slope
			}
			if slope > highest {
				highest = slope
			}
			if math.Abs(slope) > negligible {
				before := v.alpha
				if v.alpha -= slope / v.curvature; v.alpha < 0 {
					v.alpha = 0
				} else if v.alpha > v.limit {
					v.alpha = v.limit
				}
				x.PlainAddTo(w, (v.alpha-before)*v.sign)
			}
			return true
		})
		iterations++

		floor, ceiling = math.Inf(-1), math.Inf(1)
		if highest-lowest <= p.Tol {
			if len(active) == len(variables) {
				break
			}
			active = active[:len(variables)]
			continue
		}
		if lowest < 0 {
			floor = lowest
		}
		if highest > 0 {
			ceiling = highest
		}
	}
	return w, iterations
}
