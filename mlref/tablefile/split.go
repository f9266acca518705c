package tablefile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
)

var errOpenQuote = errors.New("a quotation mark is never closed: the file is cut off, or the mark should be doubled")

// A record is a row of RFC 4180 that has not been cut into cells yet. It is read as leniently as pandas reads it:
// lines end in any of the three ways, and a quotation mark inside a cell is text. Unlike encoding/csv, we keep blank
// lines and each record's source, and allocate nothing for a cell.
type record struct {
	source    []byte // with its line ending
	length    int    // without it
	separator byte
	line      int // on which it starts, from 1
	lines     int // more than one if a quoted cell has line breaks
	width     int // its number of cells
}

// records reads text through a buffer, so a record is valid only until the next. An error comes last, with what
// there is of its record.
func records(text io.Reader, separator byte, buffer []byte) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		r := record{separator: separator, line: 1}
		scanner := bufio.NewScanner(text)
		scanner.Buffer(buffer, MaxBytes)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			err := r.measure(data)
			if len(data) == 0 || len(r.source) == len(data) && !atEOF {
				return 0, nil, nil
			}
			return len(r.source), r.source, err
		})
		for ; scanner.Scan(); r.line += r.lines {
			if !yield(r, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(r, err)
		}
	}
}

// measure makes r the first record of some text. It goes from one quotation mark to the next, and counts the
// separators between them.
func (r *record) measure(text []byte) error {
	r.source, r.lines, r.width = text, 1, 1
	at, end := 0, lineLength(text)
	for {
		before, _, found := bytes.Cut(text[at:end], []byte{'"'})
		if r.width += bytes.Count(before, []byte{r.separator}); r.width > MaxColumns {
			return errColumns
		} else if !found {
			break
		}
		lead := bytes.TrimRight(text[:at+len(before)], " ")
		if at += len(before) + 1; len(lead) > 0 && lead[len(lead)-1] != r.separator {
			continue // The mark does not open a cell.
		}
		closing := closingQuote(text, at)
		if closing < 0 {
			return errOpenQuote
		}
		if closing > end {
			r.lines += lineBreaks(text[at:closing])
			end = closing + lineLength(text[closing:])
		}
		at = closing + 1
	}
	rest := bytes.TrimPrefix(bytes.TrimPrefix(text[end:], []byte{'\r'}), []byte{'\n'})
	r.source, r.length = text[:len(text)-len(rest)], end
	return nil
}

// cells yields each cell's position and source, with any quotation marks.
func (r record) cells(yield func(int, []byte) bool) {
	rest := r.source[:r.length]
	for j := range r.width {
		_, closing := quotes(rest)
		length := len(rest)
		if next := bytes.IndexByte(rest[closing:], r.separator); next >= 0 {
			length = closing + next
		}
		if !yield(j, rest[:length]) {
			return
		}
		rest = rest[min(length+1, len(rest)):]
	}
}

// row returns a copy of the record that lasts.
func (r record) row() Row {
	row, at := Row{Line: r.line, Cells: make([]string, r.width), source: string(r.source)}, 0
	for j, cell := range r.cells {
		row.Cells[j] = unquote(row.source[at : at+len(cell)])
		at += len(cell) + 1
	}
	return row
}

func (r record) blank() bool {
	// A visible ASCII character can only be a cell's, and most records start with one.
	if slices.ContainsFunc(r.source, func(c byte) bool { return '"' < c && c <= '~' && c != r.separator }) {
		return false
	}
	for _, cell := range r.cells {
		if filled(unquote(string(cell))) {
			return false
		}
	}
	return true
}

// hasStrayText reports whether some cell goes on after its closing quotation mark.
func (r record) hasStrayText() bool {
	for _, cell := range r.cells {
		if opening, closing := quotes(cell); closing > opening+1 && filled(string(cell[closing+1:])) {
			return true
		}
	}
	return false
}

// unquote returns the text that a cell's source stands for.
func unquote(cell string) string {
	opening, closing := quotes(cell)
	if closing == 0 {
		return cell
	}
	return strings.ReplaceAll(cell[opening+1:closing], `""`, `"`) + cell[closing+1:]
}

// quotes finds the quotation mark that opens a cell, after any spaces, and the one that closes it. Both positions
// are 0 if the cell is not quoted.
func quotes[T string | []byte](text T) (opening, closing int) {
	for opening < len(text) && text[opening] == ' ' {
		opening++
	}
	if opening == len(text) || text[opening] != '"' {
		return 0, 0
	}
	return opening, closingQuote(text, opening+1)
}

// closingQuote finds the next quotation mark that is not doubled, or returns -1.
func closingQuote[T string | []byte](text T, from int) int {
	for i := from; i < len(text); i++ {
		if text[i] == '"' {
			if i++; i == len(text) || text[i] != '"' {
				return i - 1
			}
		}
	}
	return -1
}

// lineLength looks a window at a time, so that a file with one kind of line
// ending is not searched to its end for the other.
func lineLength(text []byte) int {
	const window = 1024
	for from := 0; from < len(text); from += window {
		part := text[from:min(len(text), from+window)]
		length := len(part)
		if at := bytes.IndexByte(part, '\n'); at >= 0 {
			length = at
		}
		if at := bytes.IndexByte(part[:length], '\r'); at >= 0 {
			length = at
		}
		if length < len(part) {
			return from + length
		}
	}
	return len(text)
}

func lineBreaks(text []byte) int {
	return bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
