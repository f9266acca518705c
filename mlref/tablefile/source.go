package tablefile

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A body is the rows below a header that are not blank.
type body interface {
	rowLines() []int
	// scan has the sources scan each of their cells, and fills in the texts of those that keep them.
	scan(sources []*source) error
}

// keptRows is a body that is held in memory.
type keptRows []Row

func (rows keptRows) rowLines() []int { return mlref.Map(rows, func(r Row) int { return r.Line }) }

func (rows keptRows) scan(sources []*source) error {
	parallel.Blocks(len(rows), 256, func(from, to int) {
		for i := from; i < to; i++ {
			for _, s := range sources {
				if s.texts != nil {
					s.texts[i] = rows[i].Cells[s.position]
				}
				if !s.hasText.Load() {
					s.scan(i, rows[i].Cells[s.position])
				}
			}
		}
	})
	return nil
}

// A source is one column of a table's body, on its way to a type.
type source struct {
	Column   // only its name, unless it is required
	table    *Table
	position int
	required bool
	unnamed  bool // so it is dropped unless it has a value

	lines   []int     // of the rows, for errors
	numbers []float64 // NaN where missing; incomplete if there is text
	texts   []string  // nil unless the column needs them

	hasText, hasFloats atomic.Bool // gaps count as floats
}

// fill reads the columns as numbers, and keeps the text of only those that need it. Most such columns show that in
// their first rows, and the others cost a second pass.
func (t *Table) fill(sources []*source, rows body) error {
	lines := rows.rowLines()
	head := slices.DeleteFunc(slices.Clone(t.Rows[t.Header+1:min(len(t.Rows), t.Header+sampleRows)]), Row.Blank)
	head = head[:min(len(head), len(lines))]
	for _, s := range sources {
		s.lines, s.numbers = lines, make([]float64, len(lines))
		for i, row := range head {
			if s.position < len(row.Cells) {
				s.scan(i, row.Cells[s.position])
			}
		}
		if s.needsText(s.numbers[:len(head)]) {
			s.texts = make([]string, len(lines))
		}
	}
	if err := rows.scan(sources); err != nil {
		return err
	}
	var late []*source
	for _, s := range sources {
		if s.texts == nil && s.needsText(s.numbers) {
			s.texts, late = make([]string, len(lines)), append(late, s)
		}
	}
	if late == nil {
		return nil
	}
	return rows.scan(late)
}

func (s *source) scan(i int, cell string) {
	v, integer, ok := s.table.numbers.parse(cell)
	if !ok {
		if v = math.NaN(); !isMissing(strings.TrimSpace(cell)) {
			s.hasText.Store(true)
		}
	}
	if s.numbers[i] = v; !integer && !s.hasFloats.Load() {
		s.hasFloats.Store(true)
	}
}

// needsText reports whether its numbers are not enough to make the column, or to say what is wrong with it.
func (s *source) needsText(numbers []float64) bool {
	switch {
	case s.hasText.Load() || s.unnamed || s.Kind == frame.Bool || s.Kind == frame.Text:
		return true
	case s.Kind == frame.Int || !s.required && !s.hasFloats.Load():
		return slices.ContainsFunc(numbers, func(v float64) bool { return !isExactInt(v) })
	}
	return s.required && !s.AllowMissing && slices.ContainsFunc(numbers, math.IsNaN)
}

func (s *source) cell(i int) string { return strings.TrimSpace(s.texts[i]) }
