package tablefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// In a tie the earlier one wins, since commas also turn up in names and numbers.
const separators = "\t;,|"

func (t *Table) readText(content string, options Options) error {
	text, err := t.decode(content, options.Encoding)
	switch {
	case err != nil:
		return err
	case options.Sheet != "":
		return t.errorAt(0, fmt.Errorf("a text file has no sheet %q", options.Sheet))
	case isMarkup(text):
		return t.errorAt(0, errors.New("this is a web page or XML, not a table: save it as .xlsx or CSV"))
	}
	t.Dialect.Separator = findSeparator(text, options.Headers)
	if err := t.split(text); err != nil {
		return err
	}
	if t.Header = findHeader(t.Rows, options.Headers); t.Header < 0 {
		return t.errorAt(0, errEmpty)
	}
	if ending := lineEnding(t.Rows[t.Header].source); ending != "" {
		t.Dialect.LineEnding = ending
	}
	if err := t.squareUp(); err != nil {
		return err
	}
	t.numbers = findNotation(t.Rows[t.Header+1:], t.Dialect.Separator)
	t.Dialect.Decimal = t.numbers.decimal
	return nil
}

// isMarkup catches what web applications export under the name .xls.
func isMarkup(text string) bool {
	start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 256)]))
	return slices.ContainsFunc([]string{"<?xml", "<!doctype", "<html", "<table", "<meta"}, func(tag string) bool {
		return strings.HasPrefix(start, tag)
	})
}

func lineEnding(source string) string { return source[len(strings.TrimRight(source, "\r\n")):] }

func (t *Table) split(text string) error {
	rows := lineBreaks(text) + 1
	cells := rows + strings.Count(text, string(t.Dialect.Separator))
	if rows > MaxRows || cells > MaxCells {
		// Quoted text may account for the excess, so count before keeping anything.
		var scratch []string
		rows, cells = 0, 0
		for s := (splitter{text: text, separator: t.Dialect.Separator}); s.text != ""; {
			row, err := s.next(scratch[:0])
			if scratch, rows, cells = row.Cells, rows+1, cells+len(row.Cells); cells > MaxCells {
				err = errCells
			} else if rows > MaxRows {
				err = errRows
			}
			if err != nil {
				return t.errorAt(row.Line, err)
			}
		}
	}

	t.Rows = make([]Row, 0, rows)
	free := make([]string, cells)
	for s := (splitter{text: text, separator: t.Dialect.Separator}); s.text != ""; {
		row, err := s.next(free[:0])
		if err != nil {
			return t.errorAt(row.Line, err)
		}
		row.Cells, free = slices.Clip(row.Cells), free[len(row.Cells):]
		t.Rows = append(t.Rows, row)
	}
	return nil
}

// squareUp pads short rows to the header's width, and refuses those that
// cannot belong under it.
func (t *Table) squareUp() error {
	header, body := t.Rows[t.Header], t.Rows[t.Header+1:]
	width, cells, ragged := len(header.Cells), 0, false
	var short []*Row
	for i := range body {
		switch row := &body[i]; {
		case row.Blank():
			continue
		case len(row.Cells) > width && row.extent() > width:
			return t.errorAt(row.Line, fmt.Errorf("%d cells under a header of %d (row %d): "+
				"a cell that contains %q must be in quotation marks",
				row.extent(), width, header.Line, t.Dialect.Separator))
		case len(row.Cells) < header.extent() && i > 0 && !ragged && lineEnding(row.source) == "":
			return t.errorAt(row.Line, fmt.Errorf("the file is cut off after %d of this row's %d cells",
				len(row.Cells), width))
		case len(row.Cells) < width:
			short, ragged = append(short, row), true
		}
		if cells += width; cells > MaxCells {
			return t.errorAt(body[i].Line, errCells)
		}
	}
	for _, row := range short {
		row.Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
	}
	return nil
}

// findSeparator returns the one under which the first rows best fit a header.
func findSeparator(text string, expected []string) byte {
	// Excel reads and some programs write this as a first line.
	hint, found := strings.CutPrefix(text[:lineLength(text)], "sep=")
	if found && len(hint) == 1 && strings.Contains(separators, hint) {
		return hint[0]
	}
	best, bestFit := byte(','), 0
	for _, separator := range []byte(separators) {
		if fit := fit(sample(text, separator), expected); fit > bestFit {
			best, bestFit = separator, fit
		}
	}
	if best == ',' && isColumnOfDecimals(sample(text, ';')) {
		return ';'
	}
	return best
}

// sample returns the first rows that are not blank, less any whose quotation
// marks speak against the separator.
func sample(text string, separator byte) (rows []Row) {
	const mostBytes = 1 << 20
	s := splitter{text: text[:min(len(text), mostBytes)], separator: separator}
	for seen, width := 0, 1; s.text != "" && seen < sampleRows; s.stray = false {
		row, err := s.next(make([]string, 0, min(width, 256)))
		if errors.Is(err, errColumns) {
			return []Row{row} // for the separator to win, and the limit to be reported
		} else if err != nil {
			break
		}
		if width = len(row.Cells); !row.Blank() {
			if seen++; !s.stray {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// fit says how well a separator suits some rows: 2 points for each row that is as wide
// as the header, and 1 for a shorter one. A header with expected names outweighs all rows.
func fit(rows []Row, expected []string) (score int) {
	header := findHeader(rows, expected)
	if header < 0 || len(rows[header].Cells) < 2 {
		return 0
	}
	if mostNames(rows[header:header+1], expected) >= 0 {
		score += 2 * sampleRows
	}
	width := len(rows[header].Cells)
	for _, row := range rows[header:] {
		if len(row.Cells) >= width && row.extent() <= width {
			score += 2
		} else if len(row.Cells) > 1 && len(row.Cells) < width {
			score++
		}
	}
	return score
}

// isColumnOfDecimals spots a table of one column, whose only commas are decimal.
func isColumnOfDecimals(rows []Row) bool {
	return len(rows) > 1 && !strings.Contains(rows[0].source, ",") &&
		slices.ContainsFunc(rows, func(r Row) bool { return strings.Contains(r.source, ",") }) &&
		!slices.ContainsFunc(rows[1:], func(r Row) bool {
			return len(r.Cells) > 1 || !isMissing(r.Cells[0]) && !notation{decimal: ','}.reads(r.Cells[0])
		})
}
