// Package pairwise compares each row of one matrix with each row of another,
// as sklearn.metrics.pairwise does.
//
// Euclidean distances are summed from differences, so equal rows are exactly
// zero apart. scikit-learn expands the square instead, and can put them about
// 1e-8 of their length apart.
package pairwise

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
)

// A Metric is a way to measure the distance between two rows: one of the
// constants, or the result of [Minkowski]. The zero value is Euclidean.
type Metric = space.Metric

// The metrics, for rows a and b.
const (
	Euclidean = space.Euclidean // √Σ(aₖ−bₖ)²
	Manhattan = space.Manhattan // Σ|aₖ−bₖ|
	Chebyshev = space.Chebyshev // max|aₖ−bₖ|
	Cosine    = space.Cosine    // 1 − a·b/(‖a‖‖b‖), and 1 if either is zero
)

// Minkowski returns the metric (Σ|aₖ−bₖ|ᵖ)^(1/p). Using it is an error unless p
// is positive.
func Minkowski(p float64) Metric { return space.Minkowski(p) }

// Distances returns the distance from each row of x to each row of y. If y is x
// itself, the diagonal is zero.
func Distances(x, y *mlref.Matrix, metric Metric) (_ *mlref.Matrix, err error) {
	defer check.Named("pairwise.Distances", &err)
	if err := checkPair(x, y); err != nil {
		return nil, err
	}
	if err := space.Check(metric); err != nil {
		return nil, err
	}
	if metric != Cosine || x.Sparse() == nil || y.Sparse() == nil {
		return space.Matrix(metric, x, y), nil
	}
	distances := sparseCosines(x, y)
	for k, cosine := range distances.Data() {
		distances.Data()[k] = space.CosineDistance(cosine)
	}
	for i := 0; x == y && i < x.Len(); i++ {
		distances.Row(i)[i] = 0
	}
	return distances, nil
}

func checkPair(x, y *mlref.Matrix) error {
	if err := check.Samples(x); err != nil {
		return fmt.Errorf("in x, %w", err)
	}
	if err := check.Samples(y); err != nil {
		return fmt.Errorf("in y, %w", err)
	}
	if x.Width() != y.Width() {
		return fmt.Errorf("x has %d features and y has %d", x.Width(), y.Width())
	}
	return nil
}
