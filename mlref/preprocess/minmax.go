package preprocess

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// MinMaxScaler maps each column linearly, so that its smallest and largest
// training values land on the ends of a range.
type MinMaxScaler struct {
	Range [2]float64 // {0, 0} means {0, 1}
	Clip  bool       // keep new samples within the range
}

// A MinMaxScalerModel is a fitted [MinMaxScaler]: x·Scale + Min.
type MinMaxScalerModel struct {
	DataMin, DataMax []float64
	Scale, Min       []float64
	clip             *[2]float64
}

// Fit learns each column's extremes.
func (s MinMaxScaler) Fit(x *mlref.Matrix) (*MinMaxScalerModel, error) { return s.PartialFit(nil, x) }

// PartialFit returns the model of x together with the samples of an earlier
// model, which may be nil and does not change.
func (s MinMaxScaler) PartialFit(earlier *MinMaxScalerModel, x *mlref.Matrix) (_ *MinMaxScalerModel, err error) {
	defer check.Named("preprocess.MinMaxScaler", &err)
	ends := cmp.Or(s.Range, [2]float64{0, 1})
	if !(ends[0] < ends[1]) {
		return nil, fmt.Errorf("the Range %v does not rise", ends)
	}
	m := &MinMaxScalerModel{}
	if m.DataMin, m.DataMax, err = checkedExtremes(x); err != nil {
		return nil, err
	}
	if earlier != nil {
		if err := check.Width(x, len(earlier.Scale)); err != nil {
			return nil, err
		}
		m.DataMin, m.DataMax = extremes(mlref.FromRows(m.DataMin, m.DataMax, earlier.DataMin, earlier.DataMax))
	}
	m.Scale = mlref.Zip(m.DataMin, m.DataMax, func(low, high float64) float64 {
		return (ends[1] - ends[0]) / divisor(high-low)
	})
	m.Min = mlref.Zip(m.DataMin, m.Scale, func(low, scale float64) float64 { return ends[0] - float64(low*scale) })
	if s.Clip {
		m.clip = &ends
	}
	return m, nil
}

// checkedExtremes is extremes on all cores, and refuses an infinity.
func checkedExtremes(x *mlref.Matrix) (lows, highs []float64, err error) {
	blocks, err := mapBlocks(x, check.SamplesWithMissing, blockCells, func(block *mlref.Matrix, _ int) []float64 {
		return slices.Concat(extremes(block))
	})
	if err != nil {
		return nil, nil, err
	}
	lows, highs = extremes(mlref.NewMatrix(2*len(blocks), x.Width(), slices.Concat(blocks...)))
	return lows, highs, nil
}

// extremes returns each column's least and greatest number, or NaN.
func extremes(x *mlref.Matrix) (lows, highs []float64) {
	lows, highs = slices.Repeat([]float64{math.Inf(1)}, x.Width()), slices.Repeat([]float64{math.Inf(-1)}, x.Width())
	for i := range x.Len() {
		kernel.Widen(lows, highs, x.Row(i))
	}
	for j := range lows {
		if lows[j] > highs[j] {
			lows[j], highs[j] = math.NaN(), math.NaN()
		}
	}
	return lows, highs
}

// divisor returns a column's spread, or 1 if that is below scikit-learn's 10ε.
func divisor(spread float64) float64 {
	if spread < 10*epsilon {
		return 1
	}
	return spread
}

// Transform scales the samples.
func (m *MinMaxScalerModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.MinMaxScaler", &err)
	scaled, err := stretch(x, m.Scale, m.Min)
	if err == nil && m.clip != nil {
		values := scaled.Data()
		for i, v := range values {
			values[i] = min(max(v, m.clip[0]), m.clip[1])
		}
	}
	return scaled, err
}

// InverseTransform takes scaled samples back to their units.
func (m *MinMaxScalerModel) InverseTransform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.MinMaxScaler", &err)
	return standardise(x, m.Min, m.Scale, false)
}
