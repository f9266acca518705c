package frame

import "github.com/coursecheck/coursecheck/mlref"

// DropDuplicates keeps the first of the rows that agree in the named columns,
// or in all if none is named. Missing values agree with each other.
func (f *Frame) DropDuplicates(names ...string) *Frame {
	return f.Take(partitionBy(f.rows, f.named(names)).first)
}

// Duplicated reports which rows [Frame.DropDuplicates] would drop.
func (f *Frame) Duplicated(names ...string) []bool {
	kept := make([]bool, f.rows)
	for _, row := range partitionBy(f.rows, f.named(names)).first {
		kept[row] = true
	}
	return mlref.Not(kept)
}

// Unique returns the distinct values in order of first appearance. A missing
// value is one of them, as in pandas.
func (c Column) Unique() Column { return c.Take(partitionBy(c.Len(), []Column{c}).first) }

// NUnique returns how many distinct values there are, missing ones aside.
func (c Column) NUnique() int { return c.Unique().Count() }

// ValueCounts returns the distinct values that are not missing, beside a
// column "count", commonest first. Every bin of [Column.Cut] is there, even if
// it is empty. Ties are in order of first appearance, or of the bins; pandas'
// order for them differs between processors.
func (c Column) ValueCounts() *Frame {
	counts := Column{name: "count", kind: Int}
	if c.name == counts.name {
		c.name = "value"
	}
	if c.ranked {
		counts.ints = sizes(c.codes, len(c.levels))
		c.codes = mlref.Map(mlref.Range(len(c.levels)), func(bin int) int32 { return int32(bin) })
	} else {
		p := partitionBy(c.Len(), []Column{c})
		c, counts.ints = c.Take(p.first), sizes(p.class, len(p.first))
	}
	return New(c, counts).DropMissing().SortByDescending(counts.name)
}

// Mode returns the commonest values, ascending. It leaves out missing ones.
func (c Column) Mode() Column {
	counted := c.As("value").ValueCounts()
	counts := counted.Ints("count")
	commonest := counted.Filter(mlref.Map(counts, func(n int) bool { return n > 0 && n == counts[0] }))
	return commonest.SortBy("value").Column("value").As(c.name)
}
