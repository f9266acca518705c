package stats

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Histogram counts the values in that many bins of equal width over their
// range, as numpy.histogram does. For NumPy's range, pass a [Linspace] to
// [HistogramOver].
func Histogram(values []float64, bins int) (counts []int, edges []float64) {
	low, high := 0.0, 1.0
	if len(values) > 0 {
		low, high = Min(values), Max(values)
	}
	if bins < 1 || !(high-low <= math.MaxFloat64) {
		check.Refuse("stats.Histogram", "cannot make %d bins from %v to %v", bins, low, high)
	}
	if low == high {
		low, high = low-0.5, high+0.5
	}
	edges = Linspace(low, high, bins+1)
	return HistogramOver(values, edges), edges
}

// HistogramOver counts the values between each edge and the next. A bin has its
// lower edge, and the last has its upper edge too. Other values are left out.
func HistogramOver(values, edges []float64) []int {
	if len(edges) < 2 || !slices.IsSorted(edges) {
		check.Refuse("stats.Histogram", "the edges %v must be two or more, and ascend", edges)
	}
	counts := make([]int, len(edges)-1)
	for _, v := range values {
		if !(v >= edges[0] && v <= edges[len(counts)]) {
			continue
		}
		// This binary search finds the last bin that starts at or below v.
		bin := 0
		for n := len(counts); n > 1; n -= n / 2 {
			bin += n / 2 * oneIf(edges[bin+n/2] <= v)
		}
		counts[bin]++
	}
	return counts
}
