package leastsq

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// Gram returns AᵀA.
func (p *Problem) Gram() *mlref.Matrix {
	if p.X.Sparse() != nil {
		return GramOf(p.X, p.Row)
	}
	return kernel.CenteredGram(p.X, p.Means, p.Roots)
}

// GramOf returns the Gram matrix of rows derived from those of x, holding only
// a block of them at a time.
func GramOf(x *mlref.Matrix, read func(row []float64, i int)) *mlref.Matrix {
	// Each part holds a cols × cols sum and a block of rows, so there are few parts.
	const mostSums, blockRows = 4, 1024
	rows, cols := x.Dims()
	sums := make([]*mlref.Matrix, max(1, min(Parts(x), mostSums, rows/cols)))
	EachPart(len(sums), rows, func(part, from, to int) {
		sums[part] = mlref.NewMatrix(cols, cols, nil)
		buffer := make([]float64, min(to-from, max(blockRows, cols))*cols)
		for from < to {
			n := min(to-from, len(buffer)/cols)
			block := mlref.NewMatrix(n, cols, buffer[:n*cols])
			for i := range n {
				read(block.Row(i), from+i)
			}
			kernel.Axpy(1, kernel.Gram(block).Data(), sums[part].Data())
			from += n
		}
	})
	for _, sum := range sums[1:] {
		kernel.Axpy(1, sum.Data(), sums[0].Data())
	}
	return sums[0]
}

// Cholesky returns the upper triangle R for which RᵀR = gram + shift·I, or nil
// if that is not positive definite.
func Cholesky(gram *mlref.Matrix, shift float64) *mlref.Matrix {
	n := gram.Len()
	r := mlref.NewMatrix(n, n, nil)
	for i := range n {
		copy(r.Row(i)[i:], gram.Row(i)[i:])
		r.Row(i)[i] += shift
	}
	_, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: r.Data()})
	if !ok || !Finite(r.Data()) {
		return nil
	}
	return r
}

// InverseCholesky returns the upper triangle R⁻¹ for which RᵀR = gram, or nil
// if that is not positive definite.
func InverseCholesky(gram *mlref.Matrix) *mlref.Matrix {
	r := Cholesky(gram, 0)
	if r != nil {
		lapack64.Trtri(upperTriangle(r))
	}
	return r
}

func upperTriangle(r *mlref.Matrix) blas64.Triangular {
	return blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: r.Len(), Stride: r.Len(), Data: r.Data()}
}

// SolveCholesky overwrites b with the w for which RᵀRw = b, and returns it.
func SolveCholesky(r *mlref.Matrix, b []float64) []float64 {
	return solveTriangle(blas.NoTrans, r, solveTriangle(blas.Trans, r, b))
}

func solveTriangle(transpose blas.Transpose, r *mlref.Matrix, b []float64) []float64 {
	blas64.Trsv(transpose, upperTriangle(r), blas64.Vector{N: len(b), Inc: 1, Data: b})
	return b
}
