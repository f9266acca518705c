package decomposition

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func centered(x *mlref.Matrix, mean []float64) *mlref.Matrix {
	x = mlref.NewMatrix(x.Len(), x.Width(), slices.Clone(x.Data()))
	for i := range x.Len() {
		kernel.Axpy(-1, mean, x.Row(i))
	}
	return x
}

// sumOfSquares returns Σ(x − mean)² over all rows and columns.
func sumOfSquares(x *mlref.Matrix, mean []float64) (sum float64) {
	sparse := x.Sparse()
	if sparse == nil {
		row := make([]float64, len(mean))
		for i := range x.Len() {
			floats.SubTo(row, x.Row(i), mean)
			sum += kernel.Dot(row, row)
		}
		return sum
	}
	zeros := slices.Repeat([]float64{float64(x.Len())}, x.Width())
	for k, j := range sparse.Columns {
		sum += (sparse.Values[k] - mean[j]) * (sparse.Values[k] - mean[j])
		zeros[j]--
	}
	for j, count := range zeros {
		sum += count * mean[j] * mean[j]
	}
	return sum
}

// project returns x·axesᵀ, without making a sparse x dense.
func project(x, axes *mlref.Matrix) *mlref.Matrix {
	sparse := x.Sparse()
	if sparse == nil {
		return kernel.MulT(x, axes)
	}
	const rowsPerTask = 512 // Fewer rows are not worth waking another core for.
	byFeature, z := vector.Transpose(axes), mlref.NewMatrix(x.Len(), axes.Len(), nil)
	parallel.Blocks(x.Len(), rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			columns, values := sparse.Row(i)
			for k, j := range columns {
				kernel.Axpy(values[k], byFeature.Row(int(j)), z.Row(i))
			}
		}
	})
	return z
}

// leading returns the first k axes, each signed so that its largest entry is positive.
func leading(axes *mlref.Matrix, k int) *mlref.Matrix {
	axes = axes.Take(mlref.Range(k))
	for i := range k {
		if axis := axes.Row(i); axis[stats.ArgMax(mlref.Map(axis, math.Abs))] < 0 {
			floats.Scale(-1, axis)
		}
	}
	return axes
}
