package liblinear

import (
	"math"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/coursecheck/coursecheck/mlref/random"
)

// A Shuffler is the random stream that scikit-learn gives to liblinear and libsvm.
type Shuffler struct{ twister prng.MT19937 }

// NewShuffler starts the stream of an estimator with the given random_state.
func NewShuffler(randomState uint32) *Shuffler {
	s := new(Shuffler)
	s.twister.Seed(uint64(random.NewLegacy(randomState).IntN(math.MaxInt32)))
	return s
}

// Shuffle is the Fisher–Yates shuffle, from the front.
func (s *Shuffler) Shuffle(order []int) {
	for i := range order {
		j := i + s.below(uint32(len(order)-i))
		order[i], order[j] = order[j], order[i]
	}
}

// below draws a number from 0 up to n (Lemire, "Fast random integer generation in an interval", 2019).
func (s *Shuffler) below(n uint32) int {
	for {
		product := uint64(s.twister.Uint32()) * uint64(n)
		if low := uint32(product); low >= n || low >= -n%n {
			return int(product >> 32)
		}
	}
}
