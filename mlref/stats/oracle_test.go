package stats_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func exactTimed(c *oracle.Case, label string, work func() any) {
	c.Helper()
	c.Exact(label, oracle.TimedValue(c, label, work))
}

var operations = oracle.Operations{
	"reductions": func(c *oracle.Case) {
		v, ddof := c.Floats("v"), c.Int("ddof")
		exactTimed(c, "sum", func() any { return stats.Sum(v) })
		exactTimed(c, "var", func() any { return stats.Var(v, ddof) })
		exactTimed(c, "max", func() any { return stats.Max(v) })
		exactTimed(c, "argmax", func() any { return stats.ArgMax(v) })
		exactTimed(c, "cumsum", func() any { return stats.CumSum(v) })
		exactTimed(c, "diff", func() any { return stats.Diff(v) })
		c.Exact("mean", stats.Mean(v))
		c.Exact("std", stats.Std(v, ddof))
		c.Exact("min", stats.Min(v))
		c.Exact("argmin", stats.ArgMin(v))
	},
	"columns": func(c *oracle.Case) {
		x, ddof := c.Matrix("x"), c.Int("ddof")
		exactTimed(c, "means", func() any { return stats.ColumnMeans(x) })
		exactTimed(c, "vars", func() any { return stats.ColumnVars(x, ddof) })
		c.Exact("sums", stats.ColumnSums(x))
		c.Want("sums", stats.ColumnSums(x.Compressed()))
		c.Exact("stds", stats.ColumnStds(x, ddof))
	},
	"order": func(c *oracle.Case) {
		v, qs := c.Floats("v"), c.Floats("qs")
		exactTimed(c, "median", func() any { return stats.Median(v) })
		exactTimed(c, "quantiles", func() any { return stats.Quantiles(v, qs...) })
		exactTimed(c, "argsort", func() any { return stats.ArgSort(v) })
		c.Exact("sort", stats.Sort(v))
		c.Exact("argsort_whole", stats.ArgSort(c.Ints("whole")))
	},
	"missing": func(c *oracle.Case) {
		v, ddof := c.Floats("v"), c.Int("ddof")
		exactTimed(c, "mean", func() any { return stats.NaNMean(v) })
		exactTimed(c, "var", func() any { return stats.NaNVar(v, ddof) })
		exactTimed(c, "median", func() any { return stats.NaNMedian(v) })
		c.Exact("sum", stats.NaNSum(v))
		c.Exact("std", stats.NaNStd(v, ddof))
		c.Exact("min", stats.NaNMin(v))
		c.Exact("max", stats.NaNMax(v))
		c.Exact("quantile", stats.NaNQuantile(v, c.Float("q")))
	},
	"paired": func(c *oracle.Case) {
		a, b := c.Floats("a"), c.Floats("b")
		c.Want("corr", oracle.TimedValue(c, "corr", func() float64 { return stats.Corr(a, b) }))
		exactTimed(c, "trapezoid", func() any { return stats.Trapezoid(a, b) })
	},
	"histogram": func(c *oracle.Case) {
		v := c.Floats("v")
		counts, edges := stats.Histogram(v, c.Int("bins"))
		c.Exact("counts", counts)
		c.Exact("edges", edges)
		exactTimed(c, "over_edges", func() any { return stats.HistogramOver(v, c.Floats("given_edges")) })
	},
	"rounding": func(c *oracle.Case) {
		v, decimals := c.Floats("v"), c.Int("decimals")
		exactTimed(c, "round", func() any { return stats.RoundAll(v, decimals) })
		c.Exact("exact", mlref.Map(v[:min(len(v), 300)], func(v float64) float64 { return stats.RoundExact(v, decimals) }))
	},
	"grids": func(c *oracle.Case) {
		start, stop, n := c.Float("start"), c.Float("stop"), c.Int("n")
		exactTimed(c, "linspace", func() any { return stats.Linspace(start, stop, n) })
		c.Want("logspace", oracle.TimedValue(c, "logspace", func() []float64 { return stats.Logspace(start, stop, n) }))
		c.Exact("arange", stats.Arange(start, stop, c.Float("step")))
	},
}
