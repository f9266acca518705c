package tablefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A text file is shared among the cores in blocks of about this many bytes. A block stays in the processor's cache,
// and a table of a thousand rows has several.
const blockBytes = 16 << 10

var errChanged = errors.New("the file changed while it was being read")

// A textFile is the body of a CSV or TSV file. It stays in the file, and is read again whenever it is needed, since
// the text is often larger than the frame that is made of it.
type textFile struct {
	table  *Table
	text   *io.SectionReader // in UTF-8
	buffer []byte
	lines  []int   // of the body's rows
	blocks []block // and one more, where the last ends
}

// A block starts at an offset in the text, with a row of the body.
type block struct {
	offset int64
	row    int
}

// readText finds a text file's dialect, puts its first rows in the table, and checks the shape of the rest.
func (t *Table) readText(content *io.SectionReader, options Options) (*textFile, error) {
	text, err := t.decode(content, options.Encoding)
	switch {
	case err != nil:
		return nil, err
	case options.Sheet != "":
		return nil, t.errorAt(0, fmt.Errorf("a text file has no sheet %q", options.Sheet))
	case isMarkup(opening(text)):
		return nil, t.errorAt(0, errors.New("this is a web page or XML, not a table: save it as .xlsx or CSV"))
	}
	f := &textFile{table: t, text: text, buffer: make([]byte, min(text.Size()+1, 2*blockBytes))}
	t.Dialect.Separator = f.findSeparator(options.Headers)
	for r, err := range f.records(0) {
		if err != nil || len(t.Rows) == sampleRows {
			break // The survey reports the error.
		} else if !r.blank() {
			t.Rows = append(t.Rows, r.row())
		}
	}
	t.Header = findHeader(t.Rows, options.Headers)
	if err := f.survey(); err != nil {
		return nil, err
	} else if t.Header < 0 {
		return nil, t.errorAt(0, errEmpty)
	}
	t.Dialect.LineEnding = cmp.Or(lineEnding(t.Rows[t.Header].source), t.Dialect.LineEnding)
	t.numbers = findNotation(f.records(f.blocks[0].offset), t.Dialect.Separator)
	t.Dialect.Decimal = t.numbers.decimal
	return f, nil
}

// isMarkup catches what web applications export under the name .xls.
func isMarkup(start string) bool {
	start = strings.ToLower(strings.TrimSpace(start))
	return slices.ContainsFunc([]string{"<?xml", "<!doctype", "<html", "<table", "<meta"}, func(tag string) bool {
		return strings.HasPrefix(start, tag)
	})
}

func lineEnding(source string) string { return source[len(strings.TrimRight(source, "\r\n")):] }

func (f *textFile) section(from, to int64) io.Reader {
	return io.NewSectionReader(f.text, from, to-from)
}

func (f *textFile) records(from int64) iter.Seq2[record, error] {
	return records(f.section(from, f.text.Size()), f.table.Dialect.Separator, f.buffer)
}

// survey goes through the whole text to check it, and to note where the body's rows lie.
func (f *textFile) survey() error {
	var (
		t           = f.table
		offset      int64
		rows, cells int
		ragged      bool  // some row was shorter than the header
		misfit      error // It waits, since a fault further down may have misled us about the header.
	)
	for r, err := range f.records(0) {
		if err := t.checkText(r.source, r.line); err != nil {
			return err
		}
		switch rows, cells = rows+1, cells+r.width; {
		case cells > MaxCells:
			return t.errorAt(r.line, errCells)
		case rows > MaxRows:
			return t.errorAt(r.line, errRows)
		case err != nil:
			return t.errorAt(r.line, err)
		case misfit == nil && t.Header >= 0 && r.line > t.Rows[t.Header].Line && !r.blank():
			if len(f.blocks) == 0 || offset >= f.blocks[len(f.blocks)-1].offset+blockBytes {
				f.blocks = append(f.blocks, block{offset, len(f.lines)})
			}
			f.lines = append(f.lines, r.line)
			misfit = f.checkShape(r, ragged)
			ragged = ragged || r.width < len(t.Rows[t.Header].Cells)
		}
		offset += int64(len(r.source))
	}
	f.blocks = append(f.blocks, block{offset, len(f.lines)})
	return misfit
}

// checkShape refuses the latest row of the body if it cannot belong under the header. A short one can, unless it
// breaks off after rows that were all whole.
func (f *textFile) checkShape(r record, ragged bool) error {
	t, header := f.table, f.table.Rows[f.table.Header]
	width := len(header.Cells)
	switch {
	case r.width > width && r.row().extent() > width:
		return t.errorAt(r.line, fmt.Errorf("%d cells under a header of %d (row %d): "+
			"a cell that contains %q must be in quotation marks", r.row().extent(), width, header.Line, r.separator))
	case r.width < width && !ragged && r.width < header.extent() && r.length == len(r.source) &&
		r.line > header.Line+lineBreaks([]byte(header.source)):
		return t.errorAt(r.line, fmt.Errorf("the file is cut off after %d of this row's %d cells", r.width, width))
	case len(f.lines)*width > MaxCells:
		return t.errorAt(r.line, errCells)
	}
	return nil
}

// keepRows puts every row in the table, and pads the body's short ones to the header's width.
func (f *textFile) keepRows() error {
	t, header := f.table, f.table.Rows[f.table.Header]
	t.Rows = make([]Row, 0, t.Header+1+len(f.lines))
	for r, err := range f.records(0) {
		if err != nil {
			return t.errorAt(r.line, err)
		}
		row := r.row()
		if lacking := len(header.Cells) - r.width; lacking > 0 && r.line > header.Line && !row.Blank() {
			row.Cells = append(row.Cells, make([]string, lacking)...)
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Header = slices.IndexFunc(t.Rows, func(r Row) bool { return r.Line == header.Line }); t.Header < 0 {
		return t.errorAt(0, errChanged)
	}
	return nil
}

func (f *textFile) rowLines() []int { return f.lines }

func (f *textFile) scan(sources []*source) error {
	at := make([][]*source, len(f.table.Rows[f.table.Header].Cells))
	for _, s := range sources {
		at[s.position] = append(at[s.position], s) // A column may be required twice, as a number and as text.
	}
	errs := make([]error, len(f.blocks)-1)
	parallel.Workers(len(errs), func() func(int) {
		buffer := make([]byte, len(f.buffer))
		return func(b int) { errs[b] = f.scanBlock(f.blocks[b], f.blocks[b+1], at, buffer) }
	})
	if err := cmp.Or(errs...); err != nil {
		return f.table.errorAt(0, err)
	}
	return nil
}

// scanBlock gives each cell of a block to the sources at its position.
func (f *textFile) scanBlock(from, to block, at [][]*source, buffer []byte) error {
	i := from.row
	for r, err := range records(f.section(from.offset, to.offset), f.table.Dialect.Separator, buffer) {
		switch {
		case err != nil:
			return err
		case r.blank():
			continue
		case i == to.row:
			return errChanged
		}
		r.width = len(at) // This pads a short row, and drops the empty cells that end a long one.
		for j, cell := range r.cells {
			for _, s := range at[j] {
				if s.texts != nil {
					s.texts[i] = unquote(string(cell))
				}
				if !s.hasText.Load() {
					s.scan(i, unquote(string(cell))) // This copy stays on the stack.
				}
			}
		}
		i++
	}
	if i < to.row {
		return errChanged
	}
	return nil
}
