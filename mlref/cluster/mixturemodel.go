package cluster

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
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
	if err := m.check(x); err != nil {
		return nil, err
	}
	labels, components := make([]int, x.Len()), mlref.Range(len(m.Weights))
	m.eachLogJoint(x.Dense(), func(from, to int, logs []float64) {
		classweight.Likeliest(labels[from:to], logs, components)
	})
	return labels, nil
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

func (m *GaussianMixtureModel) check(x *mlref.Matrix) (err error) {
	defer check.Named("cluster.GaussianMixture", &err)
	return check.Query(x, m.Means.Width())
}

func (m *GaussianMixtureModel) query(x *mlref.Matrix) (shares *mlref.Matrix, logDensities []float64, err error) {
	if err := m.check(x); err != nil {
		return nil, nil, err
	}
	shares, logDensities = mlref.NewMatrix(x.Len(), len(m.Weights), nil), make([]float64, x.Len())
	m.expect(x.Dense(), shares, logDensities)
	return shares, logDensities, nil
}

// expect writes each component's share of each sample, and the logarithm of
// the mixture's density there.
func (m *GaussianMixtureModel) expect(x, shares *mlref.Matrix, logDensities []float64) {
	components, numbers := len(m.Weights), mlref.Range(len(m.Weights))
	m.eachLogJoint(x, func(from, to int, logs []float64) {
		var likeliest [batchRows]int
		var largestShares [batchRows]float64
		block := shares.Data()[from*components : to*components]
		copy(block, logs)
		kernel.Softmax(block, components)
		// The density is its largest term over that term's share.
		classweight.Likeliest(likeliest[:to-from], logs, numbers)
		for i, k := range likeliest[:to-from] {
			logDensities[from+i], largestShares[i] = logs[i*components+k], block[i*components+k]
		}
		kernel.Log(largestShares[:to-from], largestShares[:to-from])
		floats.Sub(logDensities[from:to], largestShares[:to-from])
	})
}

// eachLogJoint passes visit, for a batch of samples at a time and on all cores,
// the logarithm of each component's weight times its density.
func (m *GaussianMixtureModel) eachLogJoint(x *mlref.Matrix, visit func(from, to int, logs []float64)) {
	components, n := m.Means.Dims()
	logPeaks := mlref.Zip(m.Weights, m.whiteners, func(weight float64, whitener *mlref.Matrix) float64 {
		return math.Log(weight) + stats.Sum(mlref.Map(diagonal(whitener), math.Log)) - float64(n)/2*math.Log(2*math.Pi)
	})
	halves := slices.Repeat([]float64{0.5}, n)
	parallel.Blocks(x.Len(), blockRows, func(from, end int) {
		centred, whitened := make([]float64, batchRows*n), make([]float64, batchRows*n)
		logs, distances := make([]float64, batchRows*components), make([]float64, batchRows)
		for ; from < end; from += batchRows {
			rows := min(batchRows, end-from)
			centred, whitened, distances := centred[:rows*n], whitened[:rows*n], distances[:rows]
			for k, whitener := range m.whiteners {
				copy(centred, x.Data()[from*n:])
				kernel.AddToRows(centred, -1, m.Means.Row(k))
				kernel.Columns(whitener).Pairs(kernel.Product, whitened, n, centred)
				floats.Mul(whitened, whitened)
				kernel.MatVec(distances, whitened, halves)
				for i, distance := range distances {
					logs[i*components+k] = logPeaks[k] - distance
				}
			}
			visit(from, from+rows, logs[:rows*components])
		}
	})
}
