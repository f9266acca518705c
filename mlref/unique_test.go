package mlref_test

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coursecheck/coursecheck/mlref"
)

// The property test draws the same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func TestUniqueSortsAndNumbers(t *testing.T) {
	checkUnique(t, rapid.IntRange(-3, 9))
	checkUnique(t, rapid.SampledFrom([]int{math.MinInt, -1, 0, math.MaxInt - 1, math.MaxInt}))
	checkUnique(t, rapid.IntRange(math.MaxInt-3, math.MaxInt))
	checkUnique(t, rapid.StringMatching("[ab]{0,4}"))
	checkUnique(t, rapid.SampledFrom([]float64{math.Inf(-1), math.Copysign(0, -1), 0, 0.5, 2}))
}

func checkUnique[T cmp.Ordered](t *testing.T, element *rapid.Generator[T]) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(element).Draw(t, "values")
		distinct, codes := mlref.Unique(values)
		want := slices.Compact(slices.Sorted(slices.Values(values)))
		if !slices.Equal(distinct, want) || !slices.Equal(mlref.Take(distinct, codes), values) {
			t.Fatalf("got %v and the codes %v, want %v", distinct, codes, want)
		}
	})
}
