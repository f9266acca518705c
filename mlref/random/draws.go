package random

import "github.com/coursecheck/coursecheck/mlref/internal/check"

// A Stream is a [Generator] or a [Legacy].
type Stream interface {
	Float64() float64
	IntN(n int) int

	uint32() uint32
	distinctPositions(population, n int) []int
}

func repeat[T any](n int, draw func() T) []T {
	require(n >= 0, "the number of draws is negative")
	draws := make([]T, n)
	for i := range draws {
		draws[i] = draw()
	}
	return draws
}

func integers(rng Stream, low, high, n int) []int {
	require(low < high, "the range is empty")
	return repeat(n, func() int { return low + rng.IntN(high-low) })
}

// stretch replaces each draw v with offset + factor·v.
func stretch(draws []float64, offset, factor float64) []float64 {
	for i, v := range draws {
		draws[i] = offset + float64(factor*v)
	}
	return draws
}

// scale returns a distribution's scale, which must not be negative.
func scale(s float64) float64 {
	require(!(s < 0), "the scale is negative")
	return s
}

func require(condition bool, otherwise string) {
	if !condition {
		check.Refuse("random.Stream", "%s", otherwise)
	}
}
