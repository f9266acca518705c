package linalg

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
)

// MatVec returns a @ v, for a dense or sparse matrix.
func MatVec(a *mlref.Matrix, v []float64) []float64 {
	if a.Width() != len(v) {
		check.Refuse("linalg.MatVec", "a matrix of %d columns times a vector of length %d", a.Width(), len(v))
	}
	return leastsq.Product(a, v, 0)
}
