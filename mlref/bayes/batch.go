package bayes

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// A batch is checked training data.
type batch struct {
	x       *mlref.Matrix
	classes []int
	codes   []int     // each sample's position among the classes
	weights []float64 // nil if all are 1
}

// wholeBatch is the batch of an ordinary fit, whose classes are those that it has.
func wholeBatch(x *mlref.Matrix, y []int, weights []float64) (batch, error) {
	classes, codes := mlref.Unique(y)
	return batch{x, classes, codes, weights}, cmp.Or(check.Training(x, y), check.Weights(len(y), weights))
}

// nextBatch is the batch of a partial fit. Before the first, the posterior is zero.
func (p posterior) nextBatch(x *mlref.Matrix, y, classes []int, weights []float64) (batch, error) {
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights)); err != nil {
		return batch{}, err
	}
	classes, codes, err := classweight.Batch(p.classes, classes, y)
	return batch{x, classes, codes, weights}, cmp.Or(err, check.Width(x, cmp.Or(p.features, x.Width())))
}

func (b batch) weight(sample int) float64 {
	if b.weights == nil {
		return 1
	}
	return b.weights[sample]
}

// sizes returns the weight of each class.
func (b batch) sizes() []float64 { return classweight.Totals(b.codes, len(b.classes), b.weights) }

// sums adds up the weighted rows of each class.
func (b batch) sums() *mlref.Matrix {
	return b.sumByClass(b.addRow)
}

// As a closure, this would put each row on the heap.
func (b batch) addRow(sum []float64, i int) { vector.Row(b.x, i).AddTo(sum, b.weight(i)) }

// sumByClass returns a row for each class, to which add has added each of its samples.
func (b batch) sumByClass(add func(sum []float64, sample int)) *mlref.Matrix {
	// A part has sums of its own, which must be few beside its samples.
	sums := make([]*mlref.Matrix, max(1, min(leastsq.Parts(b.x), len(vector.Stored(b.x))/(4*len(b.classes)*b.x.Width()))))
	leastsq.EachPart(len(sums), len(b.codes), func(part, from, to int) {
		sums[part] = mlref.NewMatrix(len(b.classes), b.x.Width(), nil)
		rows := slices.Collect(slices.Chunk(sums[part].Data(), b.x.Width()))
		for i := from; i < to; i++ {
			add(rows[b.codes[i]], i)
		}
	})
	for _, part := range sums[1:] {
		floats.Add(sums[0].Data(), part.Data())
	}
	return sums[0]
}
