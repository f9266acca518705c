package frame

import (
	"iter"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Groups is a table's rows divided by the values of some columns, the keys.
// Groups ascend by key, and a row with a missing key is in none.
type Groups struct {
	table *Frame
	keys  *Frame  // a row for each group
	of    []int32 // the group of each row, or absent
}

// GroupBy divides the rows by the values of the named columns.
func (f *Frame) GroupBy(names ...string) *Groups {
	if len(names) == 0 {
		check.Refuse("frame.GroupBy", "no column is named")
	}
	keys := f.Select(names...)
	p := partitionBy(f.rows, keys.columns)
	keys = keys.Take(p.first)
	classes := completeRows(keys.rows, keys.columns)
	classes = mlref.Take(classes, order(len(classes), keys.Take(classes).columns, false))

	group := slices.Repeat([]int32{absent}, keys.rows)
	for rank, class := range classes {
		group[class] = int32(rank)
	}
	for i, class := range p.class {
		p.class[i] = group[class]
	}
	return &Groups{f, keys.Take(classes), p.class}
}

// Len returns the number of groups.
func (g *Groups) Len() int { return g.keys.rows }

// Keys returns the keys, with a row for each group.
func (g *Groups) Keys() *Frame { return g.keys }

// All yields each group's keys and its rows.
func (g *Groups) All() iter.Seq2[Row, *Frame] {
	return func(yield func(Row, *Frame) bool) {
		for group, rows := range members(g.of, g.Len()) {
			if !yield(g.keys.Row(group), g.table.Take(rows)) {
				return
			}
		}
	}
}

// Agg returns a row for each group: its keys, then each statistic.
func (g *Groups) Agg(statistics ...Statistic) *Frame {
	return build(g.Len(), append(g.keys.Columns(), eachColumn(statistics, g.table.rows, g.compute)...))
}

func (g *Groups) compute(s Statistic) Column { return s.compute(g).As(s.name) }

// A Lookup holds a statistic of each group of one table, such as the training
// rows, to be read for the rows of any other.
type Lookup struct {
	keys     *Frame
	values   []float64
	fallback float64
}

// Lookup computes a numeric statistic of each group. The fallback stands in
// where it is undefined, and for keys that are missing or that no group has.
func (g *Groups) Lookup(s Statistic, fallback float64) *Lookup {
	return &Lookup{g.keys, filled(g.compute(s).numbers(), fallback), fallback}
}

// For returns the statistic for each row of a table that has the key columns.
func (l *Lookup) For(table *Frame) []float64 {
	// The groups are stacked first and are distinct, so group i becomes class i.
	_, p := partitionBoth(l.keys, table, l.keys.Names())
	return mlref.Map(p.class[l.keys.rows:], func(class int32) float64 {
		if int(class) < len(l.values) {
			return l.values[class]
		}
		return l.fallback
	})
}
