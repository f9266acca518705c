package linear

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// Up to this width, forming AᵀA costs less than a few sweeps over A. At 20 to 50
// features, working from it makes a LassoCV 5 to 13 times as fast.
const gramWidth = 400

// A residual follows r = Y − Aw as a [descent] changes w, from zero.
type residual interface {
	along(j int) float64                   // column j of A, times r
	move(j int, step float64)              // w[j] has grown by step
	products(w []float64) (rr, ry float64) // r·r and r·Y
	start() float64                        // Y·Y
}

// newResidual also returns the squared length of each column of A.
func newResidual(p *leastsq.Problem) (residual, []float64) {
	rows, cols := p.X.Dims()
	y, squares := target{p.Y, kernel.Dot(p.Y, p.Y)}, make([]float64, cols)
	switch {
	case p.X.Sparse() != nil:
		return newSparseResidual(p, y, squares), squares
	case cols <= min(rows, gramWidth):
		gram, ay := p.Gram(), p.TransposeTimes(p.Y)
		for j := range squares {
			squares[j] = gram.At(j, j)
		}
		return &gramResidual{y, gram, ay, slices.Clone(ay)}, squares
	}
	columns, row := mlref.NewMatrix(cols, rows, nil), make([]float64, cols)
	for i, data := 0, columns.Data(); i < rows; i++ {
		p.Row(row, i)
		for j, v := range row {
			data[j*rows+i] = v
			squares[j] += v * v
		}
	}
	return &denseResidual{y, columns, slices.Clone(p.Y)}, squares
}

type target struct {
	y  []float64
	yy float64
}

func (t target) start() float64 { return t.yy }

// A gramResidual keeps only Aᵀr, so a step does not touch the samples.
type gramResidual struct {
	target
	gram   *mlref.Matrix
	ay, ar []float64
}

func (g *gramResidual) along(j int) float64      { return g.ar[j] }
func (g *gramResidual) move(j int, step float64) { kernel.Axpy(-step, g.gram.Row(j), g.ar) }

func (g *gramResidual) products(w []float64) (rr, ry float64) {
	ry = g.yy - kernel.Dot(w, g.ay)
	return ry - kernel.Dot(w, g.ar), ry
}

type denseResidual struct {
	target
	columns *mlref.Matrix
	r       []float64
}

func (d *denseResidual) along(j int) float64      { return kernel.Dot(d.columns.Row(j), d.r) }
func (d *denseResidual) move(j int, step float64) { kernel.Axpy(-step, d.columns.Row(j), d.r) }

func (d *denseResidual) products([]float64) (rr, ry float64) {
	return kernel.Dot(d.r, d.r), kernel.Dot(d.r, d.y)
}

// A sparseResidual keeps centring apart, so a step touches only stored values:
// r is uncentred + shift·Roots.
type sparseResidual struct {
	target
	problem   *leastsq.Problem
	columns   *mlref.Sparse // of X, weighted but not centred
	uncentred []float64
	shift     float64 // Means·w
}

func newSparseResidual(p *leastsq.Problem, y target, squares []float64) *sparseResidual {
	s := &sparseResidual{target: y, problem: p, columns: vector.Transpose(p.X).Sparse(), uncentred: slices.Clone(p.Y)}
	for j, mean := range p.Means {
		rows, values := s.columns.Row(j)
		stored := 0.0
		for k, i := range rows {
			root := p.Root(int(i))
			squares[j] += root * root * (values[k] - mean) * (values[k] - mean)
			stored += root * root
			values[k] *= root
		}
		squares[j] += (p.Total - stored) * mean * mean
	}
	return s
}

func (s *sparseResidual) along(j int) float64 {
	rows, values := s.columns.Row(j)
	return leastsq.SparseDot(rows, values, s.uncentred) + s.shift*s.problem.Total*s.problem.Means[j]
}

func (s *sparseResidual) move(j int, step float64) {
	rows, values := s.columns.Row(j)
	leastsq.SparseAxpy(-step, rows, values, s.uncentred)
	s.shift += step * s.problem.Means[j]
}

func (s *sparseResidual) products([]float64) (rr, ry float64) {
	for i, r := range s.uncentred {
		r += s.shift * s.problem.Root(i)
		rr, ry = rr+r*r, ry+r*s.y[i]
	}
	return rr, ry
}
