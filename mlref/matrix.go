package mlref

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Matrix holds samples as rows and features as columns. It is stored either
// densely, row by row, or sparsely; one type serves both, so that any
// transformer can feed any estimator. The zero value has no rows.
//
// A *Matrix is a [mat.Matrix], so gonum's algebra works on it, and [FromMat]
// brings a result back.
type Matrix struct {
	rows, cols int
	data       []float64
	sparse     *Sparse
}

// Copying fewer cells than this is not worth waking another core for.
const cellsPerTask = 1 << 17

// NewMatrix wraps data, laid out row by row, without copying it. Nil data
// gives zeros.
func NewMatrix(rows, cols int, data []float64) *Matrix {
	if data == nil {
		data = make([]float64, rows*cols)
	}
	if rows < 0 || cols < 0 || len(data) != rows*cols {
		panic(fmt.Sprintf("mlref.NewMatrix: %d values for a %d×%d matrix", len(data), rows, cols))
	}
	return &Matrix{rows: rows, cols: cols, data: data}
}

// FromRows copies rows of equal length into a matrix.
func FromRows(rows ...[]float64) *Matrix {
	return NewMatrix(len(rows), commonLength(rows), slices.Concat(rows...))
}

// FromColumns copies columns of equal length into a matrix, as
// numpy.column_stack does.
func FromColumns(columns ...[]float64) *Matrix {
	m := NewMatrix(commonLength(columns), len(columns), nil)
	for i := range m.rows {
		row := m.Row(i)
		for j, column := range columns {
			row[j] = column[i]
		}
	}
	return m
}

// FromMat copies one of gonum's matrices. FromMat(m.T()) is the transpose of m.
func FromMat(a mat.Matrix) *Matrix {
	rows, cols := a.Dims()
	m := NewMatrix(rows, cols, nil)
	if len(m.data) > 0 {
		mat.NewDense(rows, cols, m.data).Copy(a)
	}
	return m
}

func commonLength(vectors [][]float64) int {
	if len(vectors) == 0 {
		return 0
	}
	for _, v := range vectors {
		if len(v) != len(vectors[0]) {
			panic(fmt.Sprintf("mlref.Matrix: rows or columns of lengths %d and %d", len(vectors[0]), len(v)))
		}
	}
	return len(vectors[0])
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, cols int) { return m.rows, m.cols }

// Len returns the number of rows.
func (m *Matrix) Len() int { return m.rows }

// Width returns the number of columns.
func (m *Matrix) Width() int { return m.cols }

// At returns the element in row i and column j.
func (m *Matrix) At(i, j int) float64 {
	checkIndex("row", i, m.rows)
	checkIndex("column", j, m.cols)
	if m.sparse != nil {
		return m.sparse.at(i, j)
	}
	return m.data[i*m.cols+j]
}

// T returns the transpose as a view, for gonum.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// RawMatrix lets gonum read [Matrix.Data] directly.
func (m *Matrix) RawMatrix() blas64.General {
	return blas64.General{Rows: m.rows, Cols: m.cols, Stride: m.cols, Data: m.Data()}
}

// Row returns row i: a view of a dense matrix, a copy from a sparse one.
func (m *Matrix) Row(i int) []float64 {
	checkIndex("row", i, m.rows)
	if m.sparse != nil {
		return m.sparse.expand(i, make([]float64, m.cols))
	}
	end := (i + 1) * m.cols
	return m.data[end-m.cols : end : end]
}

// Col returns a copy of column j.
func (m *Matrix) Col(j int) []float64 {
	column := make([]float64, m.rows)
	for i := range column {
		column[i] = m.At(i, j)
	}
	return column
}

// Data returns the elements row by row: a view of a dense matrix, a copy from
// a sparse one.
func (m *Matrix) Data() []float64 { return m.Dense().data }

// Take returns a copy of the given rows, in that order.
func (m *Matrix) Take(rows []int) *Matrix {
	for _, i := range rows {
		checkIndex("row", i, m.rows)
	}
	if m.sparse != nil {
		return &Matrix{rows: len(rows), cols: m.cols, sparse: m.sparse.take(rows)}
	}
	taken := NewMatrix(len(rows), m.cols, nil)
	parallel.Blocks(len(rows), 1+cellsPerTask/max(m.cols, 1), func(first, end int) {
		for to := first; to < end; to++ {
			copy(taken.Row(to), m.Row(rows[to]))
		}
	})
	return taken
}

// Beside joins matrices of equal height from left to right, as numpy.hstack
// does. The result is sparse if any part is.
func Beside(parts ...*Matrix) *Matrix {
	if len(parts) == 0 {
		return &Matrix{}
	}
	rows, cols, sparse := parts[0].rows, 0, false
	for _, part := range parts {
		if part.rows != rows {
			panic(fmt.Sprintf("mlref.Beside: matrices of %d and %d rows", rows, part.rows))
		}
		cols += part.cols
		sparse = sparse || part.sparse != nil
	}
	if sparse {
		return &Matrix{rows: rows, cols: cols, sparse: sparseBeside(parts)}
	}
	joined := NewMatrix(rows, cols, nil)
	parallel.Blocks(rows, 1+cellsPerTask/max(cols, 1), func(first, end int) {
		rest := joined.data[first*cols:]
		for i := first; i < end; i++ {
			for _, part := range parts {
				rest = rest[copy(rest, part.data[i*part.cols:][:part.cols]):]
			}
		}
	})
	return joined
}

func checkIndex(axis string, i, n int) {
	if uint(i) >= uint(n) {
		panic(indexError{axis, i, n})
	}
}

// An indexError formats itself only when printed, which keeps checkIndex small
// enough to be inlined.
type indexError struct {
	axis string
	i, n int
}

func (e indexError) Error() string {
	return fmt.Sprintf("mlref.Matrix: no %s %d among %d", e.axis, e.i, e.n)
}
