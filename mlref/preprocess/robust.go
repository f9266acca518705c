package preprocess

import (
	"cmp"
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// RobustScaler maps each column to (x - median) / interquartile range, which
// outliers hardly move.
type RobustScaler struct {
	QuantileRange [2]float64 // in percent; {0, 0} means {25, 75}
	NoCentering   bool
	NoScaling     bool
}

// A RobustScalerModel is a fitted [RobustScaler].
type RobustScalerModel struct {
	Center []float64 // 0 with NoCentering
	Scale  []float64 // 1 for a range of zero, or with NoScaling
}

// Fit learns each column's median and range.
func (s RobustScaler) Fit(x *mlref.Matrix) (_ *RobustScalerModel, err error) {
	defer check.Named("preprocess.RobustScaler", &err)
	percents := cmp.Or(s.QuantileRange, [2]float64{25, 75})
	if !(0 <= percents[0] && percents[0] <= percents[1] && percents[1] <= 100) {
		return nil, fmt.Errorf("QuantileRange %v must rise within 0 to 100", percents)
	}
	if err := validateAll(x, check.SamplesWithMissing); err != nil {
		return nil, err
	}
	m := &RobustScalerModel{make([]float64, x.Width()), ones(x.Width())}
	forColumns(x, func(j int, present []float64) {
		quantiles := stats.QuantilesInPlace(present, percents[0]/100, 0.5, percents[1]/100)
		if !s.NoCentering {
			m.Center[j] = quantiles[1]
		}
		if !s.NoScaling {
			m.Scale[j] = divisor(quantiles[2] - quantiles[0])
		}
	})
	return m, nil
}

// Transform scales the samples.
func (m *RobustScalerModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.RobustScaler", &err)
	return standardise(x, m.Center, m.Scale, false)
}

// InverseTransform takes scaled samples back to their units.
func (m *RobustScalerModel) InverseTransform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.RobustScaler", &err)
	return stretch(x, m.Scale, m.Center)
}
