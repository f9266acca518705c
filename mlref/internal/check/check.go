// Package check validates what estimators are given, so that all of them
// refuse the same input in the same words.
package check

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// Shape refuses a matrix without rows or columns.
func Shape(x *mlref.Matrix) error {
	switch {
	case x == nil || x.Len() == 0:
		return errors.New("no samples")
	case x.Width() == 0:
		return errors.New("no features")
	}
	return nil
}

// Samples refuses a matrix that is empty or not finite.
func Samples(x *mlref.Matrix) error { return values(x, false) }

// SamplesWithMissing is [Samples] for an estimator that accepts NaN.
func SamplesWithMissing(x *mlref.Matrix) error { return values(x, true) }

// Training is [Samples] and [Targets].
func Training[Y any](x *mlref.Matrix, y []Y) error {
	if err := Samples(x); err != nil {
		return err
	}
	return Targets(x.Len(), y)
}

// Targets refuses anything but one target for each sample, finite if a float.
func Targets[Y any](samples int, y []Y) error {
	if len(y) != samples {
		return fmt.Errorf("%d samples but %d targets", samples, len(y))
	}
	if numbers, ok := any(y).([]float64); ok {
		if i := firstRefused(numbers, false); i >= 0 {
			return fmt.Errorf("target %d is %v", i, numbers[i])
		}
	}
	return nil
}

// Width refuses a matrix that is empty or has other than the fitted number of
// features.
func Width(x *mlref.Matrix, fitted int) error {
	if err := Shape(x); err != nil {
		return err
	}
	if x.Width() != fitted {
		return fmt.Errorf("%d features, but the model was fitted on %d", x.Width(), fitted)
	}
	return nil
}

// Query is [Width] and [Samples]: what a model asks before it predicts.
func Query(x *mlref.Matrix, fitted int) error {
	if err := Width(x, fitted); err != nil {
		return err
	}
	return Samples(x)
}

func values(x *mlref.Matrix, allowNaN bool) error {
	if err := Shape(x); err != nil {
		return err
	}
	if s := x.Sparse(); s != nil {
		if k := firstRefused(s.Values, allowNaN); k >= 0 {
			return fmt.Errorf("column %d holds %v", s.Columns[k], s.Values[k])
		}
	} else if k := firstRefused(x.Data(), allowNaN); k >= 0 {
		return fmt.Errorf("row %d, column %d is %v", k/x.Width(), k%x.Width(), x.Data()[k])
	}
	return nil
}

func firstRefused(values []float64, allowNaN bool) int {
	if allFinite(values) {
		return -1
	}
	for k, v := range values {
		// Testing allowNaN first avoids a branch that the processor would mispredict on scattered gaps.
		if v > math.MaxFloat64 || v < -math.MaxFloat64 || !allowNaN && math.IsNaN(v) {
			return k
		}
	}
	return -1
}

// allFinite is a quick test, by whether the sum of squares is finite. It may say
// false for very large values, but never says true wrongly.
func allFinite(values []float64) bool {
	const block = 1 << 19 // Fewer values are not worth waking another core for.
	if len(values) <= block {
		return kernel.Dot(values, values) <= math.MaxFloat64
	}
	finite := make([]bool, 1+(len(values)-1)/block)
	parallel.Blocks(len(values), block, func(from, to int) { finite[from/block] = allFinite(values[from:to]) })
	return !slices.Contains(finite, false)
}
