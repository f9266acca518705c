package bayes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// GaussianNB takes each feature to be normal within each class. It refuses a
// variance of zero after smoothing, where scikit-learn's probabilities are NaN.
type GaussianNB struct {
	Priors []float64 // of the sorted classes, adding up to 1; nil means their shares
	// VarSmoothing times the largest variance of a feature is added to every
	// variance. Nil means 1e-9.
	VarSmoothing *float64
}

// A GaussianModel is a fitted [GaussianNB].
type GaussianModel struct {
	Theta, Var *mlref.Matrix // each class's means and variances, a row a class
	ClassCount []float64
	ClassPrior []float64
	Epsilon    float64 // what smoothing added to the variances
	posterior
}

// Fit learns each class's means and variances.
func (g GaussianNB) Fit(x *mlref.Matrix, y []int) (*GaussianModel, error) {
	return g.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample. As in scikit-learn, the
// smoothing ignores the weights.
func (g GaussianNB) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *GaussianModel, err error) {
	defer check.Named("bayes.GaussianNB", &err)
	b, err := wholeBatch(x, y, weights)
	if err != nil {
		return nil, err
	}
	m, err := g.fit(nil, b)
	if err != nil {
		return nil, err
	}
	if m.unusable != nil {
		return nil, m.unusable
	}
	return m, nil
}

// PartialFit adds a batch of samples to an earlier model, which it leaves alone, or
// else to nil. The first call must list all the classes that any batch will have,
// and later calls may pass nil. Nil weights are all 1. A variance of zero is refused
// only on predicting, since a later batch may raise it.
func (g GaussianNB) PartialFit(
	earlier *GaussianModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *GaussianModel, err error) {
	defer check.Named("bayes.GaussianNB", &err)
	b, err := cmp.Or(earlier, &GaussianModel{}).nextBatch(x, y, classes, weights)
	if err != nil {
		return nil, err
	}
	return g.fit(earlier, b)
}

func (g GaussianNB) fit(earlier *GaussianModel, b batch) (_ *GaussianModel, err error) {
	smoothing := *cmp.Or(g.VarSmoothing, new(1e-9))
	if !finiteNonNegative(smoothing) {
		return nil, fmt.Errorf("VarSmoothing is %v, but must be finite and not negative", smoothing)
	}
	m := measure(b)
	unweighted := m
	if b.weights != nil {
		unweighted = measure(batch{b.x, b.classes, b.codes, nil})
	}
	m.Epsilon = smoothing * unweighted.largestVariance()
	if earlier != nil {
		m.merge(earlier)
	}
	floats.AddConst(m.Epsilon, m.Var.Data())

	if m.ClassPrior, err = priors(g.Priors, m.ClassCount); err != nil {
		return nil, err
	}
	if sum := stats.Sum(m.ClassPrior); math.Abs(sum-1) > 1e-5+nearZero { // as numpy.isclose has it
		return nil, fmt.Errorf("the Priors add up to %v, not 1", sum)
	}
	m.posterior = posterior{"bayes.GaussianNB", b.classes, b.x.Width(), m.joint(), nil}
	if k, width := slices.Index(m.Var.Data(), 0), b.x.Width(); k >= 0 {
		m.unusable = fmt.Errorf("feature %d does not vary in class %d, even after smoothing", k%width, b.classes[k/width])
	}
	return m, nil
}

// numpy.isclose takes anything up to this for zero.
const nearZero = 1e-8

// measure returns a model with the counts, means and unsmoothed variances of a batch.
func measure(b batch) *GaussianModel {
	sizes := b.sizes()
	means := divideRows(b.sums(), sizes)
	squares := b.sumByClass(func(sum []float64, i int) {
		row, weight := b.x.Row(i), b.weight(i)
		sum, mean := sum[:len(row)], means.Row(b.codes[i])[:len(row)]
		for j, v := range row {
			sum[j] += float64((v - mean[j]) * (v - mean[j]) * weight)
		}
	})
	return &GaussianModel{Theta: means, Var: divideRows(squares, sizes), ClassCount: sizes}
}

// merge adds an earlier model's samples to the measures of a batch (Chan, Golub and
// LeVeque, 1979). As scikit-learn does, it takes this batch's Epsilon off the earlier
// variances, although their own was added to them.
func (m *GaussianModel) merge(earlier *GaussianModel) {
	for class, old := range earlier.ClassCount {
		added, means, variances := m.ClassCount[class], m.Theta.Row(class), m.Var.Row(class)
		total := old + added
		m.ClassCount[class] = total
		for j, oldMean := range earlier.Theta.Row(class) {
			oldVariance, gap := earlier.Var.At(class, j)-m.Epsilon, means[j]-oldMean
			if added <= nearZero {
				means[j], variances[j] = oldMean, oldVariance
				continue
			}
			means[j] = (added*means[j] + old*oldMean) / total
			variances[j] = (old*oldVariance + added*variances[j] + added*old/total*gap*gap) / total
		}
	}
}

func divideRows(sums *mlref.Matrix, sizes []float64) *mlref.Matrix {
	for class, size := range sizes {
		if size <= nearZero { // scikit-learn learns nothing from so light a class
			clear(sums.Row(class))
			continue
		}
		for j := range sums.Row(class) {
			sums.Row(class)[j] /= size
		}
	}
	return sums
}

// largestVariance finds each feature's variance over all samples as that
// within the classes plus that between them, which saves two passes.
func (m *GaussianModel) largestVariance() (largest float64) {
	samples := stats.Sum(m.ClassCount)
	for j := range m.Theta.Width() {
		means := m.Theta.Col(j)
		overall, squares := kernel.Dot(m.ClassCount, means)/samples, 0.0
		for class, mean := range means {
			squares += m.ClassCount[class] * (m.Var.At(class, j) + (mean-overall)*(mean-overall))
		}
		largest = max(largest, squares/samples)
	}
	return largest
}

// joint gives log prior − ½·Σ (log 2πσ² + (x − θ)²/σ²).
func (m *GaussianModel) joint() joint {
	classes, features := m.Theta.Dims()
	precisions := mlref.NewMatrix(classes, features, mlref.Map(m.Var.Data(), func(v float64) float64 { return 1 / v }))
	peaks := make([]float64, classes)
	for class := range peaks {
		logs := mlref.Map(m.Var.Row(class), func(v float64) float64 { return math.Log(2 * math.Pi * v) })
		peaks[class] = math.Log(m.ClassPrior[class]) - stats.Sum(logs)/2
	}
	return func(scores []float64, x *mlref.Matrix, from, to int) {
		for i := range to - from {
			row := x.Row(from + i)
			for class, peak := range peaks {
				scores[i*classes+class] = peak - weightedSquares(row, m.Theta.Row(class), precisions.Row(class))/2
			}
		}
	}
}

func weightedSquares(x, means, weights []float64) (sum float64) {
	means, weights = means[:len(x)], weights[:len(x)]
	for j, v := range x {
		sum += float64((v - means[j]) * (v - means[j]) * weights[j])
	}
	return sum
}
