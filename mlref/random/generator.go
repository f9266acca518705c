package random

import (
	"math"
	"math/bits"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
)

// A Generator is the stream of numpy.random.default_rng.
type Generator struct {
	pcg
	// A 32-bit draw takes half a word, and leaves the rest for the next.
	spare    uint32
	hasSpare bool
}

// New returns numpy.random.default_rng(seed).
func New(seed uint64) *Generator { return &Generator{pcg: newPCG(seed)} }

func (g *Generator) uint32() uint32 {
	if g.hasSpare {
		g.hasSpare = false
		return g.spare
	}
	word := g.uint64()
	g.spare, g.hasSpare = uint32(word>>32), true
	return uint32(word)
}

// Float64 draws a number from [0, 1).
func (g *Generator) Float64() float64 { return float64(float64(int64(g.uint64()>>11)) * 0x1p-53) }

// IntN draws a whole number from [0, n) by Lemire's method ("Fast random
// integer generation in an interval", 2019).
func (g *Generator) IntN(n int) int {
	require(n > 0, "the range is empty")
	size := uint64(n)
	switch {
	case size == 1:
		return 0
	case size <= 1<<32:
		for {
			product := uint64(g.uint32()) * size
			if rest := product & math.MaxUint32; rest >= size || rest >= 1<<32%size {
				return int(product >> 32)
			}
		}
	}
	for {
		if draw, rest := bits.Mul64(g.uint64(), size); rest >= size || rest >= -size%size {
			return int(draw)
		}
	}
}

// Random draws n numbers from [0, 1).
func (g *Generator) Random(n int) []float64 { return repeat(n, g.Float64) }

// Uniform draws n numbers from [low, high).
func (g *Generator) Uniform(low, high float64, n int) []float64 {
	require(low <= high, "low is above high")
	return stretch(g.Random(n), low, high-low)
}

// Integers draws n whole numbers from [low, high).
func (g *Generator) Integers(low, high, n int) []int { return integers(g, low, high, n) }

// Normal draws n numbers from a normal distribution.
func (g *Generator) Normal(mean, sd float64, n int) []float64 {
	return stretch(repeat(n, g.NormFloat64), mean, scale(sd))
}

// Lognormal draws n numbers whose logarithms are normal, with this mean and
// standard deviation.
func (g *Generator) Lognormal(mean, sd float64, n int) []float64 {
	return mlref.Map(g.Normal(mean, sd, n), libm.Exp)
}

// Exponential draws n numbers from the exponential distribution with this mean.
func (g *Generator) Exponential(mean float64, n int) []float64 {
	return stretch(repeat(n, g.ExpFloat64), 0, scale(mean))
}

// Poisson draws n counts from the Poisson distribution with this mean.
func (g *Generator) Poisson(mean float64, n int) []int { return poisson(g, mean, n) }

// Permutation returns 0, 1, … n-1 in random order.
func (g *Generator) Permutation(n int) []int { return permutation(g, n) }
