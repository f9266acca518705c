package random

import (
	"math"
	"math/bits"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Choice draws n items with replacement: rng.choice(items, n, p=weights). The
// weights must add up to 1, or be nil for equal chances.
func Choice[T any](rng Stream, items []T, n int, weights []float64) []T {
	fill := func(positions []int) { rng.fillIntegers(positions, 0, len(items)) }
	if weights != nil {
		checkWeights(weights, len(items))
		fill = weightedPositions(rng, weights, n)
	}
	chosen, positions := make([]T, n), make([]int, min(n, cachedDraws))
	for chunk := range slices.Chunk(chosen, cachedDraws) {
		fill(positions[:len(chunk)])
		for i := range chunk {
			chunk[i] = items[positions[i]]
		}
	}
	return chosen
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
		missing := n - len(sample)
		for _, i := range filled(missing, weightedPositions(rng, remaining, missing)) {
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
	require(math.Abs(stats.Sum(weights)-1) <= 0x1p-26, "the weights do not add up to 1")
}

// weightedPositions prepares for n draws. Each is the first position whose
// cumulative weight is above a uniform number. A guide table (Chen and Asau,
// 1974) starts most searches at their answer.
func weightedPositions(rng Stream, weights []float64, n int) (fill func(positions []int)) {
	bounds := stats.CumSum(weights)
	for i := range bounds {
		bounds[i] /= bounds[len(bounds)-1]
	}
	guide := make([]int32, 1<<bits.Len(uint(max(len(bounds), min(n/4, 16*len(bounds))))))
	cells, first := float64(len(guide)), int32(0)
	for cell := range guide {
		for bounds[first]*cells <= float64(cell) {
			first++
		}
		guide[cell] = first
	}
	buffer := make([]float64, min(n, cachedDraws))
	return func(positions []int) {
		for chunk := range slices.Chunk(positions, cachedDraws) {
			rng.fillUniform(buffer[:len(chunk)])
			for i, u := range buffer[:len(chunk)] {
				position := int(guide[int(u*cells)])
				for bounds[position] <= u {
					position++
				}
				chunk[i] = position
			}
		}
	}
}
