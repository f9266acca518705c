package linalg_test

import (
	"fmt"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linalg"
)

var operations = oracle.Operations{
	"lstsq": func(c *oracle.Case) {
		a, b := c.Matrix("a"), c.Floats("b")
		solution := oracle.Timed(c, "solve", func() (*linalg.Solution, error) {
			if c.Has("cutoff") {
				return linalg.LstsqCutoff(a, b, c.Float("cutoff"))
			}
			return linalg.Lstsq(a, b)
		})
		c.Want("rank", solution.Rank)
		c.Want("singular", solution.Singular)
		condition := 1.0
		if solution.Rank > 0 {
			condition = solution.Singular[0] / solution.Singular[solution.Rank-1]
		}
		c.Within("coef", solution.Coef, max(1e-8, 1e-15*condition), "the condition number exceeds 1e7")
	},
	"inverses": func(c *oracle.Case) {
		square, b, other := c.Matrix("square"), c.Floats("b"), c.Matrix("other")
		c.Want("inv", oracle.Timed(c, "inv", func() (*mlref.Matrix, error) { return linalg.Inv(square) }))
		c.Want("solve", oracle.Timed(c, "solve", func() ([]float64, error) { return linalg.Solve(square, b) }))
		c.Want("pinv", oracle.Timed(c, "pinv", func() (*mlref.Matrix, error) { return linalg.Pinv(other) }))
	},
	"polyfit": func(c *oracle.Case) {
		x, y, degree := c.Floats("x"), c.Floats("y"), c.Int("degree")
		coefficients := oracle.Timed(c, "fit", func() ([]float64, error) { return linalg.Polyfit(x, y, degree) })
		c.Want("coefficients", coefficients)
		c.Want("values", linalg.Polyval(coefficients, x))
	},
	"legvander": func(c *oracle.Case) {
		x, degree := c.Floats("x"), c.Int("degree")
		c.Exact("basis", oracle.TimedValue(c, "basis", func() *mlref.Matrix { return linalg.LegVander(x, degree) }))
	},
	"matvec": func(c *oracle.Case) {
		a, v := c.Matrix("a"), c.Floats("v")
		c.Want("product", oracle.TimedValue(c, "product", func() []float64 { return linalg.MatVec(a, v) }))
	},
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestASingularMatrixHasNoInverse(t *testing.T) {
	_, err := linalg.Inv(mlref.FromRows([]float64{1, 2}, []float64{2, 4}))
	if fmt.Sprint(err) != "linalg.Inv: the matrix is singular" {
		t.Errorf("got error %v", err)
	}
}
