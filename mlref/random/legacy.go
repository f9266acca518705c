package random

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"gonum.org/v1/gonum/mathext/prng"
)

// A Legacy is the stream of numpy.random.RandomState.
type Legacy struct {
	twister prng.MT19937
	// Normal draws come in pairs, and the second waits for the next call.
	spare    float64
	hasSpare bool
}

// NewLegacy returns numpy.random.RandomState(seed).
func NewLegacy(seed uint32) *Legacy {
	l := new(Legacy)
	l.Seed(seed)
	return l
}

// Seed restarts the stream, as numpy.random.seed does.
func (l *Legacy) Seed(seed uint32) {
	l.twister.Seed(uint64(seed))
	l.hasSpare = false
}

func (l *Legacy) uint32() uint32 { return l.twister.Uint32() }

// Float64 draws a number from [0, 1), from 27 and 26 bits of two words.
func (l *Legacy) Float64() float64 {
	high, low := int64(l.uint32()>>5), int64(l.uint32()>>6)
	return float64(float64(high<<26|low) * 0x1p-53)
}

// IntN draws a whole number from [0, n), as randint(n) does.
func (l *Legacy) IntN(n int) int {
	require(n > 0, "the range is empty")
	return upTo(l, n-1)
}

// NormFloat64 draws a standard normal number by the polar method (Marsaglia
// and Bray, "A convenient method for generating normal variables", 1964).
func (l *Legacy) NormFloat64() float64 {
	if l.hasSpare {
		l.hasSpare = false
		return l.spare
	}
	for {
		x, y := 2*l.Float64()-1, 2*l.Float64()-1
		if square := float64(x*x) + float64(y*y); square > 0 && square < 1 {
			factor := math.Sqrt(-2 * libm.Log(square) / square)
			l.spare, l.hasSpare = factor*x, true
			return factor * y
		}
	}
}

// FillNormal overwrites a slice with standard normal numbers.
func (l *Legacy) FillNormal(draws []float64) {
	for i := range draws {
		draws[i] = l.NormFloat64()
	}
}

// Rand draws n numbers from [0, 1).
func (l *Legacy) Rand(n int) []float64 { return repeat(n, l.Float64) }

// Randn draws n standard normal numbers.
func (l *Legacy) Randn(n int) []float64 { return repeat(n, l.NormFloat64) }

// Randint draws n whole numbers from [low, high).
func (l *Legacy) Randint(low, high, n int) []int { return integers(l, low, high, n) }

// Uniform draws n numbers from [low, high).
func (l *Legacy) Uniform(low, high float64, n int) []float64 {
	return stretch(l.Rand(n), low, high-low)
}

// Normal draws n numbers from a normal distribution.
func (l *Legacy) Normal(mean, sd float64, n int) []float64 {
	return stretch(l.Randn(n), mean, scale(sd))
}

// Lognormal draws n numbers whose logarithms are normal, with this mean and
// standard deviation.
func (l *Legacy) Lognormal(mean, sd float64, n int) []float64 {
	return mlref.Map(l.Normal(mean, sd, n), libm.Exp)
}

// Exponential draws n numbers from the exponential distribution with this mean.
func (l *Legacy) Exponential(mean float64, n int) []float64 {
	return stretch(repeat(n, func() float64 { return -libm.Log(1 - l.Float64()) }), 0, scale(mean))
}

// Poisson draws n counts from the Poisson distribution with this mean.
func (l *Legacy) Poisson(mean float64, n int) []int { return poisson(l, mean, n) }

// Permutation returns 0, 1, … n-1 in random order.
func (l *Legacy) Permutation(n int) []int { return permutation(l, n) }
