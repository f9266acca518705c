package metrics

import (
	"cmp"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// AdjustedRand measures how alike two groupings of the same samples are,
// whatever their labels: 1 if they are the same, and near 0 for chance (Hubert
// and Arabie, "Comparing partitions", 1985).
func AdjustedRand[A, B cmp.Ordered](truth []A, predicted []B) float64 {
	name("AdjustedRand").paired(len(truth), len(predicted))
	_, a := mlref.Unique(truth)
	labels, b := mlref.Unique(predicted)
	_, both := mlref.Unique(mlref.Zip(a, b, func(i, j int) int { return i*len(labels) + j }))
	inA, inB, inBoth := pairsTogether(a), pairsTogether(b), pairsTogether(both)
	if inA == inBoth && inB == inBoth {
		return 1
	}
	n := float64(len(truth))
	expected := inA * inB / (n * (n - 1) / 2)
	return (inBoth - expected) / ((inA+inB)/2 - expected)
}

// pairsTogether counts the pairs of samples that have the same code.
func pairsTogether(codes []int) float64 {
	pairs, sizes := 0, make([]int, slices.Max(codes)+1)
	for _, code := range codes {
		pairs += sizes[code]
		sizes[code]++
	}
	return float64(pairs)
}
