package stats

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// ArgSort returns the positions of the values in ascending order, with NaN
// last. Equal values keep their order, as with NumPy's kind="stable"; its
// default sort orders them differently from one processor to another.
func ArgSort[T cmp.Ordered](values []T) []int {
	switch values := any(values).(type) {
	case []float64:
		return sortKeys(mlref.Map(values, floatKey)).positions
	case []int:
		return sortKeys(mlref.Map(values, func(v int) uint64 { return uint64(v) ^ signBit })).positions
	case []uint64:
		return sortKeys(slices.Clone(values)).positions
	case []string:
		return argSortStrings(values)
	}
	return sortByComparing(mlref.Range(len(values)), values)
}

// Sort returns a copy of the values in the order of [ArgSort].
func Sort[T cmp.Ordered](values []T) []T { return mlref.Take(values, ArgSort(values)) }

const signBit = 1 << 63

// floatKey maps floats to integers of the same order.
func floatKey(v float64) uint64 {
	if math.IsNaN(v) {
		return math.MaxUint64
	}
	magnitude := math.Float64bits(v) &^ signBit
	negative := uint64(int64(math.Float64bits(v)) >> 63)
	return signBit + (magnitude ^ negative) - negative
}

// argSortStrings sorts by the first eight bytes, and compares whole strings
// only where those are equal.
func argSortStrings(values []string) []int {
	k := sortKeys(mlref.Map(values, func(v string) uint64 {
		var prefix [8]byte
		copy(prefix[:], v)
		return binary.BigEndian.Uint64(prefix[:])
	}))
	for from, to := 0, 1; from < len(values); to++ {
		if to == len(values) || k.keys[to] != k.keys[from] {
			sortByComparing(k.positions[from:to], values)
			from = to
		}
	}
	return k.positions
}

func sortByComparing[T cmp.Ordered](positions []int, values []T) []int {
	slices.SortFunc(positions, func(i, j int) int { return cmp.Or(cmp.Compare(values[i], values[j]), i-j) })
	return positions
}
