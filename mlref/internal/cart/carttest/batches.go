package carttest

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

// A PartialFit is a regressor's method of that name.
type PartialFit[Y, M any] = func(earlier *M, x *mlref.Matrix, y []Y, weights []float64) (*M, error)

// WithClasses makes a [PartialFit] of a classifier's method.
func WithClasses[M any](
	classes []int, fit func(earlier *M, x *mlref.Matrix, y, classes []int, weights []float64) (*M, error),
) PartialFit[int, M] {
	return func(earlier *M, x *mlref.Matrix, y []int, weights []float64) (*M, error) {
		return fit(earlier, x, y, classes, weights)
	}
}

// FitBatches is the Go half of fit_batches in tools/oracle/batches.py.
func FitBatches[Y, M any](c *oracle.Case, y []Y, fit PartialFit[Y, M]) *M {
	x, weights := c.Matrix("x"), Weights(c)
	batches := slices.Collect(slices.Chunk(mlref.Range(len(y)), c.Int("batch")))
	samples := mlref.Map(batches, x.Take)
	return oracle.Timed(c, "fit", func() (model *M, err error) {
		for b, rows := range batches {
			var own []float64
			if weights != nil {
				own = mlref.Take(weights, rows)
			}
			if model, err = fit(model, samples[b], mlref.Take(y, rows), own); err != nil {
				return nil, err
			}
		}
		return model, nil
	})
}
