package cart

// A splitter holds the samples of one tree, arranged so that each node's are
// consecutive.
type splitter interface {
	// enter makes a range of samples the current node, writes its prediction
	// to value, and returns its weight.
	enter(from, to int, value []float64) (weight float64)
	impurity() float64
	// search replaces best if the feature has a better split of the current
	// node. It reports false if the feature is constant there.
	search(feature int, best *split) (varies bool)
	// divide moves the samples that go left to the front of the current node.
	divide(best *split) division
}

// A split falls between two levels of a feature that are adjacent in its node.
type split struct {
	score     float64
	feature   int
	low, high uint32
	threshold float64 // in place of the levels, if it was drawn at random
	missing   missingSide
}

// A missingSide says where a split sends the NaNs of its node.
type missingSide int

const (
	noneMissing missingSide = iota
	missingRight
	missingLeft
)

func (s *split) replace(score float64, feature int, low, high uint32, missing missingSide) {
	s.score, s.feature, s.low, s.high, s.missing = score, feature, low, high, missing
}

// leftward returns the level of NaN if the split sends that left, and otherwise low,
// which goes left anyway.
func (s *split) leftward(c *column) uint32 {
	if s.missing == missingLeft {
		return c.missing
	}
	return s.low
}

// A division is the outcome of a split.
type division struct {
	leftSamples int
	left, right side
	threshold   float64
}
