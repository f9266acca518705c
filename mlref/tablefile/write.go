package tablefile

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteCSV writes the table in its dialect. A row that was not edited keeps
// its bytes, and in one that was, every other cell keeps its text. Cells are
// written as they are: a caller that puts untrusted text in one must see that
// a spreadsheet does not take it for a formula.
func (t *Table) WriteCSV(w io.Writer) error {
	var text strings.Builder
	if t.Dialect.BOM {
		text.WriteString(byteOrderMark)
	}
	for i, row := range t.Rows {
		line := t.Dialect.format(row)
		if lineEnding(line) == "" && i < len(t.Rows)-1 {
			line += t.Dialect.LineEnding
		}
		text.WriteString(line)
	}
	content := text.String()
	if name := t.Dialect.Encoding; name != "" {
		codec, err := codec(name)
		if err != nil {
			return t.errorAt(0, err)
		}
		if content, err = codec.NewEncoder().String(content); err != nil {
			return t.errorAt(0, fmt.Errorf("some new text cannot be written in %s: save the file as UTF-8", name))
		}
	}
	_, err := io.WriteString(w, content)
	return err
}

func (d Dialect) format(row Row) string {
	if row.source != "" {
		r := record{separator: d.Separator}
		_ = r.measure([]byte(row.source)) // It was read without an error before.
		original := r.row()
		n := len(original.Cells)
		if n <= len(row.Cells) && slices.Equal(original.Cells, row.Cells[:n]) && strings.Join(row.Cells[n:], "") == "" {
			return row.source
		}
	}
	cells := slices.Clone(row.Cells)
	for j, cell := range cells {
		if strings.ContainsAny(cell, "\"\r\n"+string(d.Separator)) {
			cells[j] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
	}
	return strings.Join(cells, string(d.Separator)) + d.LineEnding
}
