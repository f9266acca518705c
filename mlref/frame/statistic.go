package frame

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Statistic reduces each group to one value. It is named after its column
// unless [Statistic.As] says otherwise. All but [Size] and [Custom] skip
// missing values.
type Statistic struct {
	name    string
	compute func(*Groups) Column
}

// As names the statistic's column in the result.
func (s Statistic) As(name string) Statistic {
	s.name = name
	return s
}

func statistic[T Value](column string, compute func(*Groups, Column) []T) Statistic {
	return Statistic{column, func(g *Groups) Column { return columnOf(column, compute(g, g.table.Column(column))) }}
}

// Size counts each group's rows, under the name "size".
func Size() Statistic {
	return Statistic{"size", func(g *Groups) Column { return Ints("", sizes(g.of, g.Len())) }}
}

// Count counts the values that are not missing.
func Count(column string) Statistic {
	return statistic(column, func(g *Groups, c Column) []int {
		return sizes(g.ofPresent(c), g.Len())
	})
}

// NUnique counts the distinct values.
func NUnique(column string) Statistic { return Custom(column, Column.NUnique) }

// ofPresent returns the group of each row, and absent where c is missing.
func (g *Groups) ofPresent(c Column) []int32 {
	groups := slices.Clone(g.of)
	for i, missing := range c.Missing() {
		if missing {
			groups[i] = absent
		}
	}
	return groups
}

// Sum adds the values. Ints and bools add up to ints.
func Sum(column string) Statistic {
	return Statistic{column, func(g *Groups) Column {
		c := g.table.Column(column)
		if c.kind == Float {
			return Floats("", mlref.Map(g.sums(c), func(s compensatedSum) float64 { return s.total }))
		}
		totals := make([]int, g.Len()+1)
		for i, group := range g.of {
			totals[group+1] += c.int(i)
		}
		return Ints("", totals[1:])
	}}
}

// Mean averages the values.
func Mean(column string) Statistic {
	return statistic(column, func(g *Groups, c Column) []float64 {
		return mlref.Map(g.sums(c), func(s compensatedSum) float64 { return s.total / s.count })
	})
}

// A compensatedSum adds by Kahan's method, as pandas does within a group. (It
// adds a whole column pairwise.)
type compensatedSum struct{ total, lost, count float64 }

func (g *Groups) sums(c Column) []compensatedSum {
	sums := make([]compensatedSum, g.Len()+1)
	for i, v := range c.numbers() {
		if math.IsNaN(v) {
			continue
		}
		s := &sums[g.of[i]+1]
		v -= s.lost
		total := s.total + v
		s.total, s.lost, s.count = total, total-s.total-v, s.count+1
		if math.IsNaN(s.lost) { // The total is infinite.
			s.lost = 0
		}
	}
	return sums[1:]
}

// Std is the sample standard deviation, with n-1 degrees of freedom, by
// Welford's method.
func Std(column string) Statistic {
	type moments struct{ count, mean, squares float64 }
	return statistic(column, func(g *Groups, c Column) []float64 {
		all := make([]moments, g.Len()+1)
		for i, v := range c.numbers() {
			if m := &all[g.of[i]+1]; !math.IsNaN(v) {
				before := v - m.mean
				m.count++
				m.mean += before / m.count
				m.squares += float64((v - m.mean) * before)
			}
		}
		return mlref.Map(all[1:], func(m moments) float64 { return math.Sqrt(m.squares / max(m.count-1, 0)) })
	})
}

// Median is the middle value, or the mean of the middle two.
func Median(column string) Statistic {
	return statistic(column, func(g *Groups, c Column) []float64 {
		values := c.numbers()
		return mlref.Map(members(g.ofPresent(c), g.Len()), func(rows []int) float64 {
			return stats.Median(mlref.Take(values, rows))
		})
	})
}

// Min is the least value, of any kind.
func Min(column string) Statistic { return extreme(column, false) }

// Max is the greatest value, of any kind.
func Max(column string) Statistic { return extreme(column, true) }

func extreme(column string, greatest bool) Statistic {
	return Statistic{column, func(g *Groups) Column {
		c := g.table.Column(column)
		rows := slices.Repeat([]int{absent}, g.Len()+1)
		best := slices.Repeat([]uint64{missingKey}, g.Len()+1)
		for i, key := range c.sortKeys(make([]uint64, c.Len()), greatest) {
			if group := g.of[i] + 1; key < best[group] || rows[group] == absent {
				rows[group], best[group] = i, key
			}
		}
		return c.Take(rows[1:])
	}}
}

// Custom reduces each group's part of a column with a function, which may be
// called from another goroutine.
func Custom[T Value](column string, reduce func(Column) T) Statistic {
	return statistic(column, func(g *Groups, c Column) []T {
		return mlref.Map(members(g.of, g.Len()), func(rows []int) T { return reduce(c.Take(rows)) })
	})
}
