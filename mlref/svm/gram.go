package svm

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// The cache of one solver. It holds every row for up to 5,000 samples, in half of what scikit-learn allows.
const cacheBytes = 96 << 20

// A gram is the matrix of kernel values between some samples. It computes rows
// on demand, in single precision as libsvm does, and caches them. Regression
// needs each sample twice, so the list of samples may repeat as a whole.
type gram struct {
	function
	x       *mlref.Matrix
	samples []int
	repeats int
	panels  kernel.Panels
	sums    []float64

	rows   [][]float32
	recent []bool // whether each row was used since the hand last passed it
	hand   int
	room   int // for this many more rows
}

func newGram(f function, x *mlref.Matrix, samples []int, repeats int) *gram {
	n := len(samples)
	g := &gram{
		function: f, x: x, samples: samples, repeats: repeats, sums: make([]float64, n),
		rows: make([][]float32, n), recent: make([]bool, n), room: max(cacheBytes/(4*n*repeats), 2),
	}
	g.panels.PackRows(x, samples)
	return g
}

func (g *gram) diagonal() []float64 {
	values := mlref.Map(g.samples, func(i int) float64 { return g.term().Sum(g.x.Row(i), g.x.Row(i)) })
	g.finish(values)
	return slices.Repeat(values, g.repeats)
}

// row returns row i, which is valid until the next call.
func (g *gram) row(i int) []float32 {
	if i %= len(g.samples); g.rows[i] == nil {
		g.panels.Pairs(g.term(), g.sums, 0, g.x.Row(g.samples[i]))
		g.finish(g.sums)
		row := g.allocate()
		for k, v := range g.sums {
			row[k] = float32(v)
		}
		for from := len(g.sums); from < len(row); from += len(g.sums) {
			copy(row[from:], row[:len(g.sums)])
		}
		g.rows[i] = row
	}
	g.recent[i] = true
	return g.rows[i]
}

// allocate returns room for a row. In a full cache it takes that of a row not used lately, by the clock algorithm.
func (g *gram) allocate() []float32 {
	if g.room > 0 {
		g.room--
		return make([]float32, len(g.rows)*g.repeats)
	}
	for ; g.rows[g.hand] == nil || g.recent[g.hand]; g.hand = (g.hand + 1) % len(g.rows) {
		g.recent[g.hand] = false
	}
	row := g.rows[g.hand]
	g.rows[g.hand] = nil
	return row
}
