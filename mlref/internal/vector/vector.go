// Package vector lets a solver that works on one row or column at a time treat
// dense and sparse matrices alike.
package vector

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
)

// A Vector is a view of the values that a matrix stores for one row.
type Vector struct {
	Places []int32 // of the values; nil if the matrix is dense
	Values []float64
}

// Row returns row i of x.
func Row(x *mlref.Matrix, i int) Vector {
	if s := x.Sparse(); s != nil {
		places, values := s.Row(i)
		return Vector{places, values}
	}
	return Vector{Values: x.Row(i)}
}

// Place returns the position of the kth stored value.
func (v Vector) Place(k int) int {
	if v.Places == nil {
		return k
	}
	return int(v.Places[k])
}

// Dot returns the inner product of v and a dense vector.
func (v Vector) Dot(dense []float64) float64 {
	if len(v.Values) == len(dense) {
		return kernel.Dot(v.Values, dense)
	}
	return leastsq.SparseDot(v.Places, v.Values, dense)
}

// Squares returns the squared length of v.
func (v Vector) Squares() float64 { return kernel.Dot(v.Values, v.Values) }

// AddTo adds alpha·v to a dense vector.
func (v Vector) AddTo(dense []float64, alpha float64) {
	if len(v.Values) == len(dense) {
		kernel.Axpy(alpha, v.Values, dense)
		return
	}
	leastsq.SparseAxpy(alpha, v.Places, v.Values, dense)
}

// Times returns the elementwise product of v and a dense vector, stored in the buffer.
func (v Vector) Times(dense, buffer []float64) Vector {
	product := buffer[:len(v.Values)]
	if len(v.Values) == len(dense) {
		return Vector{v.Places, floats.MulTo(product, v.Values, dense)}
	}
	for k, place := range v.Places {
		product[k] = v.Values[k] * dense[place]
	}
	return Vector{v.Places, product}
}

// Transpose returns a copy of x whose rows are its columns.
func Transpose(x *mlref.Matrix) *mlref.Matrix {
	rows, width := x.Dims()
	s := x.Sparse()
	if s == nil {
		data := make([]float64, rows*width)
		for i := range rows {
			for j, v := range x.Row(i) {
				data[j*rows+i] = v
			}
		}
		return mlref.NewMatrix(width, rows, data)
	}
	stored := len(s.Values)
	t := &mlref.Sparse{Starts: make([]int, width+1), Columns: make([]int32, stored), Values: make([]float64, stored)}
	for _, j := range s.Columns {
		t.Starts[j+1]++
	}
	for j := range width {
		t.Starts[j+1] += t.Starts[j]
	}
	next := slices.Clone(t.Starts)
	for i := range rows {
		columns, values := s.Row(i)
		for k, j := range columns {
			t.Columns[next[j]], t.Values[next[j]] = int32(i), values[k]
			next[j]++
		}
	}
	return mlref.NewSparse(rows, t)
}

// Stored returns all the values that x stores, row after row.
func Stored(x *mlref.Matrix) []float64 {
	if s := x.Sparse(); s != nil {
		return s.Values
	}
	return x.Data()
}
