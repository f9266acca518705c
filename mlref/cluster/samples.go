package cluster

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// Samples are shared out among the cores in blocks of this many.
const blockRows = 4096

// samples are centred rows with their squared lengths, from which k-means gets
// distances as ‖a‖² + ‖b‖² − 2a·b.
type samples struct {
	*mlref.Matrix
	squares []float64
}

func newSamples(x *mlref.Matrix, mean []float64) samples {
	s := samples{mlref.NewMatrix(x.Len(), x.Width(), nil), make([]float64, x.Len())}
	parallel.Blocks(x.Len(), blockRows, func(from, to int) {
		for i := from; i < to; i++ {
			row := s.Row(i)
			copy(row, x.Row(i))
			kernel.Axpy(-1, mean, row)
			s.squares[i] = squaredLength(row)
		}
	})
	return s
}

// squaredLength adds in the order of numpy.einsum, since ties depend on it:
// two running sums, each taking eight terms backwards.
func squaredLength(v []float64) float64 {
	var even, odd float64
	for ; len(v) >= 8; v = v[8:] {
		even = even + float64(v[6]*v[6]) + float64(v[4]*v[4]) + float64(v[2]*v[2]) + float64(v[0]*v[0])
		odd = odd + float64(v[7]*v[7]) + float64(v[5]*v[5]) + float64(v[3]*v[3]) + float64(v[1]*v[1])
	}
	for _, term := range v {
		even, odd = odd, even+float64(term*term)
	}
	return even + odd
}

// eachRow passes visit the term's sums for each row with all the panels.
func eachRow(term kernel.Term, rows []float64, panels kernel.Panels, visit func(i int, sums []float64)) {
	const together = 32 // The sums of this many rows stay in the cache.
	n, cols := panels.Len(), panels.Width()
	sums := make([]float64, together*n)
	for first := 0; first*cols < len(rows); first += together {
		count := min(together, len(rows)/cols-first)
		panels.Pairs(term, sums, n, rows[first*cols:][:count*cols])
		for i := range count {
			visit(first+i, sums[i*n:][:n])
		}
	}
}

// twoSmallest compares the values as integers, which needs no branches.
func twoSmallest(values []float64) (first int, smallest, next float64) {
	// flip maps the bits of floats to integers in the same order, and back.
	flip := func(bits int64) int64 { return bits ^ int64(uint64(bits>>63)>>1) }
	least := int64(math.Float64bits(math.Inf(1)))
	second := least
	for j, v := range values {
		key := flip(int64(math.Float64bits(v)))
		if key < least {
			first = j
		}
		least, second = min(least, key), min(second, max(least, key))
	}
	return first, math.Float64frombits(uint64(flip(least))), math.Float64frombits(uint64(flip(second)))
}
