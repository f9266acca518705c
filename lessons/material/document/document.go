// Package document finds the numbers in a notebook, a Markdown or HTML page or
// a plain text, as authors write them, with the place and the words of each.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits past which a document is refused.
const (
	MaxSize    = notebook.MaxSize
	MaxNumbers = 5_000_000
)

// A Document is a file's numbers, in reading order.
type Document struct {
	Name     string
	Headings []*Passage

	NeverRun bool // it is a notebook that stores no outputs

	// Numbers holds every reading, so some overlap: "1 521" is one number or
	// two. Of those that start at one place, the likeliest comes first.
	Numbers []Number
}

// A Passage is a paragraph, a line of output or plain text, or a table cell.
type Passage struct {
	Text    string
	Kind    Kind
	Cell    int    // of a notebook, from 1
	CellID  string // names the cell, even after it has moved or its numbers have changed
	Block   int    // counts passages, but the cells of a row share one
	Section string // the nearest heading above

	Row, Column string // a table cell's headers
}

// A Kind is what a passage is for.
type Kind uint8

// Plain text is Prose, except for the lines that look like Code.
const (
	Prose Kind = iota
	Heading
	Output
	Code
)

// A Number is one reading of some digits in a passage.
type Number struct {
	lessons.Printed
	Passage    *Passage
	Start, End int32 // in the passage's text
	Line       int32 // in the file, from 1

	Unusual    bool // another reading is far likelier
	Incidental bool // it looks like code, or like the number of a section or an item
}

// Text returns the number as it is written.
func (n *Number) Text() string { return n.Passage.Text[n.Start:n.End] }

// FillsCell reports whether the number is all that a table's cell holds, but
// for a unit or a mark of up to 8 bytes.
func (n *Number) FillsCell() bool {
	return n.Passage.Column != "" && len(strings.TrimSpace(n.Passage.Text)) <= len(n.Text())+8
}

// Open reads a file. A nil code page means UTF-8, or what a byte order mark says.
func Open(path string, codePage encoding.Encoding) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxSize)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, MaxSize+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return Parse(path, data.Bytes(), codePage)
}

// Parse reads a file's contents, in the format that its name's extension says.
func Parse(name string, data []byte, codePage encoding.Encoding) (*Document, error) {
	b := &builder{}
	if err := b.file(strings.ToLower(filepath.Ext(name)), data, codePage); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b.document(name)
}

func (b *builder) file(extension string, data []byte, codePage encoding.Encoding) error {
	if len(data) > MaxSize {
		return fmt.Errorf("it is larger than %d MB", MaxSize>>20)
	}
	if codePage == nil {
		codePage = encoding.Nop
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(codePage.NewDecoder()), data)
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(data, []byte("%PDF-")) || bytes.IndexByte(data, 0) >= 0:
		return errors.New("it is not text; save it as a notebook, Markdown, HTML or plain text")
	case !utf8.Valid(data):
		return errors.New("it is not UTF-8; name its code page with --encoding, such as windows-1251")
	case extension == ".ipynb" || notebook.Resembles(data):
		return b.notebook(data)
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New("it is empty")
	}
	switch source := wholeFile(string(data)); extension {
	case ".md", ".markdown", ".qmd", ".rmd":
		b.markdown(source)
	case ".html", ".htm", ".xhtml":
		b.html(source)
	default:
		b.plain(source, Prose)
	}
	return nil
}
