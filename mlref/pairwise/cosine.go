package pairwise

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
)

// CosineSimilarity returns a·b/(‖a‖‖b‖) for each row a of x and b of y, or 0
// where either is zero. Two sparse matrices are never made dense.
func CosineSimilarity(x, y *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("pairwise.CosineSimilarity", &err)
	if err := checkPair(x, y); err != nil {
		return nil, err
	}
	if x.Sparse() != nil && y.Sparse() != nil {
		return sparseCosines(x, y), nil
	}
	return kernel.MulT(space.Prepare(Cosine, x), space.Prepare(Cosine, y)), nil
}

func sparseCosines(x, y *mlref.Matrix) *mlref.Matrix {
	type entry struct {
		row   int
		value float64
	}
	byColumn, unit := make([][]entry, y.Width()), unitRows(y.Sparse())
	for j := range y.Len() {
		columns, values := unit.Row(j)
		for k, column := range columns {
			byColumn[column] = append(byColumn[column], entry{j, values[k]})
		}
	}

	cosines, unit := mlref.NewMatrix(x.Len(), y.Len(), nil), unitRows(x.Sparse())
	const rowsPerTask = 64 // Fewer are not worth waking another core for.
	parallel.Blocks(x.Len(), rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			sums := cosines.Row(i)
			columns, values := unit.Row(i)
			for k, column := range columns {
				for _, other := range byColumn[column] {
					sums[other.row] += values[k] * other.value
				}
			}
		}
	})
	return cosines
}

func unitRows(s *mlref.Sparse) *mlref.Sparse {
	unit := &mlref.Sparse{Starts: s.Starts, Columns: s.Columns, Values: slices.Clone(s.Values)}
	for i := range len(s.Starts) - 1 {
		_, values := unit.Row(i)
		space.Normalize(values, values)
	}
	return unit
}
