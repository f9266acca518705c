package svm

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Kernel is an inner product of two samples, a and b, in some other space.
type Kernel int

// The kernels.
const (
	RBF        Kernel = iota // exp(−γ‖a−b‖²)
	Linear                   // a·b
	Polynomial               // (γ·a·b + Coef0)^Degree
	Sigmoid                  // tanh(γ·a·b + Coef0)
)

// A function is a kernel with its settings.
type function struct {
	kind         Kernel
	gamma, coef0 float64
	degree       int
}

func (f function) term() kernel.Term {
	if f.kind == RBF {
		return kernel.SquaredDifference
	}
	return kernel.Product
}

// finish turns sums of the term into values of the kernel.
func (f function) finish(sums []float64) {
	switch f.kind {
	case RBF:
		for k := range sums {
			sums[k] *= -f.gamma
		}
		kernel.Exp(sums, sums)
	case Polynomial:
		for k, sum := range sums {
			base, power := float64(f.gamma*sum)+f.coef0, 1.0
			for exponent := f.degree; exponent > 0; exponent, base = exponent>>1, base*base {
				if exponent&1 == 1 {
					power *= base
				}
			}
			sums[k] = power
		}
	case Sigmoid:
		for k, sum := range sums {
			sums[k] = math.Tanh(float64(f.gamma*sum) + f.coef0)
		}
	}
}

// expand returns so many scores for each sample, which combine makes from the
// kernel's values between that sample and each of the vectors.
func (f function) expand(x, vectors *mlref.Matrix, width int, combine func(scores, values []float64)) *mlref.Matrix {
	const together = 8 // samples that share each pass over the vectors
	x = x.Dense()
	scores, packed := mlref.NewMatrix(x.Len(), width, nil), kernel.Pack(vectors)
	parallel.Workers((x.Len()+together-1)/together, func() func(int) {
		values := mlref.NewMatrix(together, packed.Len(), nil)
		return func(block int) {
			from, to := block*together, min((block+1)*together, x.Len())
			packed.Pairs(f.term(), values.Data(), packed.Len(), x.Data()[from*x.Width():to*x.Width()])
			for i := range to - from {
				f.finish(values.Row(i))
				combine(scores.Row(from+i), values.Row(i)[:vectors.Len()])
			}
		}
	})
	return scores
}
