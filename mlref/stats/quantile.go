package stats

import (
	"math"
	"math/bits"
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 { return MedianInPlace(slices.Clone(values)) }

// MedianInPlace is [Median] for scratch values, which it reorders.
func MedianInPlace(values []float64) float64 {
	if undefined(values) {
		return math.NaN()
	}
	lower, upper := neighbours(values, (len(values)-1)/2)
	if len(values)%2 == 1 {
		return lower
	}
	return (lower + upper) / 2
}

// Quantile returns the value at position q·(n − 1) in sorted order,
// interpolating linearly: NumPy's default, and method 7 of Hyndman and Fan,
// "Sample quantiles in statistical packages" (1996). q must be from 0 to 1.
func Quantile(values []float64, q float64) float64 { return Quantiles(values, q)[0] }

// Quantiles returns the [Quantile] at each q.
func Quantiles(values []float64, qs ...float64) []float64 {
	return QuantilesInPlace(slices.Clone(values), qs...)
}

// QuantilesInPlace is [Quantiles] for scratch values, which it reorders.
func QuantilesInPlace(values []float64, qs ...float64) []float64 {
	if undefined(values) {
		values = []float64{math.NaN()}
	}
	quantiles := make([]float64, len(qs))
	for i, q := range qs {
		if !(q >= 0 && q <= 1) {
			check.Refuse("stats.Quantile", "quantile %v is not from 0 to 1", q)
		}
		rank, fraction := math.Modf(float64(q * float64(len(values)-1)))
		lower, upper := neighbours(values, int(rank))
		// NumPy measures from the nearer end, which keeps the result monotonic.
		if fraction < 0.5 {
			quantiles[i] = lower + float64((upper-lower)*fraction)
		} else {
			quantiles[i] = upper - float64((upper-lower)*(1-fraction))
		}
	}
	return quantiles
}

func undefined(values []float64) bool { return math.IsNaN(Max(values)) }

// neighbours returns the values at a rank and at the next, if there is one.
// It reorders the values.
func neighbours(values []float64, rank int) (lower, upper float64) {
	selectRank(values, rank)
	if rank == len(values)-1 {
		return values[rank], values[rank]
	}
	return values[rank], Min(values[rank+1:])
}

// selectRank puts the value of a rank in its sorted place, with none larger
// before it and none smaller after (Hoare, "Algorithm 65: Find", 1961). It
// sorts what is left once that is 8 values or fewer, or after twice as many
// splits as good pivots would need.
func selectRank(values []float64, rank int) {
	for tries := 2 * bits.Len(uint(len(values))); tries > 0 && len(values) > 8; tries-- {
		n := len(values)
		a, b, c := values[n/4], values[n/2], values[n-n/4]
		pivot := max(min(a, b), min(max(a, b), c))
		split := partition(values, pivot)
		if split == 0 { // The pivot is the smallest value, so its copies are split off.
			split = partition(values, math.Nextafter(pivot, math.Inf(1)))
			if rank < split {
				return
			}
		}
		if rank < split {
			values = values[:split]
		} else {
			values, rank = values[split:], rank-split
		}
	}
	slices.Sort(values)
}

// partition moves the values below the pivot to the front and counts them.
// It swaps unconditionally, which leaves no branch to mispredict.
func partition(values []float64, pivot float64) (below int) {
	for i, v := range values {
		values[i], values[below] = values[below], v
		below += oneIf(v < pivot)
	}
	return below
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
