package space

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

func TestEveryMethodFindsWhatSortingDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range [][2]int{{7, 1}, {5000, 1}, {700, 2}, {1100, 4}, {600, 17}} {
		for _, grain := range []float64{1, 0.1, 1e-9} {
			x := mlref.NewMatrix(shape[0], shape[1], nil)
			for k := range x.Data() {
				x.Data()[k] = 100 + grain*math.Round(random.NormFloat64()/grain)
			}
			queries := x.Take([]int{3, 0, 6, 2, 5})
			queries.Row(0)[0] += 0.5
			for _, metric := range []Metric{Euclidean, Manhattan, Chebyshev, Cosine, Minkowski(3)} {
				k := 1 + random.IntN(min(x.Len(), 90))
				compareWithSorting(t, NewIndex(metric, x, false), x, queries, k)
				if metric != Cosine {
					compareWithSorting(t, NewIndex(metric, x, true), x, queries, k)
				}
			}
		}
	}
}

func compareWithSorting(t *testing.T, index *Index, x, queries *mlref.Matrix, k int) {
	const radius = 1
	metric, panels := index.metric, kernel.Pack(index.points)
	all := func(query int) (neighbors []Neighbor) {
		distances := make([]float64, x.Len())
		Reduced(metric, distances, 0, Prepare(metric, queries).Row(query), panels)
		for row, reduced := range distances {
			neighbors = append(neighbors, Neighbor{row, reduced})
		}
		return neighbors
	}
	index.Nearest(queries, k, func(query int, got []Neighbor) {
		want := all(query)
		byRow := slices.Clone(want)
		Sort(want)
		if !slices.EqualFunc(got, want[:k], func(a, b Neighbor) bool {
			return a.Reduced == b.Reduced &&
				a == byRow[a.Row]
		}) {
			t.Errorf("%v on %d × %d: nearest %v, want %v", metric, x.Len(), x.Width(), got, want[:k])
		}
	})
	index.Within(queries, radius, func(query int, got []Neighbor) {
		want := slices.DeleteFunc(all(query), func(n Neighbor) bool { return n.Reduced > radius })
		slices.SortFunc(got, func(a, b Neighbor) int { return a.Row - b.Row })
		if !slices.Equal(got, want) {
			t.Errorf("%v on %d × %d: %d rows within the radius, want %d", metric, x.Len(), x.Width(), len(got), len(want))
		}
	})
}
