package cluster

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

const (
	blockRows = 4096 // Samples are shared out among the cores in blocks of this many.
	batchRows = 32   // This many rows and their distances stay in the cache.
)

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

// eachBatch passes visit the term's sums with all the panels, for a batch of rows at a time.
func eachBatch(term kernel.Term, rows []float64, panels kernel.Panels, visit func(from, to int, sums []float64)) {
	n, cols := panels.Len(), panels.Width()
	sums := make([]float64, batchRows*n)
	for from := 0; from*cols < len(rows); from += batchRows {
		to := min(from+batchRows, len(rows)/cols)
		panels.Pairs(term, sums, n, rows[from*cols:to*cols])
		visit(from, to, sums[:(to-from)*n])
	}
}
