package audit

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// read returns a document's numbers, with one reading chosen wherever the same digits have several.
func (a *Auditor) read(d *document.Document) (numerals []*numeral) {
	rank := 0
	for rest := d.Numbers; len(rest) > 0; {
		readings, end := []*numeral{numeralOf(&rest[0])}, rest[0].End
		overlaps := func(n document.Number) bool { return n.Passage == readings[0].Passage && n.Start < end }
		for rest = rest[1:]; len(rest) > 0 && overlaps(rest[0]); rest = rest[1:] {
			readings, end = append(readings, numeralOf(&rest[0])), max(end, rest[0].End)
		}
		for _, n := range a.choose(readings, end) {
			if !n.Incidental {
				rank++
			}
			n.rank, numerals = rank, append(numerals, n)
		}
	}
	return numerals
}

// choose picks readings that do not overlap. It prefers those that the lesson knows, if they cover a third of the
// text: "557 843" is two numbers where 843 is a figure, but a figure 1 does not split "1 512".
func (a *Auditor) choose(readings []*numeral, end int32) (chosen []*numeral) {
	if len(readings) == 1 {
		return readings
	}
	start := slices.MinFunc(readings, byStart).Start
	covered := make([]bool, end-start)
	pick := func(candidates []*numeral) (width int) {
		for _, n := range candidates {
			if span := covered[n.Start-start : n.End-start]; !slices.Contains(span, true) {
				copy(span, slices.Repeat([]bool{true}, len(span)))
				chosen, width = append(chosen, n), width+len(span)
			}
		}
		return width
	}
	known := slices.DeleteFunc(slices.Clone(readings), func(n *numeral) bool {
		return a.published.matches(n) == nil && a.results.matches(n) == nil
	})
	if 3*pick(known) < len(covered) {
		chosen = nil
		clear(covered)
	}
	pick(slices.DeleteFunc(slices.Clone(readings), func(n *numeral) bool { return n.Unusual }))
	pick(readings)
	slices.SortFunc(chosen, byStart)
	return chosen
}

func byStart(a, b *numeral) int { return int(a.Start - b.Start) }
