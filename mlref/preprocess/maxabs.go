package preprocess

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// MaxAbsScaler divides each column by its largest absolute training value,
// which keeps a sparse matrix sparse.
type MaxAbsScaler struct{}

// A MaxAbsScalerModel is a fitted [MaxAbsScaler].
type MaxAbsScalerModel struct {
	MaxAbs []float64
	Scale  []float64 // the same, but 1 for a column of zeros
}

// Fit learns each column's largest absolute value.
func (MaxAbsScaler) Fit(x *mlref.Matrix) (_ *MaxAbsScalerModel, err error) {
	defer check.Named("preprocess.MaxAbsScaler", &err)
	lows, highs, err := checkedExtremes(x)
	if err != nil {
		return nil, err
	}
	largest := mlref.Zip(lows, highs, func(low, high float64) float64 { return max(-low, high) })
	return &MaxAbsScalerModel{largest, mlref.Map(largest, divisor)}, nil
}

// Transform scales the samples.
func (m *MaxAbsScalerModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.MaxAbsScaler", &err)
	return standardise(x, make([]float64, len(m.Scale)), m.Scale, false)
}
