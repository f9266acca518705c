package bayes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// MultinomialNB classifies counts, dense or sparse. The chance of feature j in
// a class is (its count there + Alpha) over the sum of those for all features
// (McCallum and Nigam, "A comparison of event models for naive Bayes text
// classification", 1998).
type MultinomialNB struct {
	// Alpha is the smoothing; nil means 1. At 0, as in scikit-learn, a feature
	// that a class never has can make probabilities NaN.
	Alpha      *float64
	NoFitPrior bool      // take the classes to be equally likely
	ClassPrior []float64 // of the sorted classes, in place of either
}

// A MultinomialModel is a fitted [MultinomialNB]. Its matrices have a row for
// each class.
type MultinomialModel struct {
	FeatureCount, FeatureLogProb *mlref.Matrix
	ClassCount, ClassLogPrior    []float64
	posterior
}

// Fit counts the features in each class.
func (n MultinomialNB) Fit(x *mlref.Matrix, y []int) (*MultinomialModel, error) {
	return n.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (n MultinomialNB) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *MultinomialModel, err error) {
	defer check.Named("bayes.MultinomialNB", &err)
	return n.fit(x, y, weights)
}

func (n MultinomialNB) fit(x *mlref.Matrix, y []int, weights []float64) (*MultinomialModel, error) {
	alpha := *cmp.Or(n.Alpha, new(1.0))
	if !finiteNonNegative(alpha) {
		return nil, fmt.Errorf("the smoothing Alpha is %v, but must be finite and not negative", alpha)
	}
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	if stats.Min(stored(x)) < 0 {
		return nil, errors.New("a count is negative")
	}
	classes, codes, sizes := tally(y, weights)
	if n.NoFitPrior && n.ClassPrior == nil {
		n.ClassPrior = slices.Repeat([]float64{1 / float64(len(classes))}, len(classes))
	}
	prior, err := priors(n.ClassPrior, sizes)
	if err != nil {
		return nil, err
	}

	counts := sumByClass(x, codes, weights, len(classes))
	m := &MultinomialModel{
		FeatureCount: counts, FeatureLogProb: logChances(counts, alpha),
		ClassCount: sizes, ClassLogPrior: mlref.Map(prior, math.Log),
	}
	m.posterior = posterior{"bayes.MultinomialNB", classes, x.Width(), m.joint}
	return m, nil
}

func stored(x *mlref.Matrix) []float64 {
	if sparse := x.Sparse(); sparse != nil {
		return sparse.Values
	}
	return x.Data()
}

func logChances(counts *mlref.Matrix, alpha float64) *mlref.Matrix {
	logs := mlref.Map(counts.Data(), func(count float64) float64 { return count + alpha })
	for row := range slices.Chunk(logs, counts.Width()) {
		logTotal := math.Log(stats.Sum(row))
		kernel.Log(row, row)
		for j := range row {
			row[j] -= logTotal
		}
	}
	return mlref.NewMatrix(counts.Len(), counts.Width(), logs)
}

// joint gives log prior + Σ count·log chance.
func (m *MultinomialModel) joint(scores []float64, x *mlref.Matrix, from, to int) {
	classes := len(m.classes)
	if sparse := x.Sparse(); sparse != nil {
		for i := range to - from {
			columns, values := sparse.Row(from + i)
			m.sparseJoint(scores[i*classes:][:classes], columns, values)
		}
		return
	}
	sums := make([]float64, to-from)
	for class, logPrior := range m.ClassLogPrior {
		kernel.MatVec(sums, x.Data()[from*m.features:to*m.features], m.FeatureLogProb.Row(class))
		for i, sum := range sums {
			scores[i*classes+class] = sum + logPrior
		}
	}
}

// sparseJoint scores three classes in each pass over a row, repeating the last
// class where fewer are left.
func (m *MultinomialModel) sparseJoint(scores []float64, columns []int32, values []float64) {
	logs, last := m.FeatureLogProb.Data(), len(scores)-1
	row := func(class int) []float64 { return logs[min(class, last)*m.features:][:m.features] }
	for first := 0; first <= last; first += 3 {
		a, b, c := row(first), row(first+1), row(first+2)
		var sumA, sumB, sumC float64
		for k, v := range values[:len(columns)] {
			j := columns[k]
			sumA, sumB, sumC = sumA+float64(v*a[j]), sumB+float64(v*b[j]), sumC+float64(v*c[j])
		}
		copy(scores[first:], []float64{sumA, sumB, sumC})
	}
	for class, logPrior := range m.ClassLogPrior {
		scores[class] += logPrior
	}
}
