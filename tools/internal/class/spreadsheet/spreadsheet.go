// Package spreadsheet writes CSV files in which text stays text.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Text guards a cell that a spreadsheet would run as a formula, by putting an
// apostrophe before it. A plain number needs none.
func Text(cell string) string {
	start := strings.TrimSpace(cell)
	if _, err := strconv.ParseFloat(start, 64); err != nil && strings.IndexAny(start, "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}

// Unguarded undoes [Text].
func Unguarded(cell string) string {
	if bare := strings.TrimPrefix(cell, "'"); Text(bare) == cell {
		return bare
	}
	return cell
}

// Points spells a mark, to the hundredth that gradebooks keep.
func Points(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100+0, 'f', -1, 64) // adding zero drops a zero's sign
}

// CSV returns rows as a file, with each cell guarded by [Text].
func CSV(rows [][]string) []byte {
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	var guarded []string
	for _, row := range rows {
		guarded = guarded[:0]
		for _, cell := range row {
			guarded = append(guarded, Text(cell))
		}
		w.Write(guarded) // a buffer cannot fail
	}
	w.Flush()
	return Marked(file.Bytes())
}

// Marked puts a byte order mark before text that goes beyond ASCII, without
// which Excel garbles it.
func Marked(text []byte) []byte {
	const mark = "\ufeff"
	if bytes.HasPrefix(text, []byte(mark)) || !bytes.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		return text
	}
	return append([]byte(mark), text...)
}
