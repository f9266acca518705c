package bayes

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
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
	return g.fit(x, y, weights)
}

func (g GaussianNB) fit(x *mlref.Matrix, y []int, weights []float64) (_ *GaussianModel, err error) {
	smoothing := *cmp.Or(g.VarSmoothing, new(1e-9))
	if !finiteNonNegative(smoothing) {
		return nil, fmt.Errorf("VarSmoothing is %v, but must be finite and not negative", smoothing)
	}
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	classes, codes, sizes := tally(y, weights)
	m := &GaussianModel{ClassCount: sizes}
	if m.ClassPrior, err = priors(g.Priors, sizes); err != nil {
		return nil, err
	}
	if sum := stats.Sum(m.ClassPrior); math.Abs(sum-1) > 1e-5+1e-8 {
		return nil, fmt.Errorf("the Priors add up to %v, not 1", sum)
	}

	m.measure(x, codes, weights)
	unweighted := m
	if weights != nil {
		unweighted = &GaussianModel{ClassCount: classweight.Totals(codes, len(classes), nil)}
		unweighted.measure(x, codes, nil)
	}
	m.Epsilon = smoothing * unweighted.largestVariance()
	variances := m.Var.Data()
	for k := range variances {
		if variances[k] += m.Epsilon; variances[k] == 0 {
			return nil, fmt.Errorf("feature %d does not vary in class %d, even after smoothing", k%x.Width(), classes[k/x.Width()])
		}
	}
	m.posterior = posterior{"bayes.GaussianNB", classes, x.Width(), m.joint()}
	return m, nil
}

// measure sets the means and the unsmoothed variances.
func (m *GaussianModel) measure(x *mlref.Matrix, codes []int, weights []float64) {
	m.Theta = divideRows(sumByClass(x, codes, weights, len(m.ClassCount)), m.ClassCount)
	m.Var = divideRows(squaresByClass(x, codes, weights, m.Theta), m.ClassCount)
}

func squaresByClass(x *mlref.Matrix, codes []int, weights []float64, means *mlref.Matrix) *mlref.Matrix {
	sums := mlref.NewMatrix(means.Len(), means.Width(), nil)
	for i, code := range codes {
		row, weight := x.Row(i), weightOf(weights, i)
		sum, mean := sums.Row(code)[:len(row)], means.Row(code)[:len(row)]
		for j, v := range row {
			sum[j] += float64((v - mean[j]) * (v - mean[j]) * weight)
		}
	}
	return sums
}

func divideRows(sums *mlref.Matrix, sizes []float64) *mlref.Matrix {
	for class, size := range sizes {
		if size <= 1e-8 { // scikit-learn learns nothing from so light a class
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
func (m *GaussianModel) joint() func([]float64, *mlref.Matrix, int, int) {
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
