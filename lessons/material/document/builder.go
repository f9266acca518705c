package document

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A source is text that knows the line of the file at each of its offsets.
type source struct {
	text   string
	lineAt func(offset int) int
}

func wholeFile(text string) source {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	var starts []int
	offset := 0
	for line := range strings.Lines(text) {
		starts, offset = append(starts, offset), offset+len(line)
	}
	return source{text, func(offset int) int { return sort.SearchInts(starts, offset+1) }}
}

func (s source) slice(start, end int) source {
	return source{s.text[start:end], func(offset int) int { return s.lineAt(start + offset) }}
}

// A builder takes the text that a reader would see, piece by piece, and scans
// each passage as it ends.
type builder struct {
	numbers  []Number
	headings []*Passage
	neverRun bool

	inOutput bool    // of a notebook
	next     Passage // all but the text of the passage in progress
	pieces   []piece
	text     []byte
	table    table
}

// A piece says that a passage's text from an offset on stands on a line.
type piece struct{ offset, line int }

// A table is the headers of the table in progress.
type table struct {
	inRow    bool
	inHeader bool // the cell is a th
	rows     int
	column   int
	columns  []string
}

func (b *builder) write(text string, line int) {
	b.pieces = append(b.pieces, piece{len(b.text), line})
	b.text = append(b.text, strings.Map(westernDigit, text)...)
}

// westernDigit maps Arabic, Persian, Devanagari and full-width numerals to ASCII.
func westernDigit(r rune) rune {
	if r < '٠' {
		return r
	}
	for _, zero := range [...]rune{'٠', '۰', '०', '０'} {
		if zero <= r && r <= zero+9 {
			return '0' + r - zero
		}
	}
	switch r {
	case '٫', '．':
		return '.'
	case '٪', '％':
		return '%'
	}
	return r
}

// end ends the passage in progress.
func (b *builder) end() {
	passage := b.next
	passage.Text = string(b.text)
	if b.inOutput && passage.Kind == Prose {
		passage.Kind = Output
	}
	if strings.TrimSpace(passage.Text) != "" && len(b.numbers) <= MaxNumbers {
		b.add(&passage)
	}
	b.text, b.pieces = b.text[:0], b.pieces[:0]
}

func (b *builder) add(passage *Passage) {
	if passage.Kind == Heading {
		passage.Section = strings.Join(strings.Fields(strings.Trim(passage.Text, "¶ \n")), " ")
		b.next.Section, b.headings = passage.Section, append(b.headings, passage)
	}
	if b.table.inRow {
		b.noteHeader(strings.TrimSpace(passage.Text))
	} else {
		b.next.Block++
	}
	first, pieces := len(b.numbers), b.pieces
	if cap(b.numbers)-first < 64 { // append would grow a long slice by a quarter at a time
		b.numbers = slices.Grow(b.numbers, 2*first+64)
	}
	b.numbers = scan(b.numbers, passage)
	for i := first; i < len(b.numbers); i++ {
		for len(pieces) > 1 && pieces[1].offset <= int(b.numbers[i].Start) {
			pieces = pieces[1:]
		}
		b.numbers[i].Line = int32(pieces[0].line)
		if b.table.inRow && b.table.inHeader && passage.Kind == Output { // a frame's index
			b.numbers[i].Incidental = true
		}
	}
}

func (b *builder) startTable() {
	b.endRow()
	b.table = table{}
}

func (b *builder) startCell() {
	b.end()
	t := &b.table
	if t.inRow {
		t.column++
	} else {
		t.inRow, t.column, t.rows = true, 0, t.rows+1
	}
	if t.rows == 1 {
		t.columns = append(t.columns, "")
	}
	b.next.Column = ""
	if t.column < len(t.columns) {
		b.next.Column = t.columns[t.column]
	}
}

// noteHeader takes the first row as the columns' headers. A row's header is its
// first cell, after the name of that column, and any words that follow.
func (b *builder) noteHeader(text string) {
	const longest = 200 // bytes; more is a paragraph and no header
	switch text = text[:min(len(text), longest)]; {
	case b.table.rows == 1:
		b.table.columns[b.table.column] = text
	case b.next.Row == "":
		b.next.Row = strings.TrimSpace(b.next.Column + " " + text)
	case len(b.next.Row) < longest && !isDigit(text[0]) && strings.ContainsFunc(text, unicode.IsLetter):
		b.next.Row += " " + text
	}
}

func (b *builder) endRow() {
	b.end()
	b.table.inRow, b.next.Row, b.next.Column = false, "", ""
	b.next.Block++
}

func (b *builder) document(name string) (*Document, error) {
	if len(b.numbers) > MaxNumbers {
		return nil, fmt.Errorf("%s: it has more than %d million numbers", name, MaxNumbers/1_000_000)
	}
	return &Document{Name: name, Headings: b.headings, NeverRun: b.neverRun, Numbers: b.numbers}, nil
}
