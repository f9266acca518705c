// Package workbook reads one sheet of an Excel file, .xlsx or .xls, as text.
// It reads stored values and evaluates nothing.
package workbook

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	mostRows          = 1 << 20
	mostColumns       = 1 << 14
)

var (
	// ErrCells means that a sheet has more cells than [Limits] allows.
	ErrCells = errors.New("too many cells")

	errEncrypted = errors.New("the workbook is encrypted: save a copy without a password")
	errForeign   = errors.New("this is not an Excel workbook: save the table as .xlsx or CSV")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the workbook is cut off or damaged: "+format, args...)
}

// Limits bound a sheet's cells, and the unpacked size of a part of the file.
type Limits struct{ Cells, Bytes int }

// A Sheet is the rows that have a value, all equally wide.
type Sheet struct {
	Rows    [][]string
	Numbers []int // of the rows, from 1
}

// Is reports whether a file starts as a workbook does.
func Is(start string) bool {
	return strings.HasPrefix(start, zipSignature) || strings.HasPrefix(start, compoundSignature)
}

// A Tab is a sheet that has not been read yet.
type Tab struct {
	Name string

	hidden bool
	fill   func(*grid) error
	limit  int
}

// Open returns the sheet of that name or, without one, those that are visible.
func Open(content *io.SectionReader, name string, limits Limits) ([]Tab, error) {
	open, start := openXLS, make([]byte, len(zipSignature))
	if _, err := content.ReadAt(start, 0); err == nil && string(start) == zipSignature {
		open = openXLSX
	}
	tabs, err := open(content, limits)
	if err != nil {
		return nil, err
	}
	var names []string
	for i, tab := range tabs {
		tabs[i].limit = limits.Cells
		if name != "" && strings.EqualFold(strings.TrimSpace(tab.Name), strings.TrimSpace(name)) {
			return tabs[i : i+1], nil
		}
		names = append(names, fmt.Sprintf("%q", tab.Name))
	}
	if name != "" {
		return nil, fmt.Errorf("no sheet %q; the workbook has %s", name, strings.Join(names, ", "))
	}
	return slices.DeleteFunc(tabs, func(t Tab) bool { return t.hidden }), nil
}

// Read returns the sheet's cells.
func (t Tab) Read() (Sheet, error) {
	g := grid{limit: t.limit}
	if err := t.fill(&g); err != nil {
		return Sheet{}, err
	}
	return g.sheet(), nil
}

// Rows are allocated this many cells at a time, since Go would round each row's size up by as much as an eighth.
const cellsAtOnce = 4096

// A grid collects cells in any order. It takes no room for a row until the sheet's extent with that row is known to be
// within the limit.
type grid struct {
	rows          [][]string // nil where a row has no value
	free          []string   // room for more rows
	height, width int
	limit         int
}

func (g *grid) set(row, column int, text string) error {
	if row < 0 || row >= mostRows || column < 0 || column >= mostColumns {
		return damaged("a cell lies outside the sheet")
	}
	if text == "" {
		return nil
	}
	g.rows = lengthened(g.rows, row+1)
	isNew := g.rows[row] == nil
	if isNew {
		g.height++
	}
	if g.width = max(g.width, column+1); g.height*g.width > g.limit {
		return ErrCells
	}
	if isNew {
		if len(g.free) < g.width {
			g.free = make([]string, max(g.width, cellsAtOnce))
		}
		g.rows[row], g.free = g.free[:g.width:g.width], g.free[g.width:]
	}
	g.rows[row] = lengthened(g.rows[row], column+1)
	g.rows[row][column] = text
	return nil
}

func (g *grid) sheet() Sheet {
	sheet := Sheet{make([][]string, 0, g.height), make([]int, 0, g.height)}
	for row, cells := range g.rows {
		if cells != nil {
			sheet.Rows = append(sheet.Rows, lengthened(cells, g.width))
			sheet.Numbers = append(sheet.Numbers, row+1)
		}
	}
	return sheet
}

// lengthened pads a slice with zero values, if it is shorter than n.
func lengthened[T any](items []T, n int) []T {
	return append(items, make([]T, max(0, n-len(items)))...)
}
