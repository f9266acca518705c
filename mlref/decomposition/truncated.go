package decomposition

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// TruncatedSVD finds the leading right singular vectors of the samples by the
// [Randomized] method. Unlike [PCA] it does not centre them. On counts of words
// it is latent semantic analysis (Deerwester and others, 1990).
type TruncatedSVD struct {
	Components  int  // 0 means 2
	Iterations  *int // of the power method; nil means 5
	RandomState uint32
}

// A TruncatedSVDModel is a fitted [TruncatedSVD].
type TruncatedSVDModel struct {
	Components             *mlref.Matrix // a row each, whose largest entry is positive
	ExplainedVariance      []float64     // of the transformed samples, which need not descend
	ExplainedVarianceRatio []float64
	SingularValues         []float64
}

// Fit finds the components, but no more than there are samples.
func (t TruncatedSVD) Fit(x *mlref.Matrix) (_ *TruncatedSVDModel, err error) {
	defer check.Named("decomposition.TruncatedSVD", &err)
	x = lastbits.Nudge(x)
	if err := check.Samples(x); err != nil {
		return nil, err
	}
	k, iterations := cmp.Or(t.Components, 2), *cmp.Or(t.Iterations, new(5))
	switch {
	case x.Width() < 2:
		return nil, errors.New("there must be at least two features")
	case k < 0 || k > x.Width():
		return nil, fmt.Errorf("cannot find %d components in %d features", k, x.Width())
	case iterations < 0:
		return nil, fmt.Errorf("negative Iterations %d", iterations)
	}
	k = min(k, x.Len())
	found, err := randomized(x, k, iterations, t.RandomState)
	if err != nil {
		return nil, err
	}
	components := leading(found.axes, k)
	variances := stats.ColumnVars(kernel.MulT(x, components), 0)
	total := sumOfSquares(x, stats.ColumnMeans(x)) / float64(x.Len())
	return &TruncatedSVDModel{
		Components:             components,
		ExplainedVariance:      variances,
		ExplainedVarianceRatio: mlref.Map(variances, func(variance float64) float64 { return variance / total }),
		SingularValues:         mlref.Map(found.squares, math.Sqrt),
	}, nil
}

// Transform returns each sample's coordinates along the components.
func (m *TruncatedSVDModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("decomposition.TruncatedSVD", &err)
	if err := check.Query(x, m.Components.Width()); err != nil {
		return nil, err
	}
	return kernel.MulT(x, m.Components), nil
}

// InverseTransform returns the samples that have the given coordinates.
func (m *TruncatedSVDModel) InverseTransform(z *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("decomposition.TruncatedSVD", &err)
	if err := check.Query(z, m.Components.Len()); err != nil {
		return nil, err
	}
	return kernel.Mul(z, m.Components), nil
}
