package stats

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// ColumnSums is x.sum(axis=0) of a row-major array. NumPy adds such an array
// row after row, and pairwise only if it has a single column.
func ColumnSums(x *mlref.Matrix) []float64 {
	sums := make([]float64, x.Width())
	switch sparse := x.Sparse(); {
	case sparse != nil:
		for k, j := range sparse.Columns {
			sums[j] += sparse.Values[k]
		}
	case len(sums) == 1:
		sums[0] = Sum(x.Data())
	default:
		for i := range x.Len() {
			kernel.Axpy(1, x.Row(i), sums)
		}
	}
	return sums
}

// ColumnMeans is x.mean(axis=0), in the order of [ColumnSums].
func ColumnMeans(x *mlref.Matrix) []float64 {
	return mlref.Map(ColumnSums(x), func(sum float64) float64 { return sum / float64(x.Len()) })
}

// ColumnVars is x.var(axis=0, ddof=ddof), in the order of [ColumnSums].
func ColumnVars(x *mlref.Matrix, ddof int) []float64 {
	if x.Width() == 1 {
		return []float64{Var(x.Data(), ddof)}
	}
	means := ColumnMeans(x)
	squares := make([]float64, len(means))
	for i := range x.Len() {
		for j, v := range x.Row(i) {
			squares[j] += float64((v - means[j]) * (v - means[j]))
		}
	}
	return mlref.Map(squares, func(sum float64) float64 { return perDegree(sum, x.Len()-ddof) })
}

// ColumnStds returns the square roots of [ColumnVars].
func ColumnStds(x *mlref.Matrix, ddof int) []float64 {
	return mlref.Map(ColumnVars(x, ddof), math.Sqrt)
}
