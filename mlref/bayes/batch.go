package bayes

import (
	"cmp"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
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

// sums adds up the weighted rows of each class, in order.
func (b batch) sums() *mlref.Matrix {
	sums := mlref.NewMatrix(len(b.classes), b.x.Width(), nil)
	for i, code := range b.codes {
		vector.Row(b.x, i).AddTo(sums.Row(code), b.weight(i))
	}
	return sums
}
