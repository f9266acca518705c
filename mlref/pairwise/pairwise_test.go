package pairwise_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
)

var operations = oracle.Operations{
	"euclidean": distances,
	"distances": distances,
	"cosine_similarity": func(c *oracle.Case) {
		x, y := c.Matrix("x"), c.Matrix("y")
		c.Want("similarity", oracle.Timed(c, "all", func() (*mlref.Matrix, error) {
			return pairwise.CosineSimilarity(x, y)
		}))
	},
}

func distances(c *oracle.Case) {
	x, y, metric := c.Matrix("x"), c.Matrix("y"), c.Metric()
	if c.Bool("same") {
		y = x
	}
	got := oracle.Timed(c, "all", func() (*mlref.Matrix, error) { return pairwise.Distances(x, y, metric) })
	if metric == pairwise.Euclidean {
		c.Within("distances", got, 1e-6, "rows are equal, and scikit-learn takes the root of a rounding error")
	} else {
		c.Want("distances", got)
	}
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestRefusals(t *testing.T) {
	x := mlref.FromRows([]float64{1, 2})
	for _, bad := range []struct {
		y      *mlref.Matrix
		metric pairwise.Metric
		want   string
	}{
		{nil, pairwise.Euclidean, "pairwise.Distances: in y, no samples"},
		{mlref.FromRows([]float64{1}), pairwise.Euclidean, "pairwise.Distances: x has 2 features and y has 1"},
		{mlref.FromRows([]float64{1, math.NaN()}), pairwise.Cosine, "pairwise.Distances: in y, row 0, column 1 is NaN"},
		{x, pairwise.Minkowski(0), "pairwise.Distances: the power of a Minkowski metric must be positive"},
	} {
		if _, err := pairwise.Distances(x, bad.y, bad.metric); fmt.Sprint(err) != bad.want {
			t.Errorf("got error %v, want %s", err, bad.want)
		}
	}
}

func ExampleDistances() {
	x := mlref.FromRows([]float64{0, 0}, []float64{3, 4})
	straight, _ := pairwise.Distances(x, x, pairwise.Euclidean)
	blocks, _ := pairwise.Distances(x, x, pairwise.Manhattan)
	fmt.Println(straight.Row(0), blocks.Row(0))
	// Output: [0 5] [0 7]
}

func ExampleCosineSimilarity() {
	x := mlref.FromRows([]float64{1, 0}, []float64{3, 4})
	similarity, _ := pairwise.CosineSimilarity(x, x)
	fmt.Printf("%.2f\n", similarity.Row(0))
	// Output: [1.00 0.60]
}
