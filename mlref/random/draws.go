package random

import (
	"math"
	"math/bits"

	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Stream is a [Generator] or a [Legacy].
type Stream interface {
	Float64() float64
	IntN(n int) int

	// uint32s returns from one to most words, valid until the next draw. A loop
	// that asks for no more than it still has to produce never draws too many.
	uint32s(most int) []uint32
	fillUniform(draws []float64)
	fillIntegers(draws []int, low, high int)
	distinctPositions(population, n int) []int
}

const (
	cachedDraws        = 256
	costlyDrawsPerTask = 1 << 14
)

// inBlocks shares a costly transformation of draws among the cores.
func inBlocks(draws []float64, transform func(block []float64)) {
	parallel.Blocks(len(draws), costlyDrawsPerTask, func(from, to int) { transform(draws[from:to]) })
}

func filled[T any](n int, fill func([]T)) []T {
	draws := make([]T, n)
	fill(draws)
	return draws
}

func repeat[T any](n int, draw func() T) []T {
	draws := make([]T, n)
	for i := range draws {
		draws[i] = draw()
	}
	return draws
}

func stretch(draws []float64, offset, factor float64) []float64 {
	if offset == 0 && factor == 1 {
		return draws
	}
	for i, v := range draws {
		draws[i] = offset + float64(factor*v)
	}
	return draws
}

func exponentiate(draws []float64) []float64 {
	inBlocks(draws, func(block []float64) {
		for i, v := range block {
			block[i] = exp(v)
		}
	})
	return draws
}

// oneIf lets a loop reject draws without a branch, which would be mispredicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// maskFor covers the bits of a positive limit.
func maskFor(limit uint64) uint64 { return math.MaxUint64 >> (bits.LeadingZeros64(limit) & 63) }

func span(low, high int) uint64 {
	require(low < high, "the range is empty")
	return uint64(high - low)
}

func scale(s float64) float64 {
	require(!(s < 0), "the scale is negative")
	return s
}

func require(condition bool, otherwise string) {
	if !condition {
		panic("random: " + otherwise)
	}
}
