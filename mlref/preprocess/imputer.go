package preprocess

import (
	"errors"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Strategy is what an [Imputer] fills a column with.
type Strategy int

// The strategies. Of equally frequent values, MostFrequent takes the smallest.
const (
	Mean Strategy = iota
	Median
	MostFrequent
	Constant
)

// Imputer replaces each NaN with a statistic of its column, as SimpleImputer
// does. For categories, see [CategoryImputer].
type Imputer struct {
	Strategy  Strategy
	FillValue float64 // for Constant
	// KeepEmpty fills a column that has no number in training with FillValue.
	// Otherwise it is dropped.
	KeepEmpty bool
	// AddIndicator appends a column of 0 and 1, marking the gaps, for each
	// column that has any in training.
	AddIndicator bool
}

// An ImputerModel is a fitted [Imputer].
type ImputerModel struct {
	Statistics []float64 // each column's fill, or NaN if it is dropped
	Indicated  []int     // the columns that have an indicator
}

// Fit learns each column's fill.
func (im Imputer) Fit(x *mlref.Matrix) (_ *ImputerModel, err error) {
	defer check.Named("preprocess.Imputer", &err)
	switch {
	case im.Strategy < Mean || im.Strategy > Constant:
		return nil, fmt.Errorf("unknown Strategy %d", im.Strategy)
	case im.FillValue != 0 && im.Strategy != Constant:
		return nil, errors.New("FillValue needs the Constant strategy")
	}
	fills, counts, err := im.fills(x)
	if err != nil {
		return nil, err
	}
	model := &ImputerModel{Statistics: fills}
	for j, count := range counts {
		if count == 0 && im.KeepEmpty {
			fills[j] = im.FillValue
		} else if count == 0 {
			fills[j] = math.NaN()
		}
		if im.AddIndicator && int(count) < x.Len() {
			model.Indicated = append(model.Indicated, j)
		}
	}
	return model, nil
}

// fills returns each column's statistic, and how many numbers it has.
func (im Imputer) fills(x *mlref.Matrix) (fills, counts []float64, err error) {
	var statistic func([]float64) float64
	switch im.Strategy {
	case Mean:
		return presentMeans(x)
	case Median:
		statistic = stats.MedianInPlace
	case MostFrequent:
		statistic = mode
	case Constant:
		statistic = func([]float64) float64 { return im.FillValue }
	}
	if err := validateAll(x, check.SamplesWithMissing); err != nil {
		return nil, nil, err
	}
	fills, counts = make([]float64, x.Width()), make([]float64, x.Width())
	forColumns(x, func(j int, present []float64) { fills[j], counts[j] = statistic(present), float64(len(present)) })
	return fills, counts, nil
}

// mode returns the smallest of the most frequent values.
func mode(values []float64) float64 {
	sorted := stats.Sort(values)
	best, longest, start := math.NaN(), 0, 0
	for i, v := range sorted {
		if v != sorted[start] {
			start = i
		}
		if run := i - start + 1; run > longest {
			best, longest = v, run
		}
	}
	return best
}

// Transform fills the gaps.
func (m *ImputerModel) Transform(x *mlref.Matrix) (*mlref.Matrix, error) { return m.fill(x, false) }

// TransformInPlace is Transform that may overwrite x.
func (m *ImputerModel) TransformInPlace(x *mlref.Matrix) (*mlref.Matrix, error) {
	return m.fill(x, len(m.Indicated) == 0)
}

func (m *ImputerModel) fill(x *mlref.Matrix, inPlace bool) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.Imputer", &err)
	kept := mlref.Where(mlref.Not(mlref.Map(m.Statistics, math.IsNaN)))
	fills := mlref.Take(m.Statistics, kept)
	rows := rowMap{check.SamplesWithMissing, len(m.Statistics), len(kept) + len(m.Indicated), inPlace}
	return rows.apply(x, func(out, in []float64) {
		filled, indicators, fills := out[:len(kept)], out[len(kept):], fills[:len(kept)]
		for to, from := range kept {
			filled[to] = orElse(in[from], fills[to])
		}
		for to, from := range m.Indicated {
			indicators[to] = float64(oneIfNaN(in[from]))
		}
	})
}
