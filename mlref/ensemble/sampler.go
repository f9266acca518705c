package ensemble

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// A sampler draws rows or columns, in proportion to their weights.
type sampler struct {
	population, size int
	replace          bool
	chances          []float64 // nil if equal
}

func newSampler(population int, size tree.Subset, weights []float64, replace bool) (s sampler, err error) {
	s = sampler{population: population, replace: replace}
	total := float64(population)
	if weights != nil {
		total = stats.Sum(weights)
		s.chances = cart.Divide(slices.Clone(weights), total)
	}
	if s.size, err = size.Of(population, total); err != nil {
		return s, err
	}
	if available := population - mlref.Count(s.chances, 0); !replace && s.size > available {
		return s, fmt.Errorf("cannot draw %d of %d without replacement", s.size, available)
	}
	return s, nil
}

func (s sampler) draw(stream *random.Legacy) []int {
	switch {
	case s.chances == nil && s.replace:
		return stream.Randint(0, s.population, s.size)
	case s.chances == nil:
		return stream.WithoutReplacement(s.population, s.size)
	case s.replace:
		return random.Choice(stream, mlref.Range(s.population), s.size, s.chances)
	}
	return random.Sample(stream, mlref.Range(s.population), s.size, s.chances)
}

// countRows overwrites counts with how often each row occurs.
func countRows(rows []int, counts []float64) []float64 {
	clear(counts)
	for _, row := range rows {
		counts[row]++
	}
	return counts
}

func undrawn(counts []float64) []bool {
	return mlref.Map(counts, func(count float64) bool { return count == 0 })
}

// maxMembers is far above any real ensemble. It turns a mistyped count into an error before memory runs out.
const maxMembers = 1_000_000

func checkMembers(setting string, members int) error {
	if members < 0 || members > maxMembers {
		return fmt.Errorf("%s is %d, want 1 to %d", setting, members, maxMembers)
	}
	return nil
}

// memberSeeds draws the random state of each member of an ensemble.
func memberSeeds(setting string, members int, randomState uint32) ([]uint32, error) {
	if err := checkMembers(setting, members); err != nil {
		return nil, err
	}
	stream, seeds := random.NewLegacy(randomState), make([]uint32, members)
	for i := range seeds {
		seeds[i] = cart.Seed(stream)
	}
	return seeds, nil
}

// firstSeed draws a seed without moving the stream. A member's own seed and its
// samples each start from the beginning.
func firstSeed(stream *random.Legacy) uint32 {
	twin := *stream
	return cart.Seed(&twin)
}
