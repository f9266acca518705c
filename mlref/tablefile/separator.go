package tablefile

import (
	"errors"
	"slices"
	"strings"
)

// In a tie the earlier one wins, since commas also turn up in names and numbers.
const separators = "\t;,|"

// findSeparator returns the one under which the first rows best fit a header.
func (f *textFile) findSeparator(expected []string) byte {
	// Excel reads and some programs write this as a first line.
	start := opening(f.text)
	hint, found := strings.CutPrefix(start[:lineLength([]byte(start))], "sep=")
	if found && len(hint) == 1 && strings.Contains(separators, hint) {
		return hint[0]
	}
	best, bestFit, samples := byte(','), 0, map[byte][]Row{}
	for _, separator := range []byte(separators) {
		samples[separator] = f.sample(separator)
		if fit := fit(samples[separator], expected); fit > bestFit {
			best, bestFit = separator, fit
		}
	}
	if best == ',' && isColumnOfDecimals(samples[';']) {
		return ';'
	}
	return best
}

// sample returns the first rows that are not blank, less any whose quotation
// marks speak against the separator.
func (f *textFile) sample(separator byte) (rows []Row) {
	const mostBytes = 1 << 20
	seen := 0
	for r, err := range records(f.section(0, mostBytes), separator, f.buffer) {
		if errors.Is(err, errColumns) {
			// So wide a header makes the separator win, and then the limit is reported.
			return []Row{{Cells: slices.Repeat([]string{"cell"}, MaxColumns)}}
		} else if err != nil || seen == sampleRows {
			break
		}
		if !r.blank() {
			if seen++; !r.hasStrayText() {
				rows = append(rows, r.row())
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
