package cart

import (
	"errors"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

const (
	// Nodes, of which there can be twice as many, are numbered in 31 bits.
	maxRows = 1_000_000_000
	// The least number that rounds to an infinite float32.
	float32Overflow = 0x1.ffffffp127
)

// Check refuses samples that are empty or do not fit a float32. NaN is allowed.
func Check(x *mlref.Matrix) error {
	if err := check.Shape(x); err != nil {
		return err
	}
	const problem = "too large for the float32 that trees use"
	if s := x.Sparse(); s != nil {
		if k := firstTooLarge(s.Values); k >= 0 {
			return fmt.Errorf("column %d holds %v, %s", s.Columns[k], s.Values[k], problem)
		}
	} else if k := firstTooLarge(x.Data()); k >= 0 {
		return fmt.Errorf("row %d, column %d is %v, %s", k/x.Width(), k%x.Width(), x.Data()[k], problem)
	}
	return nil
}

func firstTooLarge(values []float64) int {
	for k, v := range values {
		if math.Abs(v) >= float32Overflow {
			return k
		}
	}
	return -1
}

// Prepare checks what every estimator is given, and ranks the samples. Nil
// weights are all one.
func Prepare[Y any](x *mlref.Matrix, y []Y, weights []float64, limits Limits) (*Columns, Limits, error) {
	if err := Check(x); err != nil {
		return nil, limits, err
	}
	if x.Len() > maxRows {
		return nil, limits, errors.New("more than a billion samples")
	}
	if err := check.Targets(x.Len(), y); err != nil {
		return nil, limits, err
	}
	if err := CheckWeights(x.Len(), weights); err != nil {
		return nil, limits, err
	}
	limits, err := limits.resolve(x.Width())
	if err != nil {
		return nil, limits, err
	}
	if limits.RandomSplits {
		return unranked(x), limits, nil
	}
	return rank(x), limits, nil
}

// ClassWeighted multiplies checked sample weights by class weights, if any are
// set. Balancing makes the classes equal in their totals of the basis, which is
// nil to count samples.
func ClassWeighted(
	weights, basis []float64, classes, codes []int, balanced bool, byClass map[int]float64,
) ([]float64, error) {
	if !balanced && len(byClass) == 0 {
		return weights, nil
	}
	factors, err := classweight.Resolve(classes, classweight.Totals(codes, len(classes), basis), balanced, byClass)
	if err != nil {
		return nil, err
	}
	weights = classweight.Apply(factors, codes, weights)
	return weights, CheckWeights(len(codes), weights)
}

// CheckWeights is [check.Weights] for weights whose sum must be finite too.
func CheckWeights(samples int, weights []float64) error {
	if err := check.Weights(samples, weights); err != nil {
		return err
	}
	if math.IsInf(stats.Sum(weights), 0) {
		return errors.New("the weights are too large to add up")
	}
	return nil
}

// Check refuses a value that is none of the criteria.
func (c Criterion) Check() error {
	if c != Gini && c != Entropy {
		return fmt.Errorf("unknown Criterion %d", c)
	}
	return nil
}
