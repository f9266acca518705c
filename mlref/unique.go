package mlref

import (
	"cmp"
	"slices"
)

// Below this many distinct values, scanning them beats hashing.
const fewDistinct = 8

// Unique returns the distinct values in ascending order and, for each value,
// its position among them: numpy.unique with return_inverse. Strings sort by
// code point. Values must not be NaN.
func Unique[T cmp.Ordered](values []T) (distinct []T, codes []int) {
	codes = make([]int, len(values))
	seen := map[T]int{}
	for i, v := range values {
		code, found := -1, false
		if len(distinct) <= fewDistinct {
			// The loop does not break at a match, because on shuffled labels the
			// processor would mispredict that branch.
			for k, known := range distinct {
				if known == v {
					code = k
				}
			}
			found = code >= 0
		} else {
			code, found = seen[v]
		}
		if !found {
			code = len(distinct)
			seen[v] = code
			distinct = append(distinct, v)
		}
		codes[i] = code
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
