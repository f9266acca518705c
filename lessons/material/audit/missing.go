package audit

import (
	"cmp"
	"fmt"

	"github.com/coursecheck/coursecheck/lessons"
)

// A MissingFigure is a published figure that its text no longer has in its place.
type MissingFigure struct {
	Figure lessons.Figure `json:"figure"`
	Line   int32          `json:"line"` // of the last figure before it that is still there, or 1
}

// addMissing reports the figures that no numeral is tied to. Nothing is claimed of an illustrative one, so it may go.
func (r *Report) addMissing(figures []*target, numerals []*numeral, isNamed bool) {
	lines := map[*target]int32{}
	for _, n := range numerals {
		if n.tie != nil {
			lines[n.tie.target] = n.Line
		}
	}
	line := int32(1)
	for _, t := range figures {
		if at, found := lines[t]; found {
			line = at
		} else if t.figure.Illustrative == "" {
			r.Missing = append(r.Missing, MissingFigure{*t.figure, line})
		}
	}
	r.Counts[Missing], r.isNamed = len(r.Missing), r.isNamed || isNamed
}

// MissingLines returns a line for each place at which figures are missing.
func (r *Report) MissingLines() (lines []string) {
	places, missingAt := group(r.Missing, func(m MissingFigure) string { return fmt.Sprintf("%s:%d", r.File, m.Line) })
	for _, place := range places {
		f := missingAt[place][0].Figure
		line := fmt.Sprintf("%s: %s: %s, published as %s at %s:%d, should come after this line",
			place, Missing, f.Ref, f.Text, cmp.Or(f.File, lessons.FiguresFile), f.Line)
		if more := len(missingAt[place]) - 1; more > 0 {
			line += fmt.Sprintf(", with %d more", more)
		}
		lines = append(lines, line)
	}
	return lines
}
