package frame_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

// timedFrame times work under the name of the answer that it must give exactly.
func timedFrame(c *oracle.Case, label, answer string, work func() *frame.Frame) {
	c.Helper()
	c.ExactFrame(answer, oracle.TimedValue(c, label, work))
}

var operations = oracle.Operations{
	"select": func(c *oracle.Case) {
		t, rows := c.Frame("table"), c.Ints("rows")
		mask := mlref.Map(c.Ints("mask"), func(set int) bool { return set != 0 })
		timedFrame(c, "take", "taken", func() *frame.Frame { return t.Take(rows) })
		timedFrame(c, "filter", "filtered", func() *frame.Frame { return t.Filter(mask) })
		numbers := t.Drop("word")
		c.Exact("matrix", oracle.TimedValue(c, "matrix", func() *mlref.Matrix { return numbers.Matrix() }))
		timedFrame(c, "derive", "derived", func() *frame.Frame {
			return frame.Derive(t, "year", func(r frame.Row) float64 { return r.Float("price")/3 + r.Float("year") })
		})
		c.ExactFrame("dear", t.Where(func(r frame.Row) bool { return r.Float("price") > 0 && r.Bool("flag") }).Head(5))
		c.ExactFrame("rounded", t.Rename("price", "cost").Numeric().Round(2).Tail(5))
	},
	"sort": func(c *oracle.Case) {
		t, keys := c.Frame("table"), c.Texts("keys")
		timedFrame(c, "sort", "ascending", func() *frame.Frame { return t.StableSortBy(keys...) })
		c.ExactFrame("descending", t.StableSortByDescending(keys...))
	},
	"default_sort": func(c *oracle.Case) {
		t, keys := c.Frame("table"), c.Texts("keys")
		timedFrame(c, "sort", "ascending", func() *frame.Frame { return t.SortBy(keys...) })
		c.ExactFrame("descending", t.SortByDescending(keys...))
	},
	"ends": func(c *oracle.Case) {
		c.ExactFrame("head", c.Frame("table").Head(c.Int("n")))
		c.ExactFrame("tail", c.Frame("table").Tail(c.Int("n")))
	},
	"commonest": func(c *oracle.Case) {
		t, name := c.Frame("table"), c.Text("column")
		c.Want("nunique", oracle.TimedValue(c, "nunique", t.Column(name).NUnique))
		c.ExactFrame("mode", frame.New(oracle.TimedValue(c, "mode", t.Column(name).Mode)))
		c.ExactFrame("by_group", t.GroupBy("flag").Agg(frame.NUnique(name).As("n")))
	},
	"pivot": func(c *oracle.Case) {
		t, keys := c.Frame("table"), c.Texts("keys")
		statistic := map[string]func(string) frame.Statistic{"mean": frame.Mean, "sum": frame.Sum, "count": frame.Count}
		timedFrame(c, "pivot_table", "pivoted", func() *frame.Frame {
			return t.PivotTable(keys[0], keys[1], statistic[c.Text("aggfunc")]("price"))
		})
	},
	"qcut": func(c *oracle.Case) {
		values, bins := frame.Floats("value", c.Floats("values")), frame.Quantiles{Count: c.Int("q"), DropDuplicates: true}
		if shares := c.Floats("q"); len(shares) > 1 {
			bins.Count, bins.Shares = 0, shares
		}
		c.Want("labels", oracle.TimedValue(c, "qcut", func() frame.Column { return values.QCut(bins) }).Texts())
	},
	"concat": func(c *oracle.Case) {
		top, bottom := c.Frame("top"), c.Frame("bottom")
		timedFrame(c, "concat", "stacked", func() *frame.Frame { return frame.Concat(top, bottom) })
	},
	"distinct": func(c *oracle.Case) {
		t := c.Frame("table")
		column := t.Column(c.Text("column"))
		timedFrame(c, "drop_duplicates", "kept", func() *frame.Frame { return t.DropDuplicates() })
		timedFrame(c, "value_counts", "counts", column.ValueCounts)
		c.Want("duplicated", t.Duplicated(c.Texts("keys")...))
		c.ExactFrame("unique", frame.New(column.Unique()))
	},
	"group": func(c *oracle.Case) {
		t, keys, name := c.Frame("table"), c.Texts("keys"), c.Text("column")
		oracle.TimedValue(c, "mean", func() *frame.Frame { return t.GroupBy(keys...).Agg(frame.Mean(name).As("mean")) })
		timedFrame(c, "agg", "summary", func() *frame.Frame {
			return t.GroupBy(keys...).Agg(frame.Size(), frame.Count(name).As("count"), frame.Sum(name).As("sum"),
				frame.Mean(name).As("mean"), frame.Median(name).As("median"), frame.Min(name).As("min"),
				frame.Max(name).As("max"), frame.Std(name).As("std"))
		})
		half := frame.Custom(name, func(part frame.Column) float64 { return part.Sum() / 2 })
		c.Exact("custom", t.GroupBy(keys...).Agg(half.As("half")).Floats("half"))
	},
	"lookup": func(c *oracle.Case) {
		train, test, keys := c.Frame("train"), c.Frame("test"), c.Texts("keys")
		c.Exact("typical", oracle.TimedValue(c, "lookup", func() []float64 {
			return train.GroupBy(keys...).Lookup(frame.Median("price"), -7.5).For(test)
		}))
	},
	"describe": func(c *oracle.Case) {
		t := c.Frame("table")
		timedFrame(c, "describe", "described", t.Describe)
		v := t.Column(c.Text("column"))
		c.Exact("summary", []float64{float64(v.Count()), v.Sum(), v.Mean(), v.Std(), v.Median(), v.Quantile(0.3),
			v.Min(), v.Max()})
	},
	"correlate": func(c *oracle.Case) {
		t, target := c.Frame("table").Drop("word"), c.Floats("target")
		c.Exact("corr", oracle.TimedValue(c, "corr", t.Corr))
		c.Want("against", oracle.TimedValue(c, "corrwith", func() []float64 { return t.CorrWith(target) }))
	},
	"merge": func(c *oracle.Case) {
		left, right, keys := c.Frame("left"), c.Frame("right"), c.Texts("keys")
		how := map[string]frame.Join{"inner": frame.Inner, "left": frame.Left, "right": frame.Right,
			"outer": frame.Outer}[c.Text("how")]
		timedFrame(c, "merge", "merged", func() *frame.Frame { return left.Merge(right, how, keys...) })
	},
	"missing": func(c *oracle.Case) {
		t := c.Frame("table")
		timedFrame(c, "fillna", "filled", func() *frame.Frame { return t.FillFloats(1.5, "price").FillTexts("none") })
		timedFrame(c, "dropna", "complete", func() *frame.Frame { return t.DropMissing() })
		c.ExactFrame("priced", t.DropMissing("price"))
		c.Want("holes", t.Missing("word"))
	},
	"categories": func(c *oracle.Case) {
		t, keys := c.Frame("table"), c.Texts("keys")
		timedFrame(c, "get_dummies", "dummies", func() *frame.Frame { return t.Dummies() })
		c.ExactFrame("reduced", t.DummiesDropFirst(keys...))
		timedFrame(c, "crosstab", "counts", func() *frame.Frame { return t.Crosstab(keys[0], keys[1]) })
		c.ExactFrame("shares", t.CrosstabShares(keys[0], keys[1]))
	},
	"cut": func(c *oracle.Case) {
		values := frame.Floats("value", c.Floats("values"))
		bins := frame.Bins{Edges: c.Floats("bins"), LeftClosed: !c.Bool("right"), IncludeLowest: c.Bool("include_lowest")}
		if len(bins.Edges) == 1 {
			bins.Edges, bins.Count = nil, c.Int("bins")
		}
		if c.Has("labels") {
			bins.Labels = c.Texts("labels")
		}
		binned := oracle.TimedValue(c, "cut", func() frame.Column { return values.Cut(bins) })
		c.Want("labels", binned.Texts())
		c.ExactFrame("counts", binned.ValueCounts())
		c.ExactFrame("sizes", frame.New(binned).GroupBy("value").Agg(frame.Size()))
	},
	"sample": func(c *oracle.Case) {
		t, seed, share := c.Frame("table"), c.RandomState(), c.Float("share")
		timedFrame(c, "sample", "share", func() *frame.Frame { return t.SampleShare(share, seed) })
		c.ExactFrame("few", t.Sample(5, seed))
		c.ExactFrame("resampled", t.Resample(9, seed))
	},
	"csv": func(c *oracle.Case) {
		t := c.Frame("table")
		c.Want("text", oracle.Timed(c, "to_csv", func() (string, error) {
			var text strings.Builder
			err := t.WriteCSV(&text)
			return text.String(), err
		}))
	},
}
