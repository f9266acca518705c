package cluster

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A GaussianMixtureModel is a fitted [GaussianMixture].
type GaussianMixtureModel struct {
	Weights     []float64
	Means       *mlref.Matrix   // a row for each component
	Covariances []*mlref.Matrix // a whole matrix for each component, whatever the CovarianceType
	LowerBound  float64         // the mean log-likelihood before the last step
	Iterations  int
	Converged   bool

	covarianceType CovarianceType
	whiteners      []*mlref.Matrix // the inverse of each covariance's Cholesky factor
}

// Predict returns the likeliest component of each sample.
func (m *GaussianMixtureModel) Predict(x *mlref.Matrix) ([]int, error) {
	shares, _, err := m.query(x)
	if err != nil {
		return nil, err
	}
	return mlref.Map(mlref.Range(x.Len()), func(i int) int { return stats.ArgMax(shares.Row(i)) }), nil
}

// PredictProba returns the probability of each component for each sample.
func (m *GaussianMixtureModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	shares, _, err := m.query(x)
	return shares, err
}

// ScoreSamples returns the logarithm of the density at each sample. Their mean
// is scikit-learn's score.
func (m *GaussianMixtureModel) ScoreSamples(x *mlref.Matrix) ([]float64, error) {
	_, logDensities, err := m.query(x)
	return logDensities, err
}

// AIC is Akaike's criterion: 2·parameters − 2·log-likelihood. Lower is better.
func (m *GaussianMixtureModel) AIC(x *mlref.Matrix) (float64, error) {
	logDensities, err := m.ScoreSamples(x)
	return 2*m.parameters() - 2*stats.Sum(logDensities), err
}

// BIC is the Bayesian criterion: ln(samples)·parameters − 2·log-likelihood.
func (m *GaussianMixtureModel) BIC(x *mlref.Matrix) (float64, error) {
	logDensities, err := m.ScoreSamples(x)
	return math.Log(float64(len(logDensities)))*m.parameters() - 2*stats.Sum(logDensities), err
}

// parameters counts the free numbers in the covariances, the means and the weights.
func (m *GaussianMixtureModel) parameters() float64 {
	k, n := m.Means.Dims()
	covariances := [...]int{Full: k * n * (n + 1) / 2, Tied: n * (n + 1) / 2, Diagonal: k * n, Spherical: k}
	return float64(covariances[m.covarianceType] + k*n + k - 1)
}

func (m *GaussianMixtureModel) query(x *mlref.Matrix) (shares *mlref.Matrix, logDensities []float64, err error) {
	defer check.Named("cluster.GaussianMixture", &err)
	if err := check.Query(x, m.Means.Width()); err != nil {
		return nil, nil, err
	}
	shares, logDensities = m.expect(x.Dense())
	return shares, logDensities, nil
}

// expect returns each component's share of each sample, and the logarithm of
// the mixture's density there.
func (m *GaussianMixtureModel) expect(x *mlref.Matrix) (shares *mlref.Matrix, logDensities []float64) {
	components, n := m.Means.Dims()
	shares, logDensities = mlref.NewMatrix(x.Len(), components, nil), make([]float64, x.Len())
	whiteners := mlref.Map(m.whiteners, kernel.PackColumns)
	logPeaks := mlref.Zip(m.Weights, m.whiteners, func(weight float64, whitener *mlref.Matrix) float64 {
		return math.Log(weight) + stats.Sum(mlref.Map(diagonal(whitener), math.Log)) - float64(n)/2*math.Log(2*math.Pi)
	})
	const cachedRows = 256 // A block of this many centred rows stays in the cache.
	parallel.Blocks(x.Len(), cachedRows, func(from, to int) {
		centred := mlref.NewMatrix(to-from, n, nil)
		for k, whitener := range whiteners {
			for i := range centred.Len() {
				floats.SubTo(centred.Row(i), x.Row(from+i), m.Means.Row(k))
			}
			eachRow(kernel.Product, centred.Data(), whitener.Padded(), func(i int, whitened []float64) {
				shares.Row(from + i)[k] = logPeaks[k] - kernel.Dot(whitened, whitened)/2
			})
		}
		for i := from; i < to; i++ {
			logDensities[i] = slices.Max(shares.Row(i))
		}
		kernel.Softmax(shares.Data()[from*components:to*components], components)
		// The density is its largest term over that term's share.
		for i := from; i < to; i++ {
			logDensities[i] -= math.Log(slices.Max(shares.Row(i)))
		}
	})
	return shares, logDensities
}
