package preprocess

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A Norm measures the size of a row.
type Norm int

// The norms: the Euclidean length, the sum of the absolute values, and the largest of those.
const (
	L2 Norm = iota
	L1
	MaxNorm
)

func (n Norm) of(row []float64) float64 {
	switch n {
	case L1:
		return floats.Norm(row, 1)
	case MaxNorm:
		return floats.Norm(row, math.Inf(1))
	}
	return math.Sqrt(kernel.Dot(row, row))
}

// Normalizer divides each row by its norm. A row of zeros stays as it is.
type Normalizer struct {
	Norm Norm // 0 means L2
}

// Fit learns only the number of features.
func (n Normalizer) Fit(x *mlref.Matrix) (_ *RowModel, err error) {
	const name = "preprocess.Normalizer"
	defer check.Named(name, &err)
	if n.Norm < L2 || n.Norm > MaxNorm {
		return nil, fmt.Errorf("unknown Norm %d", n.Norm)
	}
	return fitRows(name, x, func(out, in []float64) {
		norm := divisor(n.Norm.of(in))
		for j, v := range in {
			out[j] = v / norm
		}
	})
}

// Binarizer gives 1 for a value above the threshold, and 0 for any other.
type Binarizer struct{ Threshold float64 }

// Fit learns only the number of features.
func (b Binarizer) Fit(x *mlref.Matrix) (_ *RowModel, err error) {
	const name = "preprocess.Binarizer"
	defer check.Named(name, &err)
	return fitRows(name, x, func(out, in []float64) {
		for j, v := range in {
			above := 0
			if v > b.Threshold {
				above = 1
			}
			out[j] = float64(above)
		}
	})
}

// A RowModel is a fitted [Normalizer] or [Binarizer], which changes each row on its own.
type RowModel struct {
	name   string // of the estimator, for errors
	width  int
	change func(out, in []float64)
}

func fitRows(name string, x *mlref.Matrix, change func(out, in []float64)) (*RowModel, error) {
	if err := check.Samples(x); err != nil {
		return nil, err
	}
	return &RowModel{name, x.Width(), change}, nil
}

// Transform changes the rows. Sparse samples stay sparse.
func (m *RowModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named(m.name, &err)
	if x == nil || x.Sparse() == nil {
		return rowMap{validate: check.Samples, fitted: m.width, width: m.width}.apply(x, m.change)
	}
	if err := check.Query(x, m.width); err != nil {
		return nil, err
	}
	zero := []float64{0}
	if m.change(zero, zero); zero[0] != 0 {
		return nil, errors.New("sparse samples must keep their zeros")
	}
	sparse := x.Sparse()
	values := make([]float64, len(sparse.Values))
	for i := range x.Len() {
		_, in := sparse.Row(i)
		m.change(values[sparse.Starts[i]:], in)
	}
	return withValues(x, values), nil
}
