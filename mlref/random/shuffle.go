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
	for last := len(items) - 1; last > 0; last-- {
		pick := upTo(rng, last)
		items[last], items[pick] = items[pick], items[last]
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
