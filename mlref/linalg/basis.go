package linalg

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// LegVander returns the Legendre polynomials of degrees 0 to degree at each x,
// a row for each, as numpy.polynomial.legendre.legvander does. On [-1, 1] they
// are a far better conditioned basis than powers. They follow Bonnet's
// recursion, k·Pₖ = (2k−1)·x·Pₖ₋₁ − (k−1)·Pₖ₋₂.
func LegVander(x []float64, degree int) *mlref.Matrix {
	if degree < 0 {
		check.Refuse("linalg.LegVander", "a basis of degree %d", degree)
	}
	width := degree + 1
	basis := make([]float64, len(x)*width)
	const together = 64 // rows whose divisions overlap, instead of waiting for each other
	parallel.Blocks(len(x), 256*together, func(from, to int) {
		for ; from < to; from += together {
			end := min(from+together, to)
			legendre(basis[from*width:end*width], x[from:end], width)
		}
	})
	return mlref.NewMatrix(len(x), width, basis)
}

func legendre(basis, x []float64, width int) {
	for i, v := range x {
		basis[i*width] = 1 + 0*v // NaN stays NaN
		if width > 1 {
			basis[i*width+1] = v
		}
	}
	for k := 2; k < width; k++ {
		degree, at := float64(k), k
		for _, v := range x {
			p := basis[at-2 : at+1]
			p[2] = (float64(p[1]*v*(2*degree-1)) - float64(p[0]*(degree-1))) / degree
			at += width
		}
	}
}
