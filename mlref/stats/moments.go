package stats

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Mean returns the arithmetic mean.
func Mean[T Number](values []T) float64 { return float64(Sum(values)) / float64(len(values)) }

// Share returns the fraction of a mask that is true: NumPy's mask.mean().
func Share(mask []bool) float64 { return float64(mlref.Count(mask, true)) / float64(len(mask)) }

// Var returns Σ(v − mean)² / (n − ddof). NumPy's default ddof is 0, and pandas' is 1.
func Var(values []float64, ddof int) float64 {
	mean := Mean(values)
	return perDegree(coMoment(values, mean, values, mean), len(values)-ddof)
}

// Std returns the square root of [Var].
func Std(values []float64, ddof int) float64 { return math.Sqrt(Var(values, ddof)) }

// Corr returns Pearson's correlation, which is NaN if either side is constant.
func Corr(a, b []float64) float64 {
	mustPair("stats.Corr", a, b)
	meanA, meanB := Mean(a), Mean(b)
	spreadA, spreadB := math.Sqrt(coMoment(a, meanA, a, meanA)), math.Sqrt(coMoment(b, meanB, b, meanB))
	return max(-1, min(1, coMoment(a, meanA, b, meanB)/spreadA/spreadB))
}

func coMoment(a []float64, meanA float64, b []float64, meanB float64) float64 {
	return SumOf(len(a), func(products []float64, from int) {
		a, b := a[from:][:len(products)], b[from:][:len(products)]
		for i := range products {
			products[i] = (a[i] - meanA) * (b[i] - meanB)
		}
	})
}

func perDegree(squares float64, degreesOfFreedom int) float64 {
	if degreesOfFreedom <= 0 {
		return math.NaN()
	}
	return squares / float64(degreesOfFreedom)
}

func mustPair(name string, a, b []float64) {
	if len(a) != len(b) {
		check.Refuse(name, "slices of lengths %d and %d", len(a), len(b))
	}
}
