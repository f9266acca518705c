package liblinear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// liblinear's limits on the work of [L1Logistic].
const (
	maxSweeps   = 1000 // over one quadratic model
	maxIdle     = 10   // Newton steps in a row that move no weight
	longestMove = 10   // of one weight in one sweep
)

// L1Logistic solves for the penalty ‖w‖₁ and the loss log(1 + e⁻ᵐ), by the
// method of Yuan, Ho and Lin, "An improved GLMNET for L1-regularized logistic
// regression" (2012). Each Newton step minimises a quadratic model of the loss
// by coordinate descent, and then searches the line to that minimum.
func L1Logistic(p Problem) (w []float64, iterations int) {
	rows, width := p.X.Dims()
	g := &glmnet{
		Problem: p, columns: vector.Transpose(p.X), loss: newTotalLoss(rows),
		w: make([]float64, width), slopes: make([]float64, width), curvatures: make([]float64, width),
		scores: make([]float64, rows), buffer: make([]float64, rows),
	}
	g.bent = g.columns.Take(mlref.Range(width))
	g.loss.evaluate(p, logistic, g.scores)
	order, margin := mlref.Range(width), math.Inf(1)
	var goal, modelGoal float64
	for idle := 0; iterations < p.MaxIter && idle < maxIdle; iterations++ {
		active, met := g.model(order, margin)
		if iterations == 0 {
			goal, modelGoal = p.primalTol()*met.total, met.total
		}
		if met.total <= goal {
			break
		}
		target, shifts, sweeps := g.descend(active, modelGoal)
		if idle++; !slices.Equal(target, g.w) {
			idle = 0
		}
		g.search(target, shifts)
		if sweeps == 1 { // the goal was too easy
			modelGoal /= 4
		}
		margin = met.largest / float64(rows)
	}
	return g.w, iterations
}

type glmnet struct {
	Problem
	columns *mlref.Matrix
	bent    *mlref.Matrix // the columns times each sample's curvature
	loss    *totalLoss

	w, slopes, curvatures []float64 // by feature
	scores, buffer        []float64 // by sample
}

// model finds the slope and curvature of the loss along each feature, and returns those that have not settled.
func (g *glmnet) model(order []int, margin float64) (active []int, met violations) {
	active = sweep(order, func(j int) bool {
		column := vector.Row(g.columns, j)
		g.slopes[j] = column.Dot(g.loss.slopes)
		if settled(g.w[j], g.slopes[j], margin) {
			return false
		}
		bent := vector.Row(g.bent, j).Values
		column.Times(g.loss.curvatures, bent)
		g.curvatures[j] = negligible + kernel.Dot(bent, column.Values)
		met.add(violation(g.w[j], g.slopes[j]))
		return true
	})
	return active, met
}

// descend returns the weights that minimise the model, and how far they shift each sample's score.
func (g *glmnet) descend(features []int, goal float64) (target, shifts []float64, sweeps int) {
	target, shifts = slices.Clone(g.w), make([]float64, len(g.scores))
	active, margin := features, math.Inf(1)
	for sweeps < maxSweeps {
		var met violations
		g.Shuffler.Shuffle(active)
		active = sweep(active, func(j int) bool {
			slope := g.slopes[j] + (target[j]-g.w[j])*negligible + vector.Row(g.bent, j).Dot(shifts)
			if settled(target[j], slope, margin) {
				return false
			}
			if move := newtonStep(target[j], slope, g.curvatures[j]); math.Abs(move) >= negligible {
				met.add(violation(target[j], slope))
				move = min(max(move, -longestMove), longestMove)
				target[j] += move
				vector.Row(g.columns, j).AddTo(shifts, move)
			}
			return true
		})
		sweeps++
		margin = met.largest / float64(len(shifts))
		if met.total <= goal {
			if len(active) == len(features) {
				break
			}
			active, margin = features, math.Inf(1)
		}
	}
	return target, shifts, sweeps
}

// search moves the weights to the target, or as near to it as gains enough.
func (g *glmnet) search(target, shifts []float64) {
	penalty, before := floats.Norm(g.w, 1), g.loss.value
	predicted := kernel.Dot(g.loss.slopes, shifts) + floats.Norm(target, 1) - penalty
	for range maxHalvings {
		g.loss.evaluate(g.Problem, logistic, floats.AddTo(g.buffer, g.scores, shifts))
		if g.loss.value-before+floats.Norm(target, 1)-penalty <= sufficientShare*predicted {
			g.w, g.scores, g.buffer = target, g.buffer, g.scores
			return
		}
		floats.Add(target, g.w)
		floats.Scale(0.5, target)
		floats.Scale(0.5, shifts)
		predicted /= 2
	}
	g.loss.evaluate(g.Problem, logistic, g.scores)
}
