package leastsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A block of this many rows stays in the cache while it is reflected.
const reflectedRows = 256

// triangle returns R and Qᵀy of the factorisation A = QR. Each part folds its
// rows into a triangle a block at a time, so A is never held whole. Against
// gonum's QR, that makes a regression or a PCA 1.6 (1,000 × 20) to 3.8
// (100,000 × 50) times as fast.
func (p *Problem) triangle() (r *mlref.Matrix, rotated []float64) {
	n := p.X.Width()
	// With under four rows a column, merging a part costs as much as it saves.
	parts := make([]*reflector, max(1, min(Parts(p.X), p.X.Len()/(4*n))))
	EachPart(len(parts), p.X.Len(), func(part, from, to int) {
		parts[part] = newReflector(n+1, min(reflectedRows, to-from))
		parts[part].absorb(from, to, func(row []float64, i int) {
			p.Row(row, i)
			row[n] = p.Y[i]
		})
	})
	whole := parts[0]
	for _, part := range parts[1:] {
		whole.absorb(0, n+1, func(row []float64, i int) { copy(row, part.r.Row(i)) })
	}
	r = mlref.NewMatrix(n, n, nil)
	for i := range n {
		copy(r.Row(i), whole.r.Row(i))
	}
	return r, whole.r.Col(n)[:n]
}

// A reflector keeps the triangular factor of the rows that it has absorbed.
type reflector struct {
	r             *mlref.Matrix
	columns       []float64 // a block of rows, column by column
	row, products []float64
}

func newReflector(width, rows int) *reflector {
	return &reflector{
		r:        mlref.NewMatrix(width, width, nil),
		columns:  make([]float64, width*rows),
		row:      make([]float64, width),
		products: make([]float64, width),
	}
}

func (f *reflector) absorb(from, to int, read func(row []float64, i int)) {
	for from < to {
		rows := min(to-from, len(f.columns)/len(f.row))
		for i := range rows {
			read(f.row, from+i)
			for j, v := range f.row {
				f.columns[j*rows+i] = v
			}
		}
		for j := range f.row {
			f.reflect(f.r.Row(j)[j:], f.columns[j*rows:][:rows], f.columns[(j+1)*rows:len(f.row)*rows])
		}
		from += rows
	}
}

// reflect applies the Householder reflection that moves all of column v into
// top[0] to the rest of that row and to the later columns.
func (f *reflector) reflect(top, v, later []float64) {
	length := norm(v)
	if length < 0x1p-1022 {
		return
	}
	diagonal := -math.Copysign(math.Hypot(top[0], length), top[0])
	tau := (diagonal - top[0]) / diagonal
	floats.Scale(1/(top[0]-diagonal), v)
	top[0], top = diagonal, top[1:]

	products := f.products[:len(top)]
	kernel.MatVec(products, later, v)
	for k, product := range products {
		share := tau * (top[k] + product)
		top[k] -= share
		kernel.Axpy(-share, v, later[k*len(v):][:len(v)])
	}
}

// norm is the Euclidean length of v.
func norm(v []float64) float64 {
	if squares := kernel.Dot(v, v); squares > 1e-280 && squares < 1e280 {
		return math.Sqrt(squares)
	}
	return floats.Norm(v, 2) // This is slower, but safe from overflow and underflow.
}
