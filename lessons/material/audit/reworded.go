package audit

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// Few paragraphs have more numerals than this.
const paragraphReach = 12

// pairReworded finds the figures that have only changed places within a paragraph of prose. A figure gives up a
// numeral that differs only for one that another figure holds wrongly, so that a repeat nearby excuses no change.
func (a *alignment) pairReworded() {
	for range 2 { // The second pass places the figures that the first has displaced.
		near := slices.IndexFunc(a.taken, func(taken bool) bool { return taken })
		for j, t := range a.targets {
			if a.at[j] >= 0 {
				near = a.at[j]
			}
			if near < 0 || a.agreesAt(j) {
				continue
			}
			for i := max(0, near-paragraphReach); i < min(len(a.numerals), near+paragraphReach); i++ {
				n := a.numerals[i]
				if !n.agrees(t) || n.Passage.Kind != document.Prose || n.FillsCell() {
					continue
				}
				holder := slices.Index(a.at, i)
				if holder < 0 && a.at[j] < 0 && a.holdsFigure(n.Passage, j) || holder >= 0 && !a.agreesAt(holder) {
					a.unpair(holder)
					a.unpair(j)
					a.pair(i, j)
					break
				}
			}
		}
	}
}

// holdsFigure reports whether a passage has the numeral of one of the few targets around another.
func (a *alignment) holdsFigure(p *document.Passage, target int) bool {
	const reach = 6
	return slices.ContainsFunc(a.at[max(0, target-reach):min(len(a.at), target+reach)], func(i int) bool {
		return i >= 0 && a.numerals[i].Passage == p
	})
}

func (a *alignment) unpair(target int) {
	if a.numeralAt(target) != nil {
		a.at[target], a.taken[a.at[target]] = -1, false
	}
}
