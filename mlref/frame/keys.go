package frame

import (
	"math"
	"math/bits"
)

const (
	signBit    = 1 << 63
	missingKey = math.MaxUint64
)

// keys writes a word for each row, such that words are equal and ascend as
// the values do, with missing ones last.
func (c *Column) keys(to []uint64) []uint64 {
	for i, v := range c.floats {
		word := math.Float64bits(v + 0) // Adding zero turns -0 into 0.
		to[i] = word ^ (uint64(int64(word)>>63) | signBit)
		if math.IsNaN(v) {
			to[i] = missingKey
		}
	}
	for i, v := range c.ints {
		to[i] = uint64(v) ^ signBit
	}
	for i := range c.bools {
		to[i] = uint64(c.int(i))
	}
	for i, code := range c.codes {
		to[i] = uint64(code)
	}
	return to
}

// A partition divides rows into classes of equal values, numbered in order of
// first appearance. Missing values equal each other.
type partition struct {
	class []int32 // of each row
	first []int   // row of each class
}

// partitionBy hashes each row to one word and classifies the words. If rows
// that differ ever share a word, it tries again with another hash.
func partitionBy(rows int, columns []Column) partition {
	hashes := make([]uint64, rows)
	if len(columns) == 1 {
		return classify(columns[0].keys(hashes))
	}
	keys := make([]uint64, rows)
	for salt := uint64(1); ; salt++ {
		for _, c := range columns {
			for i, key := range c.keys(keys) {
				hashes[i] = mix(hashes[i]+salt) ^ key
			}
		}
		if p := classify(hashes); p.separates(columns, keys) {
			return p
		}
	}
}

// separates reports whether the rows of each class are really equal.
func (p partition) separates(columns []Column, scratch []uint64) bool {
	if len(p.first) == len(p.class) {
		return true
	}
	for _, c := range columns {
		keys := c.keys(scratch)
		for i, class := range p.class {
			if keys[i] != keys[p.first[class]] {
				return false
			}
		}
	}
	return true
}

// classify numbers the distinct words with an open-addressed table, which is
// several times faster than a map.
func classify(words []uint64) partition {
	p := partition{class: make([]int32, len(words))}
	table := make(classTable, 256) // It starts small, and grows fourfold whenever it is half full.
	for i, word := range words {
		slot := table.find(word)
		if slot.classPlusOne != 0 {
			p.class[i] = slot.classPlusOne - 1
			continue
		}
		p.class[i], p.first = int32(len(p.first)), append(p.first, i)
		*slot = classSlot{word, int32(len(p.first))}
		if 2*len(p.first) > len(table) {
			table = make(classTable, 4*len(table))
			for class, row := range p.first {
				*table.find(words[row]) = classSlot{words[row], int32(class + 1)}
			}
		}
	}
	return p
}

type classSlot struct {
	word         uint64
	classPlusOne int32
}

// A classTable's length is a power of two.
type classTable []classSlot

// find returns the word's slot, or the empty one where it belongs.
func (t classTable) find(word uint64) *classSlot {
	for at := mix(word); ; at++ {
		if slot := &t[at&uint64(len(t)-1)]; slot.word == word || slot.classPlusOne == 0 {
			return slot
		}
	}
}

// mix scrambles a word by multiplying it with 2⁶⁴ over the golden ratio.
func mix(word uint64) uint64 {
	high, low := bits.Mul64(word, 0x9e3779b97f4a7c15)
	return high ^ low
}

// members lists the rows of each of n classes, in order, and leaves out those
// whose class is absent.
func members(classes []int32, n int) [][]int {
	lists, rows := make([][]int, n), make([]int, len(classes))
	for class, size := range sizes(classes, n) {
		lists[class], rows = rows[:0:size], rows[size:]
	}
	for i, class := range classes {
		if class != absent {
			lists[class] = append(lists[class], i)
		}
	}
	return lists
}

func sizes(classes []int32, n int) []int {
	counts := make([]int, n+1)
	for _, class := range classes {
		counts[class+1]++
	}
	return counts[1:]
}
