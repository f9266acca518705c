package mlref_test

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref"
)

func TestGonumWorksOnAMatrix(t *testing.T) {
	dense := mlref.FromRows([]float64{1, 0, 2}, []float64{0, 3, 4})
	for _, m := range []*mlref.Matrix{dense, dense.Compressed()} {
		var product mat.Dense
		product.Mul(m, m.T())
		if want := mlref.FromRows([]float64{5, 8}, []float64{8, 25}); !mat.Equal(mlref.FromMat(&product), want) {
			t.Errorf("m times its transpose is %v", mat.Formatted(&product))
		}
		if got := mlref.FromMat(m.T()); !mat.Equal(got, mlref.FromColumns(m.Row(0), m.Row(1))) {
			t.Errorf("the transpose is %v", mat.Formatted(got))
		}
	}
}

func TestMisuseOfAMatrixPanics(t *testing.T) {
	roomy := mlref.NewMatrix(2, 2, make([]float64, 4, 8))
	sparse := func(starts []int, columns ...int32) {
		mlref.NewSparse(3, &mlref.Sparse{Starts: starts, Columns: columns, Values: make([]float64, len(columns))})
	}
	for _, c := range []struct {
		want   string
		misuse func()
	}{
		{"no row 2 among 2", func() { roomy.Row(2) }},
		{"no row 3 among 2", func() { roomy.Take([]int{0, 3}) }},
		{"no row -1 among 2", func() { roomy.Compressed().Take([]int{-1}) }},
		{"no column 2 among 2", func() { roomy.At(0, 2) }},
		{"columns of row 1 must ascend", func() { sparse([]int{0, 1, 3}, 2, 1, 0) }},
		{"columns of row 0 must ascend", func() { sparse([]int{0, 2}, 1, 1) }},
		{"within 0 to 2", func() { sparse([]int{0, 1}, 3) }},
		{"disagree", func() { sparse([]int{0, 2, 1}, 0) }},
	} {
		t.Run(c.want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("panicked with %s", got)
				}
			}()
			c.misuse()
		})
	}
}
