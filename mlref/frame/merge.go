package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// A Join says which rows a merge keeps even if they have no partner.
type Join uint8

// The joins.
const (
	Inner Join = iota // keeps none, and follows the left table's order
	Left              // keeps the left table's, and follows its order
	Right             // keeps the right table's, and follows its order
	Outer             // keeps all, and sorts by key
)

// Merge pairs each row with those of another table that agree in the named
// columns, or in all shared columns if none is named. As in pandas, missing
// keys agree with each other, and any other name that both tables have gains
// _x and _y.
//
// The order of the rows is the one that pandas documents. pandas 2.3 itself
// departs from it when an inner join happens to be as long as the left table.
func (f *Frame) Merge(right *Frame, how Join, on ...string) *Frame {
	if len(on) == 0 {
		if on = slices.DeleteFunc(f.Names(), func(name string) bool { return !right.Has(name) }); len(on) == 0 {
			check.Refuse("frame.Merge", "the tables share no column to merge on")
		}
	}
	keys, p := partitionBoth(f, right, on)
	ours, theirs := p.class[:f.rows], p.class[f.rows:]
	var leftRows, rightRows []int
	if how == Right {
		rightRows, leftRows = pairUp(theirs, members(ours, len(p.first)), true)
	} else {
		leftRows, rightRows = pairUp(ours, members(theirs, len(p.first)), how != Inner)
	}
	if how == Outer {
		for row, class := range theirs {
			if p.first[class] >= f.rows {
				leftRows, rightRows = append(leftRows, absent), append(rightRows, row)
			}
		}
	}
	keys = keys.Take(mlref.Zip(leftRows, rightRows, func(left, right int) int {
		if left == absent {
			return f.rows + right
		}
		return left
	}))
	if how == Outer {
		sorted := order(keys.rows, keys.columns, false)
		keys, leftRows, rightRows = keys.Take(sorted), mlref.Take(leftRows, sorted), mlref.Take(rightRows, sorted)
	}

	side := func(table, other *Frame, rows []int, suffix string) []Column {
		take := Column.Take
		if slices.Contains(rows, absent) {
			take = Column.takeOrMissing
		}
		return eachColumn(table.columns, len(rows), func(c Column) Column {
			if keys.Has(c.name) {
				return keys.Column(c.name)
			}
			if other.Has(c.name) {
				c.name += suffix
			}
			return take(c, rows)
		})
	}
	return build(keys.rows, append(side(f, right, leftRows, "_x"), side(right.Drop(on...), f, rightRows, "_y")...))
}

// partitionBoth stacks the key columns of two tables and classifies their rows.
func partitionBoth(a, b *Frame, names []string) (keys *Frame, p partition) {
	keys = New(mlref.Map(names, func(name string) Column {
		ours, theirs := a.Column(name), b.Column(name)
		if ours.kind != theirs.kind && !(ours.kind.numeric() && theirs.kind.numeric()) {
			check.Refuse("frame.Merge", "key %q holds %v in one table and %v in the other", name, ours.kind, theirs.kind)
		}
		return concat([]Column{ours, theirs})
	})...)
	return keys, partitionBy(keys.rows, keys.columns)
}

// pairUp lists each row beside each partner of its class.
func pairUp(classes []int32, partners [][]int, keepLone bool) (rows, paired []int) {
	rows, paired = make([]int, 0, len(classes)), make([]int, 0, len(classes))
	for row, class := range classes {
		for _, partner := range partners[class] {
			rows, paired = append(rows, row), append(paired, partner)
		}
		if keepLone && len(partners[class]) == 0 {
			rows, paired = append(rows, row), append(paired, absent)
		}
	}
	return rows, paired
}
