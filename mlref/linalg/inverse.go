package linalg

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// Solve returns the x for which a·x = b, as numpy.linalg.solve does. Like
// NumPy, it refuses only a matrix that is exactly singular.
func Solve(a *mlref.Matrix, b []float64) (_ []float64, err error) {
	defer check.Named("linalg.Solve", &err)
	lu, pivots, err := factorise(a)
	if err != nil {
		return nil, err
	}
	if len(b) != a.Len() {
		return nil, fmt.Errorf("%d equations but %d right-hand values", a.Len(), len(b))
	}
	x := mlref.FromColumns(b)
	lapack64.Getrs(blas.NoTrans, lu, x.RawMatrix(), pivots)
	return x.Data(), nil
}

// Inv returns the inverse of a, as numpy.linalg.inv does.
func Inv(a *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("linalg.Inv", &err)
	lu, pivots, err := factorise(a)
	if err != nil {
		return nil, err
	}
	inverse := mlref.NewMatrix(a.Len(), a.Len(), nil)
	for i := range a.Len() {
		inverse.Row(i)[i] = 1
	}
	lapack64.Getrs(blas.NoTrans, lu, inverse.RawMatrix(), pivots)
	return inverse, nil
}

// factorise returns the LU factorisation of a, with partial pivoting.
func factorise(a *mlref.Matrix) (lu blas64.General, pivots []int, err error) {
	if err := check.Samples(a); err != nil {
		return lu, nil, err
	}
	if a.Len() != a.Width() {
		return lu, nil, fmt.Errorf("the matrix is %d×%d, and not square", a.Len(), a.Width())
	}
	lu, pivots = mlref.FromMat(lastbits.Nudge(a)).RawMatrix(), make([]int, a.Len())
	if !lapack64.Getrf(lu, pivots) {
		return lu, nil, errors.New("the matrix is singular")
	}
	return lu, pivots, nil
}

// Pinv returns the Moore–Penrose pseudo-inverse of a, as numpy.linalg.pinv
// does: singular values up to 1e-15 of the largest count as zero.
func Pinv(a *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("linalg.Pinv", &err)
	if err := check.Samples(a); err != nil {
		return nil, err
	}
	svd, err := leastsq.Decompose(lastbits.Nudge(a).Dense())
	if err != nil {
		return nil, err
	}
	inverses := make([]float64, len(svd.Values))
	for k, value := range svd.Values {
		if value > 1e-15*svd.Values[0] {
			inverses[k] = 1 / value
		}
	}
	for j := range svd.V.Len() {
		floats.Mul(svd.V.Row(j), inverses)
	}
	return kernel.MulT(svd.V, svd.U), nil
}
