package dummy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Regressor is scikit-learn's DummyRegressor. It predicts the mean of the
// targets, unless one of its fields names another number.
type Regressor struct {
	Median   bool
	Quantile *float64 // from 0 to 1
	Constant *float64
}

// A RegressorModel is a fitted [Regressor].
type RegressorModel struct {
	Constant float64 // what it predicts
	width    int
}

// Fit finds the number to predict. The features may hold anything, NaN included.
func (r Regressor) Fit(x *mlref.Matrix, y []float64) (*RegressorModel, error) {
	return r.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample. As in scikit-learn, a
// weighted median or quantile is one of the targets, never a value between two.
func (r Regressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *RegressorModel, err error) {
	defer check.Named("dummy.Regressor", &err)
	if err := cmp.Or(r.validate(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	model := &RegressorModel{width: x.Width()}
	switch {
	case r.Constant != nil:
		model.Constant = *r.Constant
	case weights != nil:
		model.Constant = r.weighted(y, weights)
	case r.Median:
		model.Constant = stats.Median(y)
	case r.Quantile != nil:
		// scikit-learn goes by way of a percentage, which can cost the last bit.
		model.Constant = stats.Quantile(y, *r.Quantile*100/100)
	default:
		model.Constant = stats.Mean(y)
	}
	return model, nil
}

func (r Regressor) weighted(y, weights []float64) float64 {
	if !r.Median && r.Quantile == nil {
		terms := make([]float64, len(y))
		for i, weight := range weights {
			terms[i] = y[i] * weight
		}
		return stats.Sum(terms) / stats.Sum(weights)
	}
	order := stats.ArgSort(y)
	reached := mlref.Take(weights, order)
	for k := 1; k < len(reached); k++ {
		reached[k] += reached[k-1]
	}
	share := *cmp.Or(r.Quantile, new(0.5)) * 100 / 100 // by way of a percentage, as above
	// A goal above zero passes over the smallest targets if they have no weight.
	k, _ := slices.BinarySearch(reached, max(share*reached[len(y)-1], math.SmallestNonzeroFloat64))
	return y[order[min(k, len(y)-1)]]
}

func (r Regressor) validate(x *mlref.Matrix, y []float64) error {
	switch {
	case mlref.Count([]bool{r.Median, r.Quantile != nil, r.Constant != nil}, true) > 1:
		return errors.New("set only one of Median, Quantile and Constant")
	case r.Quantile != nil && !(*r.Quantile >= 0 && *r.Quantile <= 1):
		return fmt.Errorf("the quantile is %v, but must be from 0 to 1", *r.Quantile)
	case r.Constant != nil && !(math.Abs(*r.Constant) <= math.MaxFloat64):
		return fmt.Errorf("the constant is %v", *r.Constant)
	}
	if err := check.Shape(x); err != nil {
		return err
	}
	return check.Targets(x.Len(), y)
}

// Predict returns the same number for each sample.
func (m *RegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("dummy.Regressor", &err)
	if err := check.Width(x, m.width); err != nil {
		return nil, err
	}
	return slices.Repeat([]float64{m.Constant}, x.Len()), nil
}
