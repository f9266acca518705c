package leastsq

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

const (
	valuesPerPart = 1 << 17 // Fewer values are not worth waking another core for.
	mostParts     = 8       // This keeps most machines busy, and each part needs a sum of its own.
)

// Parts says into how many runs of rows to cut a pass over x. It depends on
// the matrix alone, so sums over the parts do not depend on the cores.
func Parts(x *mlref.Matrix) int {
	stored := x.Len() * x.Width()
	if s := x.Sparse(); s != nil {
		stored = len(s.Values)
	}
	return max(1, min(mostParts, stored/max(valuesPerPart, 4*x.Width())))
}

// EachPart calls work on each of that many equal runs of rows, in parallel.
func EachPart(parts, rows int, work func(part, from, to int)) {
	if parts == 1 {
		work(0, 0, rows)
		return
	}
	parallel.For(parts, func(part int) { work(part, part*rows/parts, (part+1)*rows/parts) })
}

// Product returns xw + offset.
func Product(x *mlref.Matrix, w []float64, offset float64) []float64 {
	product := make([]float64, x.Len())
	EachPart(Parts(x), x.Len(), func(_, from, to int) { RowProducts(product[from:to], x, from, w, offset) })
	return product
}

// SumRows returns xᵀv, the sum of the rows with weights v.
func SumRows(x *mlref.Matrix, v []float64) []float64 {
	sums := make([][]float64, Parts(x))
	EachPart(len(sums), x.Len(), func(part, from, to int) {
		sums[part] = make([]float64, x.Width())
		AddRows(sums[part], x, from, v[from:to])
	})
	for _, sum := range sums[1:] {
		kernel.Axpy(1, sum, sums[0])
	}
	return sums[0]
}

// RowProducts is [Product] for len(dst) rows, starting at from.
func RowProducts(dst []float64, x *mlref.Matrix, from int, w []float64, offset float64) {
	if s := x.Sparse(); s != nil {
		for i := range dst {
			columns, values := s.Row(from + i)
			dst[i] = SparseDot(columns, values, w) + offset
		}
		return
	}
	kernel.MatVec(dst, x.Data()[from*len(w):][:len(dst)*len(w)], w)
	if offset != 0 {
		for i := range dst {
			dst[i] += offset
		}
	}
}

// AddRows adds to dst the [SumRows] of len(v) rows, starting at from.
func AddRows(dst []float64, x *mlref.Matrix, from int, v []float64) {
	if s := x.Sparse(); s != nil {
		for i, weight := range v {
			columns, values := s.Row(from + i)
			SparseAxpy(weight, columns, values, dst)
		}
		return
	}
	kernel.AddMatTVec(dst, x.Data()[from*len(dst):][:len(v)*len(dst)], v)
}

// SparseDot returns the inner product of a sparse vector and a dense one.
func SparseDot(places []int32, values, dense []float64) float64 {
	var a, b, c, d float64
	k, values := 0, values[:len(places)]
	for ; k < len(places)-3; k += 4 {
		a += values[k] * dense[places[k]]
		b += values[k+1] * dense[places[k+1]]
		c += values[k+2] * dense[places[k+2]]
		d += values[k+3] * dense[places[k+3]]
	}
	for ; k < len(places); k++ {
		a += values[k] * dense[places[k]]
	}
	return (a + b) + (c + d)
}

// SparseAxpy adds alpha times a sparse vector to a dense one.
func SparseAxpy(alpha float64, places []int32, values, dense []float64) {
	values = values[:len(places)]
	for k, j := range places {
		dense[j] += alpha * values[k]
	}
}
