package linalg

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// LegVander returns the Legendre polynomials of degrees 0 to degree at each x,
// a row for each, as numpy.polynomial.legendre.legvander does. On [-1, 1] they
// are a far better conditioned basis than powers. They follow Bonnet's
// recursion, k·Pₖ = (2k−1)·x·Pₖ₋₁ − (k−1)·Pₖ₋₂.
func LegVander(x []float64, degree int) *mlref.Matrix {
	if degree < 0 {
		check.Refuse("linalg.LegVander", "a basis of degree %d", degree)
	}
	basis := mlref.NewMatrix(len(x), degree+1, nil)
	for i, v := range x {
		p := basis.Row(i)
		p[0] = 1 + 0*v // A NaN stays NaN.
		if degree > 0 {
			p[1] = v
		}
		for k := 2; k <= degree; k++ {
			p[k] = (float64(p[k-1]*v*float64(2*k-1)) - float64(p[k-2]*float64(k-1))) / float64(k)
		}
	}
	return basis
}
