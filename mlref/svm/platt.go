package svm

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A sigmoid turns a pair's score into the probability of its first class,
// 1/(1 + e^(a·score + b)) (Platt, "Probabilistic outputs for support vector machines", 1999).
type sigmoid struct{ a, b float64 }

func (s sigmoid) at(score float64) float64 { return 1 / (1 + math.Exp(s.a*score+s.b)) }

// crossEntropy is the loss that fitSigmoid minimises, in a form that cannot overflow.
func (s sigmoid) crossEntropy(scores, targets []float64) (sum float64) {
	for i, score := range scores {
		z := s.a*score + s.b
		sum += targets[i]*z + max(-z, 0) + math.Log1p(math.Exp(-math.Abs(z)))
	}
	return sum
}

// fitSigmoid is Newton's method with a line search, as in Lin, Lin and Weng, "A
// note on Platt's probabilistic outputs for support vector machines" (2007).
// The first scores, so many of them, are of the first class.
func fitSigmoid(scores []float64, firsts int) sigmoid {
	const ( // as in the paper
		maxSteps        = 100
		flatSlope       = 1e-5
		ridge           = 1e-12 // keeps the Hessian invertible
		sufficientShare = 1e-4  // of the predicted gain, which a step must achieve
		shortestStep    = 1e-10
	)
	// The targets stop short of 1 and 0 by Laplace's rule of succession.
	first, second := float64(firsts), float64(len(scores)-firsts)
	targets := slices.Repeat([]float64{1 / (second + 2)}, len(scores))
	for i := range firsts {
		targets[i] = (first + 1) / (first + 2)
	}

	s := sigmoid{0, math.Log((second + 1) / (first + 1))}
	loss := s.crossEntropy(scores, targets)
	for range maxSteps {
		ga, gb, haa, hab, hbb := 0.0, 0.0, ridge, 0.0, ridge
		for i, score := range scores {
			p := s.at(score)
			slope, curvature := targets[i]-p, p*(1-p)
			ga, gb = ga+score*slope, gb+slope
			haa, hab, hbb = haa+score*score*curvature, hab+score*curvature, hbb+curvature
		}
		if max(math.Abs(ga), math.Abs(gb)) < flatSlope {
			break
		}
		determinant := haa*hbb - hab*hab
		da, db := (hab*gb-hbb*ga)/determinant, (hab*ga-haa*gb)/determinant
		for step := 1.0; ; step /= 2 {
			if step < shortestStep {
				return s
			}
			next := sigmoid{s.a + step*da, s.b + step*db}
			if nextLoss := next.crossEntropy(scores, targets); nextLoss < loss+sufficientShare*step*(ga*da+gb*db) {
				s, loss = next, nextLoss
				break
			}
		}
	}
	return s
}

// couple writes the probabilities p that best fit those of the pairs, which it
// is given as the matrix q of a quadratic form: they minimise pᵀqp and add up to
// 1. It is algorithm 2 of Wu, Lin and Weng, "Probability estimates for multi-class
// classification by pairwise coupling" (2004), with libsvm's rule for stopping.
func couple(p []float64, q *mlref.Matrix, qp []float64) {
	const minRounds, tolerance = 100, 0.005
	classes := float64(len(p))
	for k := range p {
		p[k] = 1 / classes
	}
	for range max(minRounds, len(p)) {
		kernel.MatVec(qp, q.Data(), p)
		if pqp := kernel.Dot(p, qp); max(slices.Max(qp)-pqp, pqp-slices.Min(qp)) < tolerance/classes {
			return
		}
		for k := range p {
			change := (kernel.Dot(p, qp) - qp[k]) / q.At(k, k)
			p[k] += change
			for j, v := range q.Row(k) {
				p[j], qp[j] = p[j]/(1+change), (qp[j]+change*v)/(1+change)
			}
		}
	}
}
