package random

import (
	"math"
	"math/bits"

	"github.com/coursecheck/coursecheck/mlref"
)

// Shuffle puts the items in random order, in place (Durstenfeld, "Algorithm
// 235: Random permutation", 1964).
func Shuffle[T any](rng Stream, items []T) {
	require(uint64(len(items)) <= math.MaxUint32, "too many items to shuffle")
	// A batch of picks is drawn before any is used, so that the reads of items can overlap.
	var picks [256]uint32
	for last := len(items) - 1; last > 0; {
		// These are the draws of upTo. One that is too large is overwritten, since
		// a branch on it would be mispredicted.
		mask := 1<<bits.Len(uint(last)) - 1
		batch := picks[:min(len(picks), last-mask/2)]
		for n := 0; n < len(batch); {
			pick := int(rng.uint32()) & mask
			batch[n] = uint32(pick)
			n += 1 + (last-n-pick)>>63
		}
		for _, pick := range batch {
			items[last], items[pick] = items[pick], items[last]
			last--
		}
	}
}

// upTo draws a number from 0 to limit, by drawing as many bits as the limit has
// until they do not exceed it.
func upTo(rng Stream, limit int) int {
	if limit == 0 {
		return 0
	}
	for mask := uint64(math.MaxUint64) >> bits.LeadingZeros64(uint64(limit)); ; {
		draw := uint64(rng.uint32())
		if mask > math.MaxUint32 {
			draw = draw<<32 | uint64(rng.uint32())
		}
		if draw &= mask; draw <= uint64(limit) {
			return int(draw)
		}
	}
}

func permutation(rng Stream, n int) []int {
	order := mlref.Range(n)
	Shuffle(rng, order)
	return order
}
