// Package tablefile reads CSV, TSV, .xlsx and .xls files as people save them.
//
// [Read] gives a typed frame, with pandas' column types and missing values.
// [Open] and [Parse] give a [Table] of the cells as text, which keeps an id
// such as 007 whole and can be edited and written back.
//
// The format is told from the content. Every error names the file and, where
// there is one, the row and column. docs/tables.md has the rules.
package tablefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/tablefile/internal/workbook"
)

// The limits of a table. Empty cells and rows count, and MaxBytes holds for
// each unpacked part of a workbook as well as for the file.
const (
	MaxCells   = 50_000_000
	MaxRows    = 10_000_000
	MaxColumns = 100_000
	MaxBytes   = 1<<31 - 1
)

var (
	errCells   = fmt.Errorf("the table passes the limit of %d million cells", MaxCells/1_000_000)
	errRows    = fmt.Errorf("the table passes the limit of %d million rows", MaxRows/1_000_000)
	errColumns = fmt.Errorf("the table passes the limit of %d thousand columns", MaxColumns/1000)
	errBytes   = errors.New("the file passes the limit of 2 GB")
	errEmpty   = errors.New("there is no table: every cell is empty")
)

// Options settle what a file cannot say for itself. The zero value suits most.
type Options struct {
	// Encoding names the code page of a text file, such as windows-1251. The
	// default is UTF-8, and a byte order mark overrides either.
	Encoding string
	// Sheet names a workbook's sheet. The default is the first visible one
	// that has the expected names, or failing that, any cells.
	Sheet string
	// Headers are names that the header may have, such as "id" and "email".
	// They tell it from a title more surely than the shape of the rows does.
	Headers []string

	required int // how many of the Headers the table must have
}

// Read returns the table in a file as [Table.Frame] does.
func Read(path string, options Options, required ...Column) (*frame.Frame, error) {
	options.Headers = append(mlref.Map(required, func(c Column) string { return c.Name }), options.Headers...)
	options.required = len(required)
	return withFile(path, func(content *io.SectionReader) (*frame.Frame, error) {
		t, text, err := load(path, content, options)
		switch {
		case err != nil:
			return nil, err
		case text != nil:
			return t.frame(text, required)
		}
		return t.Frame(required...)
	})
}

// Open returns the cells of the table in a file.
func Open(path string, options Options) (*Table, error) {
	return withFile(path, func(content *io.SectionReader) (*Table, error) { return parse(path, content, options) })
}

// Parse is [Open] for a file's content. The name appears in errors.
func Parse(name string, content []byte, options Options) (*Table, error) {
	return parse(name, inMemory(content), options)
}

func parse(name string, content *io.SectionReader, options Options) (*Table, error) {
	t, text, err := load(name, content, options)
	if text != nil {
		err = text.keepRows()
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// load returns a workbook's whole table, or else the first rows of a text file's and the way to the rest.
func load(name string, content *io.SectionReader, options Options) (t *Table, text *textFile, err error) {
	t = &Table{Name: name, Dialect: Dialect{Separator: ',', Decimal: '.', LineEnding: "\n"}}
	switch {
	case content.Size() > MaxBytes:
		err = t.errorAt(0, errBytes)
	case workbook.Is(opening(content)):
		err = t.readWorkbook(content, options)
	default:
		text, err = t.readText(content, options)
	}
	return t, text, err
}

// withFile keeps a file open while it is read. A pipe cannot be read twice, so its content is held in memory.
func withFile[T any](path string, read func(*io.SectionReader) (*T, error)) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return read(io.NewSectionReader(file, 0, info.Size()))
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return read(inMemory(content))
}

func inMemory(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

// opening returns the first bytes, which tell the format. If they cannot be read, the next reader will say so.
func opening(content io.ReaderAt) string {
	start := make([]byte, 256)
	n, _ := content.ReadAt(start, 0)
	return string(start[:n])
}
