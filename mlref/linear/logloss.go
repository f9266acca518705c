package linear

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// So many rows stay in the cache between being scored and being summed into the gradient.
const blockRows = 256

// logLoss is the objective that [LBFGS] minimises for a [Logistic]. Its parameters are each score's
// coefficients, then the intercepts.
type logLoss struct {
	x              *mlref.Matrix
	codes          []int
	weights        []float64
	total, penalty float64 // the sum of the weights, and the factor of ‖w‖²/2
	scores         int
	intercept      bool

	parameters []float64
	parts      []lossPart
	sumPart    func(part, from, to int) // l.sum, bound once to keep evaluate from allocating
}

// A lossPart is one goroutine's sums and scratch space.
type lossPart struct {
	loss       float64
	gradient   []float64
	z          []float64 // a block's scores, one class after another
	exps, logs [blockRows]float64
}

func newLogLoss(x *mlref.Matrix, y labels, weights []float64, total, penalty float64, intercept bool) *logLoss {
	l := &logLoss{
		x: x, codes: y.codes, weights: weights, total: total, penalty: penalty,
		scores: y.scores(), intercept: intercept,
	}
	l.parts, l.sumPart = make([]lossPart, leastsq.Parts(x)), l.sum
	for i := range l.parts {
		l.parts[i].gradient, l.parts[i].z = make([]float64, l.dim()), make([]float64, l.scores*blockRows)
	}
	return l
}

func (l *logLoss) dim() int { return l.scores * (l.x.Width() + 1) }

func (l *logLoss) split(parameters []float64) (coef, intercept []float64) {
	n := len(parameters) - l.scores
	return parameters[:n:n], parameters[n:]
}

func (l *logLoss) evaluate(parameters, gradient []float64) float64 {
	l.parameters = parameters
	leastsq.EachPart(len(l.parts), l.x.Len(), l.sumPart)
	loss := 0.0
	clear(gradient)
	for i := range l.parts {
		loss += l.parts[i].loss
		kernel.Axpy(1/l.total, l.parts[i].gradient, gradient)
	}
	coef, _ := l.split(parameters)
	kernel.Axpy(l.penalty, coef, gradient[:len(coef)])
	return loss/l.total + l.penalty/2*kernel.Dot(coef, coef)
}

func (l *logLoss) sum(part, from, to int) {
	p, width := &l.parts[part], l.x.Width()
	p.loss = 0
	clear(p.gradient)
	coef, intercept := l.split(l.parameters)
	coefSlope, interceptSlope := l.split(p.gradient)
	for ; from < to; from += blockRows {
		n := min(blockRows, to-from)
		z, codes, weights := p.z[:l.scores*n], l.codes[from:][:n], l.weights[from:][:n]
		for k := range l.scores {
			leastsq.RowProducts(z[k*n:][:n], l.x, from, coef[k*width:][:width], intercept[k])
		}
		if l.scores == 1 {
			p.loss += p.binomial(z, codes, weights)
		} else {
			p.loss += p.multinomial(z, codes, weights)
		}
		for k := range l.scores {
			leastsq.AddRows(coefSlope[k*width:][:width], l.x, from, z[k*n:][:n])
			if l.intercept {
				interceptSlope[k] += stats.Sum(z[k*n:][:n])
			}
		}
	}
}

// binomial returns a block's loss, and replaces each score with the loss's
// derivative by it. With m the score against the true class, the loss is
// max(m, 0) + log(1 + e^−|m|), which cannot overflow.
func (p *lossPart) binomial(z []float64, codes []int, weights []float64) float64 {
	exps, logs := p.exps[:len(z)], p.logs[:len(z)]
	for i, score := range z {
		exps[i] = -math.Abs(score)
	}
	kernel.Exp(exps, exps)
	kernel.Log1p(logs, exps)
	for i, score := range z {
		sign := float64(1 - 2*codes[i])
		// A branch on the sign of m would often be mispredicted, so a table makes the choice.
		m, wrong := sign*score, 0
		if m > 0 {
			wrong = 1
		}
		logs[i] += [2]float64{0, m}[wrong]
		z[i] = sign * weights[i] * [2]float64{exps[i], 1}[wrong] / (1 + exps[i])
	}
	return kernel.Dot(logs, weights)
}

// multinomial is binomial for the loss log Σₖ e^zₖ − z of the true class.
func (p *lossPart) multinomial(z []float64, codes []int, weights []float64) float64 {
	n := len(codes)
	highest, sums := p.logs[:n], p.exps[:n]
	copy(highest, z)
	for k := n; k < len(z); k += n {
		for i, score := range z[k:][:n] {
			highest[i] = max(highest[i], score)
		}
	}
	for k := 0; k < len(z); k += n {
		kernel.Axpy(-1, highest, z[k:][:n])
	}
	loss := 0.0
	for i, code := range codes {
		loss -= weights[i] * z[code*n+i]
	}

	kernel.Exp(z, z)
	clear(sums)
	for k := 0; k < len(z); k += n {
		kernel.Axpy(1, z[k:][:n], sums)
	}
	kernel.Log(p.logs[:n], sums)
	for i, sum := range sums {
		sums[i] = weights[i] / sum
	}
	for k := 0; k < len(z); k += n {
		class := z[k:][:n]
		for i, share := range sums {
			class[i] *= share
		}
	}
	for i, code := range codes {
		z[code*n+i] -= weights[i]
	}
	return loss + kernel.Dot(p.logs[:n], weights)
}
