package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// Concat stacks tables, matching their columns by name: concat with
// ignore_index. A column that a table lacks is missing in its rows. Ints mixed
// with floats become floats, and any other mixture becomes text.
func Concat(tables ...*Frame) *Frame {
	all, rows := &Frame{}, 0
	for _, table := range tables {
		if all.Width() == 0 {
			all = table
		} else if slices.ContainsFunc(table.columns, func(c Column) bool { return !all.Has(c.name) }) {
			all = all.Head(0).With(table.Head(0).columns...)
		}
		rows += table.rows
	}
	return all.mapColumns(rows, func(like Column) Column {
		return concat(mlref.Map(tables, func(table *Frame) Column {
			if table.Has(like.name) {
				return table.Column(like.name)
			}
			return like.takeOrMissing(slices.Repeat([]int{absent}, table.rows))
		}))
	})
}

func concat(parts []Column) Column {
	joined := Column{name: parts[0].name, kind: parts[0].kind}
	for _, part := range parts {
		switch {
		case part.kind == joined.kind:
		case part.kind.numeric() && joined.kind.numeric():
			joined.kind = Float
		default:
			joined.kind = Text
		}
	}
	switch joined.kind {
	case Float:
		joined.floats = slices.Concat(mlref.Map(parts, Column.numbers)...)
	case Int:
		joined.ints = slices.Concat(mlref.Map(parts, func(c Column) []int { return c.ints })...)
	case Bool:
		joined.bools = slices.Concat(mlref.Map(parts, func(c Column) []bool { return c.bools })...)
	case Text:
		return concatTexts(mlref.Map(parts, Column.asText))
	}
	return joined
}

func concatTexts(parts []Column) Column {
	joined := parts[0]
	codes := mlref.Map(parts, func(c Column) []int32 { return c.codes })
	if slices.ContainsFunc(parts, func(c Column) bool { return !slices.Equal(c.levels, joined.levels) }) {
		// A column of all the parts' levels holds the new code of each.
		joined = Texts(joined.name, slices.Concat(mlref.Map(parts, func(c Column) []string { return c.levels })...))
		for k, part := range parts {
			codes[k] = takeOr(joined.codes, part.codes, absent)
			joined.codes = joined.codes[len(part.levels):]
		}
	}
	joined.codes = slices.Concat(codes...)
	return joined
}

func (c Column) asText() Column {
	if c.kind == Text {
		return c
	}
	return Texts(c.name, c.Texts())
}
