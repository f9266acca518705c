package linear

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Discriminant is scikit-learn's LinearDiscriminantAnalysis with its default
// solver. It models the classes as Gaussians with one covariance, and finds the
// directions that separate their means most (Fisher, 1936; Rao, 1948).
//
// The directions have scikit-learn's signs, except that with four or more
// classes rounding can decide those after the first, there as here. A constant
// feature is ignored, where scikit-learn may magnify the rounding of its mean
// or reverse a direction.
type Discriminant struct {
	// Components is how many directions Transform keeps. Zero means all: one
	// fewer than the classes, and no more than the features.
	Components int
	// Priors has a weight for each class, in sorted order. Nil means their shares.
	Priors []float64
	// Directions in which the standardised features deviate by no more than
	// Tol within the classes are ignored. Nil means 1e-4.
	Tol *float64
}

// A DiscriminantModel is a fitted [Discriminant].
type DiscriminantModel struct {
	Boundary
	Priors                 []float64
	Means                  *mlref.Matrix // a row for each class
	Directions             *mlref.Matrix // a row for each component
	ExplainedVarianceRatio []float64
	centre                 []float64
}

// Fit finds the class means and the directions between them.
func (d Discriminant) Fit(x *mlref.Matrix, y []int) (_ *DiscriminantModel, err error) {
	defer check.Named("linear.Discriminant", &err)
	x = lastbits.Nudge(x)
	if err := check.Training(x, y); err != nil {
		return nil, err
	}
	var labels labels
	labels.classes, labels.codes = mlref.Unique(y)
	counts := labels.totals(nil)
	if err := d.resolve(x, counts); err != nil {
		return nil, err
	}
	x = x.Dense()
	m := &DiscriminantModel{Priors: d.Priors, Means: classMeans(x, labels.codes, counts)}
	m.classes, m.centre = labels.classes, leastsq.SumRows(m.Means, m.Priors)
	scatter := leastsq.GramOf(x, func(row []float64, i int) {
		copy(row, x.Row(i))
		kernel.Axpy(-1, m.Means.Row(labels.codes[i]), row)
	})
	sphere, err := sphering(scatter, m.centre, len(y), len(counts), *d.Tol)
	if err != nil {
		return nil, err
	}

	offsets := mlref.NewMatrix(len(counts), x.Width(), nil)
	for k := range counts {
		floats.SubTo(offsets.Row(k), m.Means.Row(k), m.centre)
	}
	between := kernel.MulT(offsets, sphere)
	for k, prior := range m.Priors {
		floats.Scale(math.Sqrt(prior), between.Row(k))
	}
	svd, err := leastsq.Decompose(between)
	if err != nil {
		return nil, err
	}
	rank := countAbove(svd.Values, *d.Tol*svd.Values[0])
	// With no rank the means coincide, and any direction leaves it to the priors.
	directions := kernel.TMul(svd.V, sphere).Take(mlref.Range(max(rank, 1)))
	if x.Width() == 1 {
		directions.Row(0)[0] = math.Abs(directions.At(0, 0)) // as LAPACK has it
	}
	m.setBoundary(kernel.MulT(offsets, directions), directions)
	m.Directions = directions.Take(mlref.Range(min(rank, d.Components)))
	total := kernel.Dot(svd.Values, svd.Values)
	kept := svd.Values[:min(len(svd.Values), d.Components)]
	m.ExplainedVarianceRatio = mlref.Map(kept, func(v float64) float64 { return v * v / total })
	return m, nil
}

// resolve checks the settings and fills in their defaults.
func (d *Discriminant) resolve(x *mlref.Matrix, counts []float64) error {
	if x.Len() == len(counts) {
		return errors.New("every class has only one sample")
	}
	var s settings
	most := min(len(counts)-1, x.Width())
	d.Components, d.Tol = s.count("Components", d.Components, most), new(s.nonNegative("Tol", d.Tol, 1e-4))
	s.require(d.Components <= most, "Components", d.Components, fmt.Sprint("at most ", most))
	if d.Priors == nil {
		d.Priors = counts
	}
	legal := check.Weights(len(counts), d.Priors) == nil
	s.require(legal, "Priors", d.Priors, fmt.Sprint(len(counts), " non-negative weights, not all zero"))
	total := stats.Sum(d.Priors)
	d.Priors = mlref.Map(d.Priors, func(weight float64) float64 { return weight / total })
	return s.err
}

func classMeans(x *mlref.Matrix, codes []int, counts []float64) *mlref.Matrix {
	means := mlref.NewMatrix(len(counts), x.Width(), nil)
	for i, code := range codes {
		kernel.Axpy(1, x.Row(i), means.Row(code))
	}
	for k, count := range counts {
		for j := range x.Width() {
			means.Row(k)[j] /= count
		}
	}
	return means
}

// sphering returns, as rows, directions in which the classes have unit variance
// and no correlation. It overwrites the scatter of the samples about their means.
func sphering(scatter *mlref.Matrix, centre []float64, samples, classes int, tol float64) (*mlref.Matrix, error) {
	n := float64(samples)
	scales := make([]float64, len(centre))
	for j := range scales {
		// A constant column deviates only by the rounding of its mean.
		if deviation := math.Sqrt(scatter.At(j, j) / n); deviation > n*0x1p-52*math.Abs(centre[j]) {
			scales[j] = 1 / deviation
		}
	}
	for i, scale := range scales {
		floats.Mul(scatter.Row(i), scales)
		floats.Scale(scale/float64(samples-classes), scatter.Row(i))
	}
	variances, axes, err := leastsq.Eigen(scatter)
	if err != nil {
		return nil, err
	}
	const noise = 1e-14 // an eigenvalue below this share of the largest is rounding
	rank := countAbove(variances, max(tol*tol, noise*variances[0]))
	if rank == 0 {
		return nil, errors.New("no feature varies within a class")
	}
	for k, variance := range variances[:rank] {
		floats.Mul(axes.Row(k), scales)
		floats.Scale(1/math.Sqrt(variance), axes.Row(k))
	}
	return axes.Take(mlref.Range(rank)), nil
}

func countAbove(values []float64, floor float64) int {
	return floats.Count(func(v float64) bool { return v > floor }, values)
}

// setBoundary scores each class by its log prior and the distance to its mean,
// whose coordinates along the directions are given.
func (m *DiscriminantModel) setBoundary(means, directions *mlref.Matrix) {
	m.Coef, m.Intercept = kernel.Mul(means, directions), make([]float64, len(m.Priors))
	for k, prior := range m.Priors {
		m.Intercept[k] = math.Log(prior) - kernel.Dot(means.Row(k), means.Row(k))/2 - kernel.Dot(m.centre, m.Coef.Row(k))
	}
	if len(m.Priors) == 2 {
		m.Coef = mlref.FromRows(floats.SubTo(slices.Clone(m.Coef.Row(1)), m.Coef.Row(1), m.Coef.Row(0)))
		m.Intercept = []float64{m.Intercept[1] - m.Intercept[0]}
	}
}

// PredictProba returns the probability of each class for each sample.
func (m *DiscriminantModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) { return m.softmax(x) }

// Transform returns each sample's coordinates along the Directions.
func (m *DiscriminantModel) Transform(x *mlref.Matrix) (*mlref.Matrix, error) {
	origin := leastsq.Product(m.Directions, m.centre, 0)
	floats.Scale(-1, origin)
	return (&Boundary{Coef: m.Directions, Intercept: origin}).DecisionFunction(x)
}
