package frame

import (
	"io"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// WriteCSV writes the bytes of to_csv(index=False): floats with the fewest
// digits that read back exactly, nothing for a missing value, and \n after
// each row. Text is written as it is, for programs to read; a spreadsheet
// would take text that starts with = for a formula.
func (f *Frame) WriteCSV(w io.Writer) error {
	header := New(mlref.Map(f.Names(), func(name string) Column { return Texts(name, []string{name}) })...)
	if _, err := w.Write(header.appendCSV(nil, 0, 1)); err != nil {
		return err
	}
	// A few blocks are formatted at once and then written in order.
	const cellsPerBlock = 4096 // Fewer are not worth waking another core for.
	var blocks [8][]byte
	height := 1 + cellsPerBlock/max(f.Width(), 1)
	for from := 0; from < f.rows; from += len(blocks) * height {
		ready := blocks[:min(len(blocks), (f.rows-from+height-1)/height)]
		parallel.For(len(ready), func(k int) {
			ready[k] = f.appendCSV(ready[k][:0], from+k*height, min(f.rows, from+(k+1)*height))
		})
		for _, block := range ready {
			if _, err := w.Write(block); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Frame) appendCSV(text []byte, from, to int) []byte {
	for row := from; row < to; row++ {
		start := len(text)
		for j := range f.columns {
			if j > 0 {
				text = append(text, ',')
			}
			if c := &f.columns[j]; c.kind == Text {
				text = append(text, quoted(c.text(row))...)
			} else {
				text = c.appendText(text, row)
			}
		}
		if len(text) == start && len(f.columns) > 0 {
			text = append(text, `""`...) // A reader would skip a blank line.
		}
		text = append(text, '\n')
	}
	return text
}

// quoted quotes as Python does. Go's encoding/csv would also quote a leading
// space, and would leave a lone empty field bare.
func quoted(text string) string {
	if strings.ContainsAny(text, ",\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
