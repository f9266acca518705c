package selection

import (
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Draw builds n candidates from randomly drawn settings. A [GridSearch] of them
// is a RandomizedSearchCV in which at least one setting is a distribution, if
// build draws the settings in the sorted order of their Python names, capitals
// first. Where all are lists, use [Sample].
func Draw[E any](n int, randomState uint32, build func(Sampler) E) []E {
	sampler, candidates := Sampler{random.NewLegacy(randomState)}, make([]E, n)
	for i := range candidates {
		candidates[i] = build(sampler)
	}
	return candidates
}

// A Sampler draws settings for [Draw]. Its methods take the arguments of the
// distributions of the same names in scipy.stats.
type Sampler struct{ stream *random.Legacy }

// OneOf draws from a list.
func OneOf[T any](s Sampler, values ...T) T { return values[s.stream.IntN(len(values))] }

// RandInt draws a whole number from [low, high).
func (s Sampler) RandInt(low, high int) int { return s.stream.Randint(low, high, 1)[0] }

// Uniform draws from [loc, loc + scale).
func (s Sampler) Uniform(loc, scale float64) float64 { return shifted(s.stream.Float64(), loc, scale) }

// Norm draws from the normal distribution with mean loc and deviation scale.
func (s Sampler) Norm(loc, scale float64) float64 { return shifted(s.stream.NormFloat64(), loc, scale) }

// Expon draws loc plus an exponential number with mean scale.
func (s Sampler) Expon(loc, scale float64) float64 {
	return shifted(s.stream.Exponential(1, 1)[0], loc, scale)
}

// LogUniform draws a number from low to high whose logarithm is uniform.
func (s Sampler) LogUniform(low, high float64) float64 {
	if !(0 < low && low < high) {
		check.Refuse("selection.Sampler", "the ends %v and %v must be positive and rise", low, high)
	}
	return libm.Exp(s.Uniform(libm.Log(low), libm.Log(high)-libm.Log(low)))
}

func shifted(standard, loc, scale float64) float64 {
	if !(scale >= 0) {
		check.Refuse("selection.Sampler", "the scale is %v, but must be at least 0", scale)
	}
	return float64(standard*scale) + loc
}
