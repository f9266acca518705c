package mlref

import (
	"cmp"
	"hash/maphash"
	"slices"
)

// Unique returns the distinct values in ascending order and, for each value,
// its position among them: numpy.unique with return_inverse. Strings sort by
// code point. Values must not be NaN.
func Unique[T cmp.Ordered](values []T) (distinct []T, codes []int) {
	if whole, ok := any(values).([]int); ok && len(whole) > 0 {
		low, high := whole[0], whole[0]
		for _, v := range whole {
			low, high = min(low, v), max(high, v)
		}
		if uint(high-low) < uint(len(whole)) {
			distinct, codes := uniqueInRange(whole, low, high)
			return any(distinct).([]T), codes
		}
	}

	// A value is first looked for where a cheap hash of it points. With few
	// distinct values, that is twice as fast as the map alone.
	var hints [256]int
	hash, seen := cheapHash[T](), map[T]int{}
	codes = make([]int, len(values))
	for i, v := range values {
		hint := &hints[hash(v)]
		if *hint >= len(distinct) || distinct[*hint] != v {
			var found bool
			if *hint, found = seen[v]; !found {
				*hint, seen[v], distinct = len(distinct), len(distinct), append(distinct, v)
			}
		}
		codes[i] = *hint
	}

	slices.Sort(distinct)
	rank := make([]int, len(distinct))
	for sorted, v := range distinct {
		rank[seen[v]] = sorted
	}
	for i, code := range codes {
		codes[i] = rank[code]
	}
	return distinct, codes
}

// cheapHash returns a hash that reads only the length and the ends of a string.
func cheapHash[T comparable]() func(T) uint8 {
	ofString := func(s string) uint8 {
		if s == "" {
			return 0
		}
		return uint8(len(s)) + 7*s[0] + 31*s[len(s)-1]
	}
	if hash, ok := any(ofString).(func(T) uint8); ok {
		return hash
	}
	seed := maphash.MakeSeed()
	return func(v T) uint8 { return uint8(maphash.Comparable(seed, v)) }
}

// uniqueInRange is Unique by a table with a place for each number in the range,
// which makes a split by groups 2.4 to 4.5 times as fast.
func uniqueInRange(values []int, low, high int) (distinct, codes []int) {
	rank := make([]int, high-low+1)
	for _, v := range values {
		rank[v-low] = 1
	}
	for k, present := range rank {
		if rank[k] = len(distinct); present == 1 {
			distinct = append(distinct, low+k)
		}
	}
	return distinct, Map(values, func(v int) int { return rank[v-low] })
}
