package frame

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// DropMissing returns the rows that have a value in each of the named
// columns, or in all if none is named: dropna.
func (f *Frame) DropMissing(names ...string) *Frame {
	return f.Take(completeRows(f.rows, f.named(names)))
}

func completeRows(rows int, columns []Column) []int {
	holed := make([]bool, rows)
	parallel.Blocks(rows, parallelCells/2, func(from, to int) {
		for _, c := range columns {
			c.markMissing(holed, from, to)
		}
	})
	return mlref.Where(mlref.Not(holed))
}

// FillFloats puts value wherever a number is missing in the named columns, or
// in any if none is named: fillna.
func (f *Frame) FillFloats(value float64, names ...string) *Frame {
	return f.fill(Float, names, func(c Column) Column {
		c.floats = filled(c.floats, value)
		return c
	})
}

// FillTexts is [Frame.FillFloats] for text.
func (f *Frame) FillTexts(value string, names ...string) *Frame {
	return f.fill(Text, names, func(c Column) Column {
		c = concat([]Column{c, Texts(c.name, []string{value})})
		last := len(c.codes) - 1
		for i, code := range c.codes {
			if code == absent {
				c.codes[i] = c.codes[last]
			}
		}
		c.codes = c.codes[:last]
		return c
	})
}

func (f *Frame) fill(kind Kind, names []string, change func(Column) Column) *Frame {
	return f.With(eachColumn(f.named(names), f.rows, func(c Column) Column {
		if c.kind == kind {
			return change(c)
		}
		if len(names) > 0 && (c.kind == Text || kind == Text) {
			c.mustBe(kind)
		}
		return c
	})...)
}

func filled(values []float64, filler float64) []float64 {
	values = slices.Clone(values)
	for i, v := range values {
		if math.IsNaN(v) {
			values[i] = filler
		}
	}
	return values
}

// takeOrMissing is Take where a row may be absent.
func (c Column) takeOrMissing(rows []int) Column {
	if !slices.Contains(rows, absent) {
		return c.Take(rows)
	}
	if c.kind.numeric() {
		return Column{name: c.name, floats: takeOr(c.numbers(), rows, math.NaN())}
	}
	c = c.asText()
	c.codes = takeOr(c.codes, rows, absent)
	return c
}

func takeOr[T any, Index int | int32](values []T, rows []Index, missing T) []T {
	taken := make([]T, len(rows))
	for to, from := range rows {
		if from == absent {
			taken[to] = missing
		} else {
			taken[to] = values[from]
		}
	}
	return taken
}
