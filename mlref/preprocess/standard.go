package preprocess

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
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

	counts  []float64 // of the numbers seen in each column
	centred bool
}

// Fit learns each column's mean and variance.
func (s StandardScaler) Fit(x *mlref.Matrix) (*StandardScalerModel, error) {
	return s.PartialFit(nil, x)
}

// PartialFit returns the model of x together with the samples of an earlier
// model, which may be nil and does not change.
func (s StandardScaler) PartialFit(earlier *StandardScalerModel, x *mlref.Matrix) (_ *StandardScalerModel, err error) {
	defer check.Named("preprocess.StandardScaler", &err)
	m := &StandardScalerModel{centred: !s.NoMean}
	if m.Mean, m.counts, err = presentMeans(x); err != nil {
		return nil, err
	}
	if m.Var, err = presentVariances(x, m.Mean, m.counts); err != nil {
		return nil, err
	}
	if earlier != nil {
		if err := check.Width(x, len(earlier.Mean)); err != nil {
			return nil, err
		}
		m.pool(earlier)
	}
	m.Scale = ones(x.Width())
	for j, variance := range m.Var {
		if !s.NoStd && !onlyRounding(variance, m.Mean[j], m.counts[j]) {
			m.Scale[j] = math.Sqrt(variance)
		}
	}
	return m, nil
}

// pool adds another model's samples to the moments (Chan, Golub and LeVeque, 1983).
func (m *StandardScalerModel) pool(other *StandardScalerModel) {
	for j, theirs := range other.counts {
		ours, gap := m.counts[j], other.Mean[j]-m.Mean[j]
		n := ours + theirs
		if ours == 0 {
			m.Mean[j], m.Var[j] = other.Mean[j], other.Var[j]
		} else if theirs > 0 {
			m.Mean[j] += gap * theirs / n
			m.Var[j] = (ours*m.Var[j] + theirs*other.Var[j] + gap*gap*ours*theirs/n) / n
		}
		m.counts[j] = n
	}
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
		scaled := mlref.Zip(sparse.Values, sparse.Columns, func(v float64, j int32) float64 { return v * (1 / scale[j]) })
		return withValues(x, scaled), nil
	}
	return rowMap{check.SamplesWithMissing, len(scale), len(scale), inPlace}.apply(x, func(out, in []float64) {
		kernel.Standardise(out, in, center, scale)
	})
}

// stretch returns x·scale + shift.
func stretch(x *mlref.Matrix, scale, shift []float64) (*mlref.Matrix, error) {
	rows := rowMap{validate: check.SamplesWithMissing, fitted: len(scale), width: len(scale)}
	return rows.apply(x, func(out, in []float64) {
		for j, v := range in {
			out[j] = float64(v*scale[j]) + shift[j]
		}
	})
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }
