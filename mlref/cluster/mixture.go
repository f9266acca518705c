package cluster

import (
	"cmp"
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
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A CovarianceType is the shape that the components of a mixture may have.
type CovarianceType int

const (
	// Full gives each component a covariance matrix of its own.
	Full CovarianceType = iota
	// Tied gives all components the same matrix.
	Tied
	// Diagonal gives each component a variance for each feature.
	Diagonal
	// Spherical gives each component a single variance.
	Spherical
)

// GaussianMixture models the samples as draws from several normal
// distributions. It starts from the clusters of [KMeans], and raises the
// likelihood by expectation–maximisation (Dempster, Laird and Rubin, 1977).
type GaussianMixture struct {
	Components     int            // 0 means 1
	CovarianceType CovarianceType // 0 means Full
	Starts         int            // n_init; 0 means 1
	MaxIter        int            // 0 means 100
	Tol            *float64       // on the gain in mean log-likelihood; nil means 1e-3
	RegCovar       *float64       // added to every variance; nil means 1e-6
	RandomState    uint32
}

// Fit returns the best of the runs.
func (g GaussianMixture) Fit(x *mlref.Matrix) (best *GaussianMixtureModel, err error) {
	defer check.Named("cluster.GaussianMixture", &err)
	x = lastbits.Nudge(x)
	g.Components, g.Starts, g.MaxIter = cmp.Or(g.Components, 1), cmp.Or(g.Starts, 1), cmp.Or(g.MaxIter, 100)
	g.Tol, g.RegCovar = cmp.Or(g.Tol, new(1e-3)), cmp.Or(g.RegCovar, new(1e-6))
	if err := g.check(x); err != nil {
		return nil, err
	}
	x = x.Dense()
	rng := random.NewLegacy(g.RandomState)
	for range g.Starts {
		clusters, err := KMeans{Clusters: g.Components}.fit(x, rng)
		if err != nil {
			return nil, err
		}
		model, err := g.run(x, clusters.Labels)
		if err != nil {
			return nil, err
		}
		if best == nil || model.LowerBound > best.LowerBound {
			best = model
		}
	}
	return best, nil
}

func (g GaussianMixture) check(x *mlref.Matrix) error {
	if err := check.Samples(x); err != nil {
		return err
	}
	switch {
	case g.Components < 0 || x.Len() < max(g.Components, 2):
		return fmt.Errorf("cannot fit %d components to %d samples", g.Components, x.Len())
	case g.CovarianceType < Full || g.CovarianceType > Spherical:
		return fmt.Errorf("unknown CovarianceType %d", g.CovarianceType)
	case g.Starts < 0 || g.MaxIter < 0 || !(*g.Tol >= 0 && *g.RegCovar >= 0):
		return errors.New("none of Starts, MaxIter, Tol and RegCovar may be negative")
	}
	return nil
}

// run alternates the two steps, starting with each sample wholly in its cluster.
func (g GaussianMixture) run(x *mlref.Matrix, labels []int) (*GaussianMixtureModel, error) {
	shares, logDensities := mlref.NewMatrix(x.Len(), g.Components, nil), make([]float64, x.Len())
	for i, label := range labels {
		shares.Row(i)[label] = 1
	}
	model, err := g.maximise(x, shares)
	for iterations, before := 1, math.Inf(-1); err == nil; iterations++ {
		model.expect(x, shares, logDensities)
		if model, err = g.maximise(x, shares); err != nil {
			break
		}
		model.LowerBound, model.Iterations = stats.Mean(logDensities), iterations
		model.Converged = math.Abs(model.LowerBound-before) < *g.Tol
		if model.Converged || iterations == g.MaxIter {
			return model, nil
		}
		before = model.LowerBound
	}
	return nil, err
}

// maximise returns the likeliest mixture, given each component's share of each sample.
func (g GaussianMixture) maximise(x, shares *mlref.Matrix) (*GaussianMixtureModel, error) {
	// scikit-learn adds this, so that an empty component divides by no zero.
	const leastSize = 10 * 0x1p-52
	sizes := mlref.Map(stats.ColumnSums(shares), func(size float64) float64 { return size + leastSize })
	total, roots := stats.Sum(sizes), make([]float64, x.Len())
	m := &GaussianMixtureModel{Means: kernel.TMul(shares, x), covarianceType: g.CovarianceType}
	for k, size := range sizes {
		mean := m.Means.Row(k)
		floats.Scale(1/size, mean)
		for i := range roots {
			roots[i] = shares.Data()[i*g.Components+k]
		}
		kernel.Sqrt(roots, roots)
		covariance := kernel.CenteredGram(x, mean, roots)
		floats.Scale(1/size, covariance.Data())
		m.Weights, m.Covariances = append(m.Weights, size/total), append(m.Covariances, covariance)
	}
	g.CovarianceType.constrain(m.Covariances, m.Weights)
	for _, covariance := range m.Covariances {
		for j := range covariance.Len() {
			covariance.Row(j)[j] += *g.RegCovar
		}
		// If the covariance is RᵀR, then multiplying by R⁻¹ makes it the identity.
		r := leastsq.InverseCholesky(covariance)
		if r == nil {
			return nil, errors.New("a component has collapsed: use fewer, raise RegCovar or scale the features")
		}
		m.whiteners = append(m.whiteners, r)
	}
	return m, nil
}

// constrain overwrites full covariances with the likeliest ones of this type.
func (t CovarianceType) constrain(covariances []*mlref.Matrix, weights []float64) {
	n := covariances[0].Len()
	switch t {
	case Tied:
		pooled := make([]float64, n*n)
		for k, covariance := range covariances {
			kernel.Axpy(weights[k], covariance.Data(), pooled)
		}
		for _, covariance := range covariances {
			copy(covariance.Data(), pooled)
		}
	case Diagonal, Spherical:
		for _, covariance := range covariances {
			variances := diagonal(covariance)
			if t == Spherical {
				variances = slices.Repeat([]float64{stats.Mean(variances)}, n)
			}
			clear(covariance.Data())
			for j, variance := range variances {
				covariance.Row(j)[j] = variance
			}
		}
	}
}

func diagonal(m *mlref.Matrix) []float64 {
	return mlref.Map(mlref.Range(m.Len()), func(j int) float64 { return m.At(j, j) })
}
