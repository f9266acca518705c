package leastsq

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

var errSVD = errors.New("the singular value decomposition failed: scale the features")

// An SVD is the thin decomposition U·diag(Values)·Vᵀ.
type SVD struct {
	U, V   *mlref.Matrix
	Values []float64
}

// Decompose returns the singular value decomposition of a, with the signs that
// NumPy and SciPy give a small matrix.
func Decompose(a *mlref.Matrix) (*SVD, error) {
	k := min(a.Dims())
	// Their LAPACK routine, gesdd, begins with a QR factorisation only from this
	// shape on. gonum's does so for squarer shapes too, which changes the signs.
	if max(a.Dims()) < k*11/6 {
		return decomposeDirectly(a)
	}
	svd, err := factorise(a, mat.SVDThin)
	if err != nil {
		return nil, err
	}
	u, v := mlref.NewMatrix(a.Len(), k, nil), mlref.NewMatrix(a.Width(), k, nil)
	svd.UTo(mat.NewDense(a.Len(), k, u.Data()))
	svd.VTo(mat.NewDense(a.Width(), k, v.Data()))
	return &SVD{u, v, svd.Values(nil)}, nil
}

func decomposeDirectly(a *mlref.Matrix) (*SVD, error) {
	if !Finite(a.Data()) {
		return nil, errSVD
	}
	var impl gonum.Implementation
	m, n := a.Dims()
	k, vt, work := min(m, n), slices.Clone(a.Data()), make([]float64, 32*(m+n))
	values, beside, tauQ, tauP := make([]float64, k), make([]float64, k), make([]float64, k), make([]float64, k)
	impl.Dgebrd(m, n, vt, n, values, beside, tauQ, tauP, work, len(work))
	u := slices.Clone(vt)
	impl.Dorgbr(lapack.GenerateQ, m, k, n, u, n, tauQ, work, len(work))
	impl.Dorgbr(lapack.GeneratePT, k, n, m, vt, n, tauP, work, len(work))
	side := blas.Upper
	if m < n {
		side = blas.Lower
	}
	if !impl.Dbdsqr(side, k, n, m, 0, values, beside, vt, n, u, n, nil, 1, work) {
		return nil, errSVD
	}
	svd := &SVD{mlref.NewMatrix(m, k, nil), mlref.NewMatrix(n, k, nil), values}
	mat.NewDense(m, k, svd.U.Data()).Copy(mat.NewDense(m, n, u))
	mat.NewDense(n, k, svd.V.Data()).Copy(mat.NewDense(m, n, vt).T())
	return svd, nil
}

func factorise(a *mlref.Matrix, kind mat.SVDKind) (*mat.SVD, error) {
	var svd mat.SVD
	if !Finite(a.Data()) || !svd.Factorize(mat.NewDense(a.Len(), a.Width(), a.Data()), kind) {
		return nil, errSVD
	}
	return &svd, nil
}

// Finite reports whether no value is infinite or NaN.
func Finite(values []float64) bool {
	if kernel.Dot(values, values) <= math.MaxFloat64 {
		return true
	}
	for _, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}
