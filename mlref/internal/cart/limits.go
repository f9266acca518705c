package cart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// Limits say how a tree grows and where it stops. Zero is scikit-learn's default.
type Limits struct {
	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         Subset
	CCPAlpha            float64
	RandomSplits        bool

	features int
}

// resolve checks the limits and fills in their defaults, for samples with the
// given number of features.
func (l Limits) resolve(width int) (Limits, error) {
	switch {
	case l.MaxDepth < 0:
		return l, fmt.Errorf("MaxDepth is %d, want at least 1", l.MaxDepth)
	case l.MinSamplesSplit < 0 || l.MinSamplesSplit == 1:
		return l, fmt.Errorf("MinSamplesSplit is %d, want at least 2", l.MinSamplesSplit)
	case l.MinSamplesLeaf < 0:
		return l, fmt.Errorf("MinSamplesLeaf is %d, want at least 1", l.MinSamplesLeaf)
	case l.MaxLeafNodes < 0 || l.MaxLeafNodes == 1:
		return l, fmt.Errorf("MaxLeafNodes is %d, want at least 2", l.MaxLeafNodes)
	case !(l.MinImpurityDecrease >= 0):
		return l, fmt.Errorf("MinImpurityDecrease is %v, want at least 0", l.MinImpurityDecrease)
	case !(l.CCPAlpha >= 0):
		return l, fmt.Errorf("CCPAlpha is %v, want at least 0", l.CCPAlpha)
	}
	var err error
	if l.features, err = l.MaxFeatures.Within(width); err != nil {
		return l, fmt.Errorf("MaxFeatures: %w", err)
	}
	l.MaxDepth = cmp.Or(l.MaxDepth, math.MaxInt)
	l.MinSamplesLeaf = min(max(l.MinSamplesLeaf, 1), maxRows)
	l.MinSamplesSplit = max(l.MinSamplesSplit, 2*l.MinSamplesLeaf)
	return l, nil
}

// mostLeaves bounds the leaves of a tree on so many samples.
func (l Limits) mostLeaves(samples int) int {
	return max(1, min(samples/l.MinSamplesLeaf, 1<<min(l.MaxDepth, 30), cmp.Or(l.MaxLeafNodes, samples)))
}

// A Subset says how many features or samples to draw. The zero value leaves
// that to the estimator.
type Subset struct {
	rule   rule
	amount float64
}

type rule int

const (
	unset rule = iota
	byCount
	byShare
	bySqrt
	byLog2
)

// Count is a subset of n.
func Count(n int) Subset { return Subset{byCount, float64(n)} }

// Share is a subset in proportion to the whole.
func Share(share float64) Subset { return Subset{byShare, share} }

// Sqrt is a subset as large as the square root of the whole.
func Sqrt() Subset { return Subset{rule: bySqrt} }

// Log2 is a subset as large as the binary logarithm of the whole.
func Log2() Subset { return Subset{rule: byLog2} }

// String spells a subset as scikit-learn does.
func (s Subset) String() string {
	switch s.rule {
	case byCount:
		return fmt.Sprintf("%.0f", s.amount)
	case byShare:
		if s.amount == math.Trunc(s.amount) {
			return fmt.Sprintf("%.1f", s.amount)
		}
		return fmt.Sprint(s.amount)
	case bySqrt:
		return "sqrt"
	case byLog2:
		return "log2"
	}
	return "default"
}

// Within is [Subset.Of] where a share may not exceed the whole.
func (s Subset) Within(n int) (int, error) {
	if s.rule == byShare && s.amount > 1 {
		return 0, fmt.Errorf("a share of %v, want at most 1", s)
	}
	return s.Of(n, float64(n))
}

// Of returns the size of a subset of n things with a total weight, of which a
// share is taken. It rounds down, to no less than one. The zero value gives n.
func (s Subset) Of(n int, weight float64) (int, error) {
	size := s.amount
	switch s.rule {
	case unset:
		return n, nil
	case bySqrt:
		return int(math.Sqrt(float64(n))), nil
	case byLog2:
		return max(1, bits.Len(uint(n))-1), nil
	case byShare:
		size *= weight
	}
	if !(s.amount > 0) {
		return 0, fmt.Errorf("%v is not positive", s)
	}
	if size > maxRows {
		return 0, errors.New("more than a billion")
	}
	return max(1, int(size)), nil
}
