package neighbors

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Kernel is the bump that a [KernelDensity] puts on each sample.
type Kernel int

const (
	// Gaussian is the normal density, with the bandwidth as its deviation.
	Gaussian Kernel = iota
	// Tophat is even within a ball whose radius is the bandwidth.
	Tophat
)

// KernelDensity estimates a density as the mean of a kernel around each
// training sample (Parzen, 1962), under the Euclidean metric.
type KernelDensity struct {
	Bandwidth float64 // 0 means 1
	Kernel    Kernel  // 0 means Gaussian
}

// A KernelDensityModel is a fitted [KernelDensity].
type KernelDensityModel struct {
	settings KernelDensity
	samples  kernel.Panels
}

// Fit keeps a copy of the samples.
func (d KernelDensity) Fit(x *mlref.Matrix) (_ *KernelDensityModel, err error) {
	defer check.Named("neighbors.KernelDensity", &err)
	if err := check.Samples(x); err != nil {
		return nil, err
	}
	switch d.Bandwidth = cmp.Or(d.Bandwidth, 1); {
	case !(d.Bandwidth > 0 && d.Bandwidth <= math.MaxFloat64):
		return nil, fmt.Errorf("the Bandwidth is %v, but must be positive and finite", d.Bandwidth)
	case d.Kernel != Gaussian && d.Kernel != Tophat:
		return nil, fmt.Errorf("unknown Kernel %d", d.Kernel)
	}
	return &KernelDensityModel{d, kernel.Pack(x)}, nil
}

// ScoreSamples returns the logarithm of the density at each row of x. Their sum
// is scikit-learn's score.
//
// It adds up every training sample. scikit-learn subtracts bounds in a tree
// instead, which loses digits where the density is very low.
func (m *KernelDensityModel) ScoreSamples(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("neighbors.KernelDensity", &err)
	if err := check.Query(x, m.samples.Width()); err != nil {
		return nil, err
	}
	logScale := math.Log(float64(m.samples.Len())) + m.settings.logVolume(float64(x.Width()))
	logDensities := make([]float64, x.Len())
	parallel.Blocks(x.Len(), m.samples.RowsPerTask(), func(from, to int) {
		squares := make([]float64, m.samples.Len())
		for i := from; i < to; i++ {
			m.samples.Pairs(kernel.SquaredDifference, squares, 0, x.Row(i))
			logDensities[i] = m.settings.logSum(squares) - logScale
		}
	})
	return logDensities, nil
}

// logSum returns the logarithm of the sum of the kernel, with a peak of 1, at
// these squared distances. It overwrites them.
func (d KernelDensity) logSum(squares []float64) float64 {
	if d.Kernel == Tophat {
		inside := floats.Count(func(square float64) bool { return math.Sqrt(square) < d.Bandwidth }, squares)
		return math.Log(float64(inside))
	}
	// Measuring from the nearest sample keeps the terms from underflowing.
	nearest, factor := stats.Min(squares), -0.5/(d.Bandwidth*d.Bandwidth)
	for j, square := range squares {
		squares[j] = (square - nearest) * factor
	}
	kernel.Exp(squares, squares)
	return math.Log(stats.Sum(squares)) + nearest*factor
}

// logVolume returns the logarithm of that kernel's integral in n dimensions.
func (d KernelDensity) logVolume(n float64) float64 {
	if d.Kernel == Tophat {
		logGamma, _ := math.Lgamma(n/2 + 1)
		return n*math.Log(d.Bandwidth*math.SqrtPi) - logGamma
	}
	return n * math.Log(d.Bandwidth*math.Sqrt2*math.SqrtPi)
}
