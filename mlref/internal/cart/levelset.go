package cart

import "math/bits"

type bitmap []uint64

func (b bitmap) add(i uint32)      { b[i/64] |= 1 << (i % 64) }
func (b bitmap) has(i uint32) bool { return b[i/64]&(1<<(i%64)) != 0 }

// A levelSet sorts a node's ranks in linear time, by marking them in a bitmap
// and reading it back. A second bitmap marks the words in use, so that a small
// node skips the empty stretches.
type levelSet struct {
	words bitmap // a bit for each level; all zero between calls
	used  bitmap // a bit for each of those words, and so for 64 × 64 levels
}

func newLevelSet(levels int) levelSet {
	return levelSet{make(bitmap, levels/64+1), make(bitmap, levels/4096+1)}
}

// distinct overwrites ranks, all below levels, with the distinct ones in order.
func (s levelSet) distinct(ranks []uint32, levels uint32) []uint32 {
	words, used, n := s.words, s.used[:levels/4096+1], 0
	for _, rank := range ranks {
		words.add(rank)
		used.add(rank / 64)
	}
	for u, marks := range used {
		for used[u] = 0; marks != 0; marks &= marks - 1 {
			w := 64*u + bits.TrailingZeros64(marks)
			n, words[w] = unpack(words[w], w, ranks, n), 0
		}
	}
	return ranks[:n]
}

// unpack writes the members of word number w to levels[n:] and returns their end.
func unpack(word uint64, w int, levels []uint32, n int) int {
	for ; word != 0; word &= word - 1 {
		levels[n] = uint32(64*w + bits.TrailingZeros64(word))
		n++
	}
	return n
}
