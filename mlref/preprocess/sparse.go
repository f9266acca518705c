package preprocess

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// takeSparseColumns returns the given ascending columns of a sparse matrix.
func takeSparseColumns(x *mlref.Matrix, columns []int) *mlref.Matrix {
	place := slices.Repeat([]int32{-1}, x.Width())
	for to, from := range columns {
		place[from] = int32(to)
	}
	taken := &mlref.Sparse{Starts: make([]int, x.Len()+1)}
	for i := range x.Len() {
		stored, values := x.Sparse().Row(i)
		for k, j := range stored {
			if place[j] >= 0 {
				taken.Columns, taken.Values = append(taken.Columns, place[j]), append(taken.Values, values[k])
			}
		}
		taken.Starts[i+1] = len(taken.Values)
	}
	return mlref.NewSparse(len(columns), taken)
}

// withValues returns a sparse matrix with other values in the same places.
func withValues(x *mlref.Matrix, values []float64) *mlref.Matrix {
	places := x.Sparse()
	return mlref.NewSparse(x.Width(), &mlref.Sparse{Starts: places.Starts, Columns: places.Columns, Values: values})
}
