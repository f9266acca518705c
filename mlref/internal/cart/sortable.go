package cart

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

const (
	signBit     = 1 << 31
	sortableNaN = math.MaxUint32
)

// sortable maps floats to integers of the same order, with one zero and NaN last.
func sortable(v float32) uint32 {
	if v != v {
		return sortableNaN
	}
	bits := math.Float32bits(v)
	negative := uint32(int32(bits) >> 31)
	return signBit + (bits&^signBit ^ negative) - negative
}

func unsortable(key uint32) float32 {
	negative := uint32(^int32(key) >> 31)
	return math.Float32frombits((key - signBit ^ negative) - negative | negative&signBit)
}

// sortableAtMost returns the [sortable] of the largest float32 that is at most the limit.
func sortableAtMost(limit float64) uint32 {
	key := sortable(float32(limit))
	return key - uint32(bit(float64(unsortable(key)) > limit))
}

// radixSort returns the entries in order, in one of the two buffers. It makes a tree
// of depth 5 fit about 2.5 times as fast as slices.Sort does.
func radixSort(order, spare []entry) []entry {
	var counts [4][256]uint32
	for _, e := range order {
		counts[0][byte(e>>32)]++
		counts[1][byte(e>>40)]++
		counts[2][byte(e>>48)]++
		counts[3][byte(e>>56)]++
	}
	for digit := range counts {
		next, shift := &counts[digit], uint(32+8*digit)%64
		if int(next[byte(order[0]>>shift)]) == len(order) {
			continue
		}
		total := uint32(0)
		for b, count := range next {
			next[b], total = total, total+count
		}
		for _, e := range order {
			b := byte(e >> shift)
			spare[next[b]] = e
			next[b]++
		}
		order, spare = spare, order
	}
	return order
}

// readColumn writes an entry for each row, with its [sortable] value in column j as its rank.
func readColumn(x *mlref.Matrix, j int, entries []entry) []entry {
	if x.Sparse() != nil {
		for row := range entries {
			entries[row] = newEntry(sortable(float32(x.At(row, j))), uint32(row))
		}
		return entries
	}
	data, width := x.Data()[j:], x.Width()
	for row := range entries {
		entries[row] = newEntry(sortable(float32(data[row*width])), uint32(row))
	}
	return entries
}
