package workbook

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
)

var errAncient = errors.New("the workbook is from Excel 95 or earlier: save it as .xlsx")

// An xls is what the sheets of an Excel 97-2003 workbook share.
type xls struct {
	styles
	shared []string
}

func openXLS(content *io.SectionReader, _ Limits) ([]Tab, error) {
	file, err := mscfb.New(content)
	if err != nil {
		return nil, damaged("%w", err)
	}
	err = errForeign
	for _, entry := range file.File {
		switch {
		case len(entry.Path) > 0: // an embedded object
		case strings.EqualFold(entry.Name, "Workbook"):
			if entry.Size < 0 || entry.Size > content.Size() {
				return nil, damaged("it is shorter than it claims")
			}
			// The stream is read in pieces, since mscfb's time grows as the square of one read's length.
			stream := make([]byte, entry.Size)
			for piece := range slices.Chunk(stream, 16<<10) {
				if _, err := io.ReadFull(entry, piece); err != nil {
					return nil, damaged("%w", err)
				}
			}
			return openBIFF(stream)
		case entry.Name == "EncryptedPackage":
			err = errEncrypted
		case strings.EqualFold(entry.Name, "Book"):
			err = errAncient
		}
	}
	return nil, err
}

func openBIFF(stream []byte) (tabs []Tab, err error) {
	const biff8, worksheet = 0x0600, 0
	var book xls
	r := records{stream: stream}
	if !r.next() || r.kind != recordBOF {
		return nil, damaged("it does not start as a workbook")
	}
	if r.int(2) != biff8 {
		return nil, errAncient
	}
	seen := map[int]bool{}
	for r.next() && r.kind != recordEOF {
		switch r.kind {
		case recordFilePass:
			return nil, errEncrypted
		case recordDate1904:
			book.from1904 = r.int(2) == 1
		case recordFormat:
			book.define(r.int(2), r.text(2))
		case recordXF:
			r.skip(2)
			book.formatOf = append(book.formatOf, r.int(2))
		case recordSST:
			r.skip(4)
			for n := r.int(4); n > 0 && (len(r.data) > 0 || r.continues()) && r.more(); n-- {
				book.shared = append(book.shared, r.text(2))
			}
		case recordBoundSheet:
			start, hidden, kind, name := r.int(4), r.int(1)&3 != 0, r.int(1), r.text(1)
			if start < 0 || start > len(stream) || seen[start] {
				return nil, damaged("sheet %q is not where it should be", name)
			}
			if seen[start] = true; kind == worksheet {
				fill := func(g *grid) error { return book.readSheet(stream[start:], g) }
				tabs = append(tabs, Tab{Name: name, hidden: hidden, fill: fill})
			}
		}
	}
	return tabs, r.err
}

func (book *xls) readSheet(stream []byte, g *grid) error {
	r := records{stream: stream}
	if r.next() && r.kind != recordBOF {
		return damaged("the sheet is not where it should be")
	}
	// A chart in a sheet lies between a BOF and an EOF of its own.
	for depth := 1; depth > 0 && r.next(); {
		switch r.kind {
		case recordBOF:
			depth++
		case recordEOF:
			depth--
		case recordNumber, recordRK, recordMulRk, recordLabelSst, recordLabel, recordRString, recordBoolErr, recordFormula:
			if depth == 1 {
				book.readCells(&r, g)
			}
		}
	}
	return r.err
}

func (book *xls) readCells(r *records, g *grid) {
	const styledRKSize, lastColumnSize = 6, 2
	kind, row, column := r.kind, r.int(2), r.int(2)
	for more := true; more && r.err == nil; column++ {
		if text := book.cellText(r, kind); r.err == nil {
			r.err = g.set(row, column, text)
		}
		more = kind == recordMulRk && len(r.data) >= styledRKSize+lastColumnSize
	}
}

func (book *xls) cellText(r *records, kind int) string {
	style := r.int(2)
	switch kind {
	case recordNumber:
		return book.numberText(math.Float64frombits(r.word(8)), style)
	case recordRK, recordMulRk:
		return book.numberText(r.rk(), style)
	case recordLabel, recordRString:
		return r.text(2)
	case recordBoolErr:
		if value, isError := r.int(1), r.int(1); isError == 0 {
			return boolText(value != 0)
		}
		return errorText
	case recordLabelSst:
		if index := r.word(4); index < uint64(len(book.shared)) {
			return book.shared[index]
		}
		r.err = damaged("a cell's text is lost")
		return ""
	}
	return book.formulaText(r, style)
}

// formulaText reads the stored result, which is a float unless its top bytes
// are all ones ([MS-XLS] 2.5.133).
func (book *xls) formulaText(r *records, style int) string {
	const isText, isBool, isError = 0, 1, 2
	result := r.word(8)
	if result>>48 != 0xffff {
		return book.numberText(math.Float64frombits(result), style)
	}
	switch byte(result) {
	case isText: // which follows, perhaps after the definition of a shared or array formula
		for r.next() && r.kind != recordString {
			if r.kind == recordFormula || r.kind == recordEOF {
				r.err = damaged("a formula's text is lost")
			}
		}
		return r.text(2)
	case isBool:
		return boolText(byte(result>>16) != 0)
	case isError:
		return errorText
	}
	return ""
}
