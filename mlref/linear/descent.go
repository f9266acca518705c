package linear

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
)

// A descentRule is the settings of a [descent] that do not change with the penalty.
type descentRule struct {
	tol      float64
	maxIter  int
	positive bool
}

func newDescentRule(s *settings, tol *float64, maxIter int, positive bool) descentRule {
	return descentRule{s.nonNegative("Tol", tol, 1e-4), s.count("MaxIter", maxIter, 1000), positive}
}

// A descent minimises ‖Y − Aw‖²/2 + l1·‖w‖₁ + l2·‖w‖²/2 one coefficient at a
// time. Each solve starts where the last one ended.
type descent struct {
	descentRule
	problem  *leastsq.Problem
	residual residual
	squares  []float64 // of each column's length
	w        []float64

	l1, l2 float64
	active []int     // the columns not yet shown to end at zero
	slopes []float64 // Aᵀr − l2·w, as of the last gap
	reach  float64   // what divides the slopes into a feasible dual point
}

func newDescent(p *leastsq.Problem, rule descentRule) *descent {
	d := &descent{descentRule: rule, problem: p, w: make([]float64, p.X.Width()), slopes: make([]float64, p.X.Width())}
	d.residual, d.squares = newResidual(p)
	return d
}

func (d *descent) fit(alpha, ratio float64) (*IterativeModel, error) {
	sweeps, converged := d.solve(alpha, ratio)
	model, err := newModel(d.problem, d.w)
	if err != nil {
		return nil, err
	}
	return &IterativeModel{Model: *model, Iterations: sweeps, Converged: converged}, nil
}

func (d *descent) solve(alpha, ratio float64) (sweeps int, converged bool) {
	n := d.problem.Total
	d.l1, d.l2 = alpha*ratio*n, alpha*(1-ratio)*n
	d.active = d.active[:0]
	for j, squares := range d.squares {
		if squares != 0 {
			d.active = append(d.active, j)
		}
	}
	for settled := true; ; sweeps++ {
		if settled || sweeps == d.maxIter {
			gap := d.gap()
			if gap <= d.tol*d.residual.start() {
				return sweeps, true
			}
			d.screen(gap)
		}
		if sweeps == d.maxIter {
			return sweeps, false
		}
		settled = d.sweep()
	}
}

// sweep moves each coefficient to its best value given the others, and reports
// whether they have all but stopped moving.
func (d *descent) sweep() (settled bool) {
	var longestMove, largest float64
	for _, j := range d.active {
		pull, best := d.residual.along(j)+d.w[j]*d.squares[j], 0.0
		if excess := math.Abs(pull) - d.l1; !(excess <= 0 || d.positive && pull < 0) {
			best = math.Copysign(excess, pull) / (d.squares[j] + d.l2)
		}
		longestMove, largest = max(longestMove, math.Abs(best-d.w[j])), max(largest, math.Abs(best))
		d.set(j, best)
	}
	return largest == 0 || longestMove/largest <= d.tol
}

func (d *descent) set(j int, value float64) {
	if value != d.w[j] {
		d.residual.move(j, value-d.w[j])
		d.w[j] = value
	}
}

// gap returns the duality gap, which bounds how far the objective is above its minimum.
func (d *descent) gap() float64 {
	lengths := 0.0
	d.reach = d.l1
	for j, w := range d.w {
		d.slopes[j] = d.residual.along(j)
		if d.l1 > 0 {
			d.slopes[j] -= d.l2 * w
		}
		if d.reach = max(d.reach, d.slopes[j]); !d.positive {
			d.reach = max(d.reach, -d.slopes[j])
		}
		lengths += math.Abs(w)
	}
	rr, ry := d.residual.products(d.w)
	ridge := d.l2 * kernel.Dot(d.w, d.w)
	switch {
	case d.l1 > 0:
		scale := d.l1 / d.reach
		return (1+scale*scale)*(rr+ridge)/2 + d.l1*lengths - scale*ry
	case d.l2 > 0:
		return rr + ridge/2 - ry + kernel.Dot(d.slopes, d.slopes)/(2*d.l2)
	}
	return kernel.Dot(d.slopes, d.slopes) // no penalty, so no dual: use the gradient
}

// screen drops the columns that the gap proves to be zero at the minimum
// (Fercoq, Gramfort and Salmon, 2015). This changes the path, not only its cost.
func (d *descent) screen(gap float64) {
	if d.l1 == 0 {
		return
	}
	radius := math.Sqrt(2*gap) / d.l1
	d.active = slices.DeleteFunc(d.active, func(j int) bool {
		idle := (1-math.Abs(d.slopes[j]/d.reach))/math.Sqrt(d.squares[j]+d.l2) > radius
		if idle {
			d.set(j, 0)
		}
		return idle
	})
}
