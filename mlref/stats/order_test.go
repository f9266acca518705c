package stats_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// awkward draws values from a random mixture of extremes, ties and near ties.
func awkward(rng *rand.Rand) []float64 {
	pool := []float64{math.Inf(-1), math.Inf(1), 0, math.Copysign(0, -1), 5e-324, 1, 1 + 0x1p-52, -1e300}
	rng.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	values, kinds := make([]float64, 1+2*rng.IntN(1<<rng.IntN(11))), 1+rng.IntN(3*len(pool))
	for i := range values {
		if values[i] = rng.NormFloat64(); rng.IntN(kinds) < len(pool) {
			values[i] = pool[rng.IntN(min(kinds, len(pool)))]
		}
	}
	return values
}

func TestOrderStatisticsAgreeWithAStableSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		values := awkward(rng)
		before, order := slices.Clone(values), mlref.Range(len(values))
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
		sorted := mlref.Take(values, order)
		switch {
		case !slices.Equal(stats.ArgSort(values), order):
			t.Fatalf("trial %d: ArgSort differs", trial)
		case stats.Median(values) != sorted[len(sorted)/2]:
			t.Fatalf("trial %d: Median differs", trial)
		case stats.ArgMin(values) != order[0] || stats.ArgMax(values) != slices.Index(values, sorted[len(sorted)-1]):
			t.Fatalf("trial %d: ArgMin or ArgMax differs", trial)
		case !slices.Equal(values, before):
			t.Fatalf("trial %d: the input changed", trial)
		}
	}
}

func TestArgSortOrdersTextByCodePoint(t *testing.T) {
	if got, want := stats.ArgSort([]string{"я", "b", "Z", "b", "і"}), []int{2, 1, 3, 0, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUndefinedIsNaN(t *testing.T) {
	var none []float64
	for name, got := range map[string]float64{
		"Mean": stats.Mean(none), "Var": stats.Var([]float64{1}, 1), "Min": stats.Min(none), "Max": stats.Max(none),
		"Median": stats.Median(none), "Quantile": stats.Quantile(none, 0.3), "Share": stats.Share(nil),
		"Corr": stats.Corr([]float64{1, 1}, []float64{1, 2}),
	} {
		if !math.IsNaN(got) {
			t.Errorf("%s = %v", name, got)
		}
	}
}

// The expected figures are NumPy's, for default_rng(0).normal(size=300_001).
func TestLongInputs(t *testing.T) {
	values := random.New(0).Normal(0, 1, 300_001)
	if got := stats.Sum(values); got != 97.26161124128953 {
		t.Errorf("Sum = %v", got)
	}
	if got := stats.Var(values, 1); got != 1.0022319745437118 {
		t.Errorf("Var = %v", got)
	}
	order := stats.ArgSort(values)
	if steps := stats.Diff(mlref.Take(values, order)); slices.Min(steps) <= 0 {
		t.Error("ArgSort leaves values out of order")
	}
	if stats.ArgMin(values) != order[0] || stats.ArgMax(values) != order[len(order)-1] {
		t.Error("ArgMin or ArgMax differs from ArgSort")
	}
}
