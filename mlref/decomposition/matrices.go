package decomposition

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func centered(x *mlref.Matrix, mean []float64) *mlref.Matrix {
	data, width := make([]float64, x.Len()*x.Width()), x.Width()
	leastsq.EachPart(leastsq.Parts(x), x.Len(), func(_, from, to int) {
		for i := from; i < to; i++ {
			floats.SubTo(data[i*width:][:width], x.Row(i), mean)
		}
	})
	return mlref.NewMatrix(x.Len(), width, data)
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
