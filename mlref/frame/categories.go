package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Dummies replaces the named columns, or every text column if none is named,
// with a bool column name_value for each of their values, at the end of the
// table: get_dummies. A missing value is false in all of them.
func (f *Frame) Dummies(names ...string) *Frame { return f.dummies(names, 0) }

// DummiesDropFirst is [Frame.Dummies] without each column's first value.
func (f *Frame) DummiesDropFirst(names ...string) *Frame { return f.dummies(names, 1) }

func (f *Frame) dummies(names []string, skipped int) *Frame {
	if len(names) == 0 {
		names = slices.DeleteFunc(f.Names(), func(name string) bool { return f.column(name).kind != Text })
	}
	added := eachColumn(names, f.rows, func(name string) []Column {
		groups := f.GroupBy(name)
		indicators := mlref.Map(groups.keys.Texts(name), func(value string) Column {
			return Column{name: name + "_" + value, kind: Bool, bools: make([]bool, f.rows)}
		})
		for i, group := range groups.of {
			if group != absent {
				indicators[group].bools[i] = true
			}
		}
		return indicators[min(skipped, len(indicators)):]
	})
	return build(f.rows, slices.Concat(f.Drop(names...).columns, slices.Concat(added...)))
}

// PivotTable computes a statistic for each pair of values: pivot_table with
// index=down and columns=across. Its first column has the values of down, and
// each value of across names another. A pair without a result is missing, and
// makes whole numbers floats; [Frame.FillFloats] is fill_value.
func (f *Frame) PivotTable(down, across string, s Statistic) *Frame {
	groups := f.GroupBy(down, across)
	pairs := New(groups.keys.columns[0].As("down"), groups.keys.columns[1].As("across"), groups.compute(s).As("value"))
	return spread(pairs.DropMissing("value"), down)
}

// Crosstab counts the rows that have each pair of values, in the layout of
// [Frame.PivotTable].
func (f *Frame) Crosstab(down, across string) *Frame {
	pairs := New(f.Column(down).As("down"), f.Column(across).As("across")).GroupBy("down", "across")
	table := spread(pairs.Agg(Size().As("value")), down)
	return table.With(mlref.Map(table.columns[1:], func(c Column) Column {
		return Ints(c.name, mlref.Map(filled(c.numbers(), 0), func(count float64) int { return int(count) }))
	})...)
}

// spread lays out a table of the columns down, across and value, with a column
// for each value of across. Pairs that do not occur are missing.
func spread(pairs *Frame, down string) *Frame {
	byDown, byAcross, values := pairs.GroupBy("down"), pairs.GroupBy("across"), pairs.Column("value")
	if values.kind == Int && pairs.rows < byDown.Len()*byAcross.Len() {
		values = Floats(values.name, values.numbers())
	}
	columns := []Column{byDown.keys.Column("down").As(down)}
	for j, present := range members(byAcross.of, byAcross.Len()) {
		rows := slices.Repeat([]int{absent}, byDown.Len())
		for _, pair := range present {
			rows[byDown.of[pair]] = pair
		}
		columns = append(columns, values.takeOrMissing(rows).As(byAcross.keys.Row(j).Text("across")))
	}
	return New(columns...)
}

// CrosstabShares is [Frame.Crosstab] with each row divided by its total:
// normalize="index".
func (f *Frame) CrosstabShares(down, across string) *Frame {
	table := f.Crosstab(down, across)
	counts := table.Drop(down)
	shares := counts.Matrix()
	for i := range shares.Len() {
		row := shares.Row(i)
		total := stats.Sum(row)
		for j := range row {
			row[j] /= total
		}
	}
	return table.With(FromMatrix(shares, counts.Names()...).columns...)
}
