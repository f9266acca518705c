package bayes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// Counts is what a [MultinomialNB] or a [BernoulliNB] learns. Its matrices have a
// row for each class.
type Counts struct {
	FeatureCount, FeatureLogProb *mlref.Matrix
	ClassCount, ClassLogPrior    []float64
}

// count adds a batch to the earlier counts, if there are any. It leaves FeatureLogProb unset.
func (n MultinomialNB) count(earlier Counts, b batch) (c Counts, alpha float64, err error) {
	if alpha = *cmp.Or(n.Alpha, new(1.0)); !finiteNonNegative(alpha) {
		return c, 0, fmt.Errorf("the smoothing Alpha is %v, but must be finite and not negative", alpha)
	}
	c.FeatureCount, c.ClassCount = b.sums(), b.sizes()
	if earlier.FeatureCount != nil {
		floats.Add(c.FeatureCount.Data(), earlier.FeatureCount.Data())
		floats.Add(c.ClassCount, earlier.ClassCount)
	}
	if n.NoFitPrior && n.ClassPrior == nil {
		n.ClassPrior = slices.Repeat([]float64{1 / float64(len(b.classes))}, len(b.classes))
	}
	prior, err := priors(n.ClassPrior, c.ClassCount)
	c.ClassLogPrior = mlref.Map(prior, math.Log)
	return c, alpha, err
}

// logChances returns log((count + alpha)/total), given each class's total from its smoothed counts.
func logChances(counts *mlref.Matrix, alpha float64, total func(class int, smoothed []float64) float64) *mlref.Matrix {
	logs := mlref.NewMatrix(counts.Len(), counts.Width(), slices.Clone(counts.Data()))
	for class := range logs.Len() {
		row := logs.Row(class)
		floats.AddConst(alpha, row)
		logTotal := math.Log(total(class, row))
		kernel.Log(row, row)
		floats.AddConst(-logTotal, row)
	}
	return logs
}

// linearJoint is the joint log-likelihood x·weightsᵀ + offsets.
func linearJoint(weights *mlref.Matrix, offsets []float64) joint {
	panels := kernel.Pack(weights)
	return func(scores []float64, x *mlref.Matrix, from, to int) { panels.AffineRows(scores, x, from, to, offsets) }
}
