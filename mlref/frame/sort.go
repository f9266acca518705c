package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// SortBy returns the rows in ascending order of the named columns, with
// missing values last: sort_values. Text sorts by code point.
//
// By a single column of text, bins or bools, ties come out in the order that
// pandas' unstable default gives them. Otherwise they keep their order. So they
// do in pandas for several columns, and for one column of numbers its order
// differs between processors.
func (f *Frame) SortBy(names ...string) *Frame { return f.sort(names, false) }

// SortByDescending is [Frame.SortBy] from the largest value down. Missing
// values are still last.
func (f *Frame) SortByDescending(names ...string) *Frame { return f.sort(names, true) }

// StableSortBy is [Frame.SortBy] in which ties always keep their order, as with
// kind="stable". To mix directions, sort by the least important column first.
func (f *Frame) StableSortBy(names ...string) *Frame {
	return f.Take(order(f.rows, f.named(names), false))
}

// StableSortByDescending is [Frame.StableSortBy] from the largest value down.
func (f *Frame) StableSortByDescending(names ...string) *Frame {
	return f.Take(order(f.rows, f.named(names), true))
}

func (f *Frame) sort(names []string, descending bool) *Frame {
	columns := f.named(names)
	if len(columns) != 1 || columns[0].kind.numeric() {
		return f.Take(order(f.rows, columns, descending))
	}
	missing := columns[0].Missing()
	rows := mlref.Where(mlref.Not(missing))
	// pandas sorts downwards by reversing the rows both before and after.
	if descending {
		slices.Reverse(rows)
	}
	introsort(columns[0].keys(make([]uint64, f.rows))).sort(rows)
	if descending {
		slices.Reverse(rows)
	}
	return f.Take(append(rows, mlref.Where(missing)...))
}

// order returns the rows in stably sorted order.
func order(rows int, columns []Column, descending bool) []int {
	if len(columns) == 0 {
		return mlref.Range(rows)
	}
	last, scratch := len(columns)-1, make([]uint64, rows)
	sorted := stats.ArgSort(columns[last].sortKeys(scratch, descending))
	for _, c := range slices.Backward(columns[:last]) {
		sorted = mlref.Take(sorted, stats.ArgSort(mlref.Take(c.sortKeys(scratch, descending), sorted)))
	}
	return sorted
}

func (c *Column) sortKeys(to []uint64, descending bool) []uint64 {
	keys := c.keys(to)
	if !descending {
		return keys
	}
	for i, key := range keys {
		if c.kind == Int { // An int is never missing, and may have any key.
			keys[i] = ^key
		} else if key != missingKey {
			keys[i] = missingKey - 1 - key
		}
	}
	return keys
}
