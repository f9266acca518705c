package random

import (
	"math"
	"slices"
	"sort"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Choice draws n items with replacement: rng.choice(items, n, p=weights). The
// weights must add up to 1, or be nil for equal chances.
func Choice[T any](rng Stream, items []T, n int, weights []float64) []T {
	if weights == nil {
		return repeat(n, func() T { return items[rng.IntN(len(items))] })
	}
	checkWeights(weights, len(items))
	return mlref.Take(items, weightedPositions(rng, weights, n))
}

// Sample is [Choice] without replacement: rng.choice(items, n, replace=False,
// p=weights).
func Sample[T any](rng Stream, items []T, n int, weights []float64) []T {
	requireSampleSize(len(items), n)
	if weights == nil {
		return mlref.Take(items, rng.distinctPositions(len(items), n))
	}
	checkWeights(weights, len(items))
	require(n <= len(items)-mlref.Count(weights, 0), "too few items have a positive weight")
	remaining, sample := slices.Clone(weights), make([]T, 0, n)
	for len(sample) < n {
		for _, i := range weightedPositions(rng, remaining, n-len(sample)) {
			if remaining[i] > 0 {
				remaining[i], sample = 0, append(sample, items[i])
			}
		}
	}
	return sample
}

func checkWeights(weights []float64, items int) {
	require(len(weights) == items, "there is not one weight for each item")
	require(stats.Min(weights) >= 0, "a weight is negative or NaN")
	// NumPy allows the square root of ε.
	require(math.Abs(stats.Sum(weights)-1) <= 0x1p-26, "the weights do not add up to 1")
}

// weightedPositions draws n positions. Each is the first whose cumulative
// weight is above a uniform number.
func weightedPositions(rng Stream, weights []float64, n int) []int {
	bounds := stats.CumSum(weights)
	for i := range bounds {
		bounds[i] /= bounds[len(bounds)-1]
	}
	return repeat(n, func() int {
		u := rng.Float64()
		return sort.Search(len(bounds), func(i int) bool { return bounds[i] > u })
	})
}
