package frame

import (
	"iter"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Take returns the given rows, in that order: iloc.
func (f *Frame) Take(rows []int) *Frame {
	return f.mapColumns(len(rows), func(c Column) Column { return c.Take(rows) })
}

// Head returns the first n rows, or all if there are fewer. A negative n gives
// all but the last −n.
func (f *Frame) Head(n int) *Frame { return f.Take(mlref.Range(f.count(n))) }

// Tail returns the last n rows, or all if there are fewer. A negative n gives
// all but the first −n.
func (f *Frame) Tail(n int) *Frame { return f.Take(mlref.Range(f.rows)[f.rows-f.count(n):]) }

// count returns how many rows Head and Tail keep.
func (f *Frame) count(n int) int {
	if n < 0 {
		return max(f.rows+n, 0)
	}
	return min(n, f.rows)
}

// Filter returns the rows at which mask is true: table[mask].
func (f *Frame) Filter(mask []bool) *Frame {
	if len(mask) != f.rows {
		check.Refuse("frame.Filter", "a mask of %d values for %d rows", len(mask), f.rows)
	}
	return f.Take(mlref.Where(mask))
}

// Where returns the rows that keep accepts, as query does.
func (f *Frame) Where(keep func(Row) bool) *Frame { return f.Filter(Apply(f, keep)) }

// Apply returns compute of each row: a mask, say, or labels.
func Apply[T any](f *Frame, compute func(Row) T) []T {
	values := make([]T, f.rows)
	for i := range values {
		values[i] = compute(Row{f, i})
	}
	return values
}

// Derive returns f [Frame.With] a column computed from each row.
func Derive[T Value](f *Frame, name string, compute func(Row) T) *Frame {
	return f.With(columnOf(name, Apply(f, compute)))
}

// A Row reads one row of a table. Its methods take a column's name, and
// accept the same kinds as those of [Column].
type Row struct {
	frame *Frame
	index int
}

// Row returns the row at a position.
func (f *Frame) Row(i int) Row { return Row{f, i} }

// Rows yields the rows in order.
func (f *Frame) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := 0; i < f.rows && yield(Row{f, i}); i++ {
		}
	}
}

// Index returns the row's position.
func (r Row) Index() int { return r.index }

// Float returns a number, or NaN if it is missing.
func (r Row) Float(name string) float64 {
	c := r.frame.column(name)
	if c.kind == Int || c.kind == Bool {
		return float64(c.int(r.index))
	}
	c.mustBe(Float)
	return c.floats[r.index]
}

// Int returns a whole number.
func (r Row) Int(name string) int { return r.frame.column(name).int(r.index) }

func (c *Column) int(row int) int {
	if c.kind != Bool {
		c.mustBe(Int)
		return c.ints[row]
	}
	if c.bools[row] {
		return 1
	}
	return 0
}

// Bool returns a truth value.
func (r Row) Bool(name string) bool {
	c := r.frame.column(name)
	c.mustBe(Bool)
	return c.bools[r.index]
}

// Text returns any value as text, or the empty string if it is missing.
func (r Row) Text(name string) string { return r.frame.column(name).text(r.index) }

// Missing reports whether a value is missing.
func (r Row) Missing(name string) bool {
	c := r.frame.column(name)
	return c.kind == Float && math.IsNaN(c.floats[r.index]) || c.kind == Text && c.codes[r.index] == absent
}
