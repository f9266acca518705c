package mlref

import (
	"fmt"
	"slices"
)

// Sparse is compressed sparse row storage. Row i has the Values at positions
// Starts[i] up to Starts[i+1], in the ascending Columns at the same positions.
type Sparse struct {
	Starts  []int
	Columns []int32
	Values  []float64
}

// NewSparse wraps sparse storage as a matrix with the given number of columns.
// It panics unless the storage is as [Sparse] describes.
func NewSparse(cols int, s *Sparse) *Matrix {
	rows := len(s.Starts) - 1
	if rows < 0 || s.Starts[0] != 0 || !slices.IsSorted(s.Starts) ||
		s.Starts[rows] != len(s.Values) || len(s.Columns) != len(s.Values) {
		panic("mlref.NewSparse: the row starts, columns and values disagree")
	}
	for i := range rows {
		previous := int32(-1)
		for _, j := range s.Columns[s.Starts[i]:s.Starts[i+1]] {
			if j <= previous || int(j) >= cols {
				panic(fmt.Sprintf("mlref.NewSparse: the columns of row %d must ascend within 0 to %d", i, cols-1))
			}
			previous = j
		}
	}
	return &Matrix{rows: rows, cols: cols, sparse: s}
}

// Sparse returns the storage of a sparse matrix, and nil for a dense one.
func (m *Matrix) Sparse() *Sparse { return m.sparse }

// Dense returns m if it is dense, and a dense copy otherwise.
func (m *Matrix) Dense() *Matrix {
	if m.sparse == nil {
		return m
	}
	dense := NewMatrix(m.rows, m.cols, nil)
	for i := range m.rows {
		m.sparse.expand(i, dense.Row(i))
	}
	return dense
}

// Compressed returns m if it is sparse, and a sparse copy otherwise.
func (m *Matrix) Compressed() *Matrix {
	if m.sparse != nil {
		return m
	}
	return &Matrix{rows: m.rows, cols: m.cols, sparse: sparseBeside([]*Matrix{m})}
}

// Row returns views of the stored columns and values of row i.
func (s *Sparse) Row(i int) (columns []int32, values []float64) {
	from, to := s.Starts[i], s.Starts[i+1]
	return s.Columns[from:to], s.Values[from:to]
}

func (s *Sparse) at(i, j int) float64 {
	columns, values := s.Row(i)
	if k, found := slices.BinarySearch(columns, int32(j)); found {
		return values[k]
	}
	return 0
}

func (s *Sparse) expand(i int, zeros []float64) []float64 {
	columns, values := s.Row(i)
	for k, j := range columns {
		zeros[j] = values[k]
	}
	return zeros
}

func (s *Sparse) take(rows []int) *Sparse {
	starts := make([]int, len(rows)+1)
	for to, from := range rows {
		starts[to+1] = starts[to] + s.Starts[from+1] - s.Starts[from]
	}
	stored := starts[len(rows)]
	taken := &Sparse{starts, make([]int32, stored), make([]float64, stored)}
	for to, from := range rows {
		columns, values := s.Row(from)
		copy(taken.Columns[starts[to]:], columns)
		copy(taken.Values[starts[to]:], values)
	}
	return taken
}

func sparseBeside(parts []*Matrix) *Sparse {
	joined := &Sparse{Starts: make([]int, parts[0].rows+1)}
	for i := range parts[0].rows {
		offset := 0
		for _, part := range parts {
			joined.appendRow(part, i, int32(offset))
			offset += part.cols
		}
		joined.Starts[i+1] = len(joined.Values)
	}
	return joined
}

func (s *Sparse) appendRow(m *Matrix, i int, offset int32) {
	if m.sparse != nil {
		columns, values := m.sparse.Row(i)
		for _, j := range columns {
			s.Columns = append(s.Columns, offset+j)
		}
		s.Values = append(s.Values, values...)
		return
	}
	for j, v := range m.Row(i) {
		if v != 0 {
			s.Columns, s.Values = append(s.Columns, offset+int32(j)), append(s.Values, v)
		}
	}
}
