package cart

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// BlockRows is the most samples in a [Block], so that a byte numbers them.
const BlockRows = 256

// A Block is a run of samples that stays in the cache while trees are applied to it.
type Block struct {
	// From is the position of its first sample.
	From int

	data        []float64
	rows, width int
	leaves      [BlockRows]uint32
	walking     [BlockRows]uint8
	incomplete  []int // samples with a NaN
}

// Predict checks that samples have the features of a tree, and calls work on each block of them
// to fill in the given number of outputs for each sample.
func Predict[T any](x *mlref.Matrix, like *Tree, outputs int, work func(b *Block, out []T)) ([]T, error) {
	if err := check.Width(x, like.width); err != nil {
		return nil, err
	}
	rows, width := x.Dims()
	out := make([]T, rows*outputs)
	var refused atomic.Bool
	parallel.Workers((rows+BlockRows-1)/BlockRows, func() func(int) {
		b := &Block{width: width}
		return func(block int) {
			if !b.load(x, block*BlockRows, min(rows, (block+1)*BlockRows)) {
				refused.Store(true)
			}
			work(b, out[b.From*outputs:][:b.rows*outputs])
		}
	})
	if refused.Load() {
		return nil, Check(x)
	}
	return out, nil
}

// Leaves returns the leaf that each sample reaches, valid until the next call.
func (b *Block) Leaves(t *Tree) []uint32 {
	t.route.descend(b, t.Depth)
	for _, i := range b.incomplete {
		b.leaves[i] = t.leaf(b.data[i*b.width:])
	}
	return b.leaves[:b.rows]
}

// Complete reports whether the block has no NaN.
func (b *Block) Complete() bool { return len(b.incomplete) == 0 }

// load takes in some samples, and reports whether they fit a float32.
func (b *Block) load(x *mlref.Matrix, from, to int) bool {
	b.From, b.rows, b.incomplete = from, to-from, b.incomplete[:0]
	if s := x.Sparse(); s == nil {
		b.data = x.Data()[from*b.width : to*b.width]
	} else {
		b.data = slices.Grow(b.data[:0], b.rows*b.width)[:b.rows*b.width]
		clear(b.data)
		for i := range b.rows {
			columns, values := s.Row(from + i)
			for k, j := range columns {
				b.data[i*b.width+int(j)] = values[k]
			}
		}
	}
	// The usual samples, with no NaN and nothing too large, need only one pass.
	if kernel.Dot(b.data, b.data) < float32Overflow*float32Overflow/2 {
		return true
	}
	for i := range b.rows {
		if slices.ContainsFunc(b.data[i*b.width:][:b.width], math.IsNaN) {
			b.incomplete = append(b.incomplete, i)
		}
	}
	return firstTooLarge(b.data) < 0
}

// Average returns the mean of the trees' values for each sample.
func Average(trees []*Tree, x *mlref.Matrix) (*mlref.Matrix, error) {
	outputs := trees[0].Values.Width()
	means, err := Predict(x, trees[0], outputs, func(b *Block, sums []float64) {
		for _, t := range trees {
			addValues(sums, t.Values.Data(), outputs, b.Leaves(t))
		}
		if len(trees) > 1 {
			Divide(sums, float64(len(trees)))
		}
	})
	if err != nil {
		return nil, err
	}
	return mlref.NewMatrix(x.Len(), outputs, means), nil
}

func addValues(sums, values []float64, outputs int, leaves []uint32) {
	for k := range outputs {
		sums, values := sums[k:], values[k:]
		for i, leaf := range leaves {
			sums[i*outputs] += values[int(leaf)*outputs]
		}
	}
}
