package preprocess

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// StandardScaler maps each column to (x - mean) / deviation, with the
// population's deviation. A constant column is only centred.
type StandardScaler struct {
	NoMean bool // do not centre, which keeps a sparse matrix sparse
	NoStd  bool // do not divide
}

// A StandardScalerModel is a fitted [StandardScaler].
type StandardScalerModel struct {
	Mean, Var []float64
	Scale     []float64 // the deviation; 1 for a constant column, or with NoStd
	centred   bool
}

// Fit learns each column's mean and variance.
func (s StandardScaler) Fit(x *mlref.Matrix) (_ *StandardScalerModel, err error) {
	defer check.Named("preprocess.StandardScaler", &err)
	means, counts, err := presentMeans(x)
	if err != nil {
		return nil, err
	}
	variances, err := presentVariances(x, means, counts)
	if err != nil {
		return nil, err
	}
	scale := ones(x.Width())
	for j, variance := range variances {
		if !s.NoStd && !onlyRounding(variance, means[j], counts[j]) {
			scale[j] = math.Sqrt(variance)
		}
	}
	return &StandardScalerModel{means, variances, scale, !s.NoMean}, nil
}

// Transform scales the samples.
func (m *StandardScalerModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.StandardScaler", &err)
	return standardise(x, m.center(), m.Scale, false)
}

// TransformInPlace is Transform that may overwrite x.
func (m *StandardScalerModel) TransformInPlace(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.StandardScaler", &err)
	return standardise(x, m.center(), m.Scale, true)
}

// InverseTransform takes scaled samples back to their units.
func (m *StandardScalerModel) InverseTransform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.StandardScaler", &err)
	return stretch(x, m.Scale, m.center())
}

func (m *StandardScalerModel) center() []float64 {
	if m.centred {
		return m.Mean
	}
	return make([]float64, len(m.Mean))
}

// standardise returns (x - center) / scale.
func standardise(x *mlref.Matrix, center, scale []float64, inPlace bool) (*mlref.Matrix, error) {
	if err := check.Width(x, len(scale)); err != nil {
		return nil, err
	}
	if sparse := x.Sparse(); sparse != nil && mlref.Count(center, 0) == len(center) {
		if err := check.SamplesWithMissing(x); err != nil {
			return nil, err
		}
		// scikit-learn multiplies a sparse matrix by the reciprocal.
		return withValues(x, mlref.Zip(sparse.Values, sparse.Columns, func(v float64, j int32) float64 { return v * (1 / scale[j]) })), nil
	}
	return rowMap{check.SamplesWithMissing, len(scale), len(scale), inPlace}.apply(x, func(out, in []float64) {
		for j, v := range in {
			out[j] = (v - center[j]) / scale[j]
		}
	})
}

// stretch returns x·scale + shift.
func stretch(x *mlref.Matrix, scale, shift []float64) (*mlref.Matrix, error) {
	return rowMap{validate: check.SamplesWithMissing, fitted: len(scale), width: len(scale)}.apply(x, func(out, in []float64) {
		for j, v := range in {
			out[j] = float64(v*scale[j]) + shift[j]
		}
	})
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }
