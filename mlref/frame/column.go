package frame

import (
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// A Kind is the type of a column's values.
type Kind uint8

// The kinds, which pandas calls float64, int64, bool and object.
const (
	Float Kind = iota
	Int
	Bool
	Text
)

// String returns float, int, bool or text.
func (k Kind) String() string { return [...]string{"float", "int", "bool", "text"}[k] }

func (k Kind) numeric() bool { return k == Float || k == Int }

// Value is the Go type of each [Kind].
type Value interface{ float64 | int | bool | string }

// A Column is a named, unchanging list of values of one kind: a pandas Series.
type Column struct {
	name   string
	kind   Kind
	floats []float64
	ints   []int
	bools  []bool
	// Text is stored as positions in a sorted list of the distinct values, so
	// that taking, grouping and sorting rows never touch a string.
	codes  []int32
	levels []string
	ranked bool // the levels are bins, in their own order
}

// absent is the code of a missing value, and the position of a missing row.
const absent = -1

// Floats returns a column of floats, in which NaN is missing.
func Floats(name string, values []float64) Column {
	return Column{name: name, kind: Float, floats: slices.Clone(values)}
}

// Ints returns a column of whole numbers.
func Ints(name string, values []int) Column {
	return Column{name: name, kind: Int, ints: slices.Clone(values)}
}

// Adopt is [Floats] or [Ints] without the copy. The caller must not change the values afterwards.
func Adopt[T float64 | int](name string, values []T) Column {
	if ints, ok := any(values).([]int); ok {
		return Column{name: name, kind: Int, ints: ints}
	}
	return Column{name: name, kind: Float, floats: any(values).([]float64)}
}

// Bools returns a column of truth values.
func Bools(name string, values []bool) Column {
	return Column{name: name, kind: Bool, bools: slices.Clone(values)}
}

// Texts returns a column of text, in which the empty string is missing.
func Texts(name string, values []string) Column {
	levels, positions := mlref.Unique(values)
	shift := 0
	if len(levels) > 0 && levels[0] == "" {
		levels, shift = levels[1:], absent
	}
	codes := make([]int32, len(values))
	for i, position := range positions {
		codes[i] = int32(position + shift)
	}
	// Clones, so that a few words cut from a file do not keep all of it alive.
	return Column{name: name, kind: Text, codes: codes, levels: mlref.Map(levels, strings.Clone)}
}

func columnOf[T Value](name string, values []T) Column {
	switch values := any(values).(type) {
	case []float64:
		return Floats(name, values)
	case []int:
		return Ints(name, values)
	case []bool:
		return Bools(name, values)
	}
	return Texts(name, any(values).([]string))
}

// Name returns the column's name.
func (c Column) Name() string { return c.name }

// As returns the same values under another name.
func (c Column) As(name string) Column {
	c.name = name
	return c
}

// Kind returns the type of the values.
func (c Column) Kind() Kind { return c.kind }

// Len returns the number of values, missing ones included.
func (c Column) Len() int { return len(c.floats) + len(c.ints) + len(c.bools) + len(c.codes) }

// Floats returns the values of any column but text, with true as 1.
func (c Column) Floats() []float64 {
	if c.kind == Float {
		return slices.Clone(c.floats)
	}
	return c.numbers()
}

// numbers is Floats without the copy, for a caller that will not change them.
func (c Column) numbers() []float64 {
	switch c.kind {
	case Int:
		return mlref.Floats(c.ints)
	case Bool:
		return mlref.Floats(mlref.Indicator(c.bools))
	}
	c.mustBe(Float)
	return c.floats
}

// Ints returns the values of an int or bool column, with true as 1.
func (c Column) Ints() []int {
	if c.kind == Bool {
		return mlref.Indicator(c.bools)
	}
	c.mustBe(Int)
	return slices.Clone(c.ints)
}

// Bools returns the values of a bool column.
func (c Column) Bools() []bool {
	c.mustBe(Bool)
	return slices.Clone(c.bools)
}

// Texts returns the values of any column as Python's str writes them, and the
// empty string for a missing one.
func (c Column) Texts() []string {
	texts := make([]string, c.Len())
	for i := range texts {
		texts[i] = c.text(i)
	}
	return texts
}

// Codes returns a text column as it is stored: for each row a position in
// levels, or -1 where the text is missing. The levels ascend by code point,
// and may include some that no row has. Neither slice may be modified.
func (c Column) Codes() (codes []int32, levels []string) {
	c.mustBe(Text)
	if c.ranked {
		c = Texts(c.name, c.Texts())
	}
	return c.codes, c.levels
}

// Missing reports which values are missing, as isna does.
func (c Column) Missing() []bool {
	missing := make([]bool, c.Len())
	c.markMissing(missing, 0, len(missing))
	return missing
}

func (c *Column) markMissing(marks []bool, from, to int) {
	marks = marks[from:to]
	switch c.kind {
	case Text:
		for i, code := range c.codes[from:to] {
			if code == absent {
				marks[i] = true
			}
		}
	case Float:
		for i, v := range c.floats[from:to] {
			if math.IsNaN(v) {
				marks[i] = true
			}
		}
	}
}

// Take returns the values of the given rows, in that order.
func (c Column) Take(rows []int) Column {
	switch c.kind {
	case Float:
		c.floats = mlref.Take(c.floats, rows)
	case Int:
		c.ints = mlref.Take(c.ints, rows)
	case Bool:
		c.bools = mlref.Take(c.bools, rows)
	case Text:
		c.codes = mlref.Take(c.codes, rows)
	}
	return c
}

func (c *Column) mustBe(kind Kind) {
	if c.kind != kind {
		check.Refuse("frame.Column", "column %q holds %v, not %v", c.name, c.kind, kind)
	}
}
