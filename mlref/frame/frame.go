package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Frame is an unchanging table of equally long columns with distinct names.
// It is safe for concurrent use.
type Frame struct {
	rows     int
	columns  []Column
	position map[string]int
}

var _ mlref.Rows[*Frame] = (*Frame)(nil)

// Below this many cells, starting a goroutine costs more than it saves.
const parallelCells = 1 << 16

// New returns a table of the given columns.
func New(columns ...Column) *Frame {
	if len(columns) == 0 {
		return &Frame{}
	}
	return build(columns[0].Len(), slices.Clone(columns))
}

// FromMatrix returns a table of floats, with a name for each column of x.
func FromMatrix(x *mlref.Matrix, names ...string) *Frame {
	if len(names) != x.Width() {
		check.Refuse("frame.Frame", "%d names for %d columns", len(names), x.Width())
	}
	columns := make([]Column, len(names))
	for j, name := range names {
		columns[j] = Column{name: name, floats: x.Col(j)}
	}
	return build(x.Len(), columns)
}

func build(rows int, columns []Column) *Frame {
	f := &Frame{rows, columns, make(map[string]int, len(columns))}
	for j, c := range columns {
		if c.Len() != rows {
			check.Refuse("frame.Frame", "column %q has %d values for %d rows", c.name, c.Len(), rows)
		}
		if f.position[c.name] = j; len(f.position) <= j {
			check.Refuse("frame.Frame", "two columns are named %q", c.name)
		}
	}
	return f
}

// Len returns the number of rows.
func (f *Frame) Len() int { return f.rows }

// Width returns the number of columns.
func (f *Frame) Width() int { return len(f.columns) }

// Names returns the names of the columns, in order.
func (f *Frame) Names() []string { return mlref.Map(f.columns, Column.Name) }

// Columns returns the columns, in order.
func (f *Frame) Columns() []Column { return slices.Clone(f.columns) }

// Has reports whether there is a column of that name.
func (f *Frame) Has(name string) bool {
	_, found := f.position[name]
	return found
}

// Column returns the column of that name.
func (f *Frame) Column(name string) Column { return *f.column(name) }

func (f *Frame) column(name string) *Column {
	j, found := f.position[name]
	if !found {
		check.Refuse("frame.Frame", "no column %q among %q", name, f.Names())
	}
	return &f.columns[j]
}

// named returns the given columns, or all of them if none is named.
func (f *Frame) named(names []string) []Column {
	if len(names) == 0 {
		return f.columns
	}
	return mlref.Map(names, f.Column)
}

// Floats is [Column.Floats] of the named column.
func (f *Frame) Floats(name string) []float64 { return f.column(name).Floats() }

// Ints is [Column.Ints] of the named column.
func (f *Frame) Ints(name string) []int { return f.column(name).Ints() }

// Bools is [Column.Bools] of the named column.
func (f *Frame) Bools(name string) []bool { return f.column(name).Bools() }

// Texts is [Column.Texts] of the named column.
func (f *Frame) Texts(name string) []string { return f.column(name).Texts() }

// Missing is [Column.Missing] of the named column.
func (f *Frame) Missing(name string) []bool { return f.column(name).Missing() }

// Matrix returns the named columns, or all if none is named, as floats.
func (f *Frame) Matrix(names ...string) *mlref.Matrix {
	columns := mlref.Map(f.named(names), Column.numbers)
	width := len(columns)
	data := make([]float64, f.rows*width)
	parallel.Blocks(f.rows, 1+parallelCells/max(width, 1), func(from, to int) {
		interleave(data[from*width:to*width], columns, from, to)
	})
	return mlref.NewMatrix(f.rows, width, data)
}

// interleave lays out some rows of the columns row by row, four columns at a time.
func interleave(data []float64, columns [][]float64, from, to int) {
	width, j := len(columns), 0
	for ; j+4 <= width; j += 4 {
		a, b, c, d := columns[j][from:to], columns[j+1][from:to], columns[j+2][from:to], columns[j+3][from:to]
		for i := range a {
			quad := (*[4]float64)(data[i*width+j:])
			quad[0], quad[1], quad[2], quad[3] = a[i], b[i], c[i], d[i]
		}
	}
	for ; j < width; j++ {
		for i, v := range columns[j][from:to] {
			data[i*width+j] = v
		}
	}
}

// Select returns the named columns, in that order.
func (f *Frame) Select(names ...string) *Frame { return build(f.rows, mlref.Map(names, f.Column)) }

// Drop returns the table without the named columns.
func (f *Frame) Drop(names ...string) *Frame {
	dropped := f.Select(names...)
	return build(f.rows, slices.DeleteFunc(f.Columns(), func(c Column) bool { return dropped.Has(c.name) }))
}

// Numeric returns the float and int columns: select_dtypes("number").
func (f *Frame) Numeric() *Frame {
	return build(f.rows, slices.DeleteFunc(f.Columns(), func(c Column) bool { return !c.kind.numeric() }))
}

// With returns the table with each given column in place of the one of its
// name, or else at the end, as assign does.
func (f *Frame) With(columns ...Column) *Frame {
	all := f.Columns()
	for _, c := range columns {
		if j, found := f.position[c.name]; found {
			all[j] = c
		} else {
			all = append(all, c)
		}
	}
	if len(f.columns) == 0 {
		return New(all...)
	}
	return build(f.rows, all)
}

// Rename returns the table with one column under a new name.
func (f *Frame) Rename(from, to string) *Frame {
	columns := f.Columns()
	columns[f.position[from]] = f.Column(from).As(to)
	return build(f.rows, columns)
}

// mapColumns returns a table of the given height, with change applied to each column.
func (f *Frame) mapColumns(rows int, change func(Column) Column) *Frame {
	return &Frame{rows, eachColumn(f.columns, rows, change), f.position}
}

// eachColumn maps columns of the given height, on all cores if they are large.
func eachColumn[C, T any](columns []C, rows int, work func(C) T) []T {
	results := make([]T, len(columns))
	parallel.Blocks(len(columns), max(1, parallelCells/max(rows, 1)), func(from, to int) {
		for j := from; j < to; j++ {
			results[j] = work(columns[j])
		}
	})
	return results
}
