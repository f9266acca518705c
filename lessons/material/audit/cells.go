package audit

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// tieByCell reports whether the document is the notebook that the figures were drafted from, which it is if it has half
// of that notebook's cells. If so, it ties each figure to a number of its own cell, and to no other. The figures of a
// cell that is gone are looked for in the cells that are new, since it may only have been edited.
func tieByCell(source *lessons.Source, figures []*target, numerals []*numeral) bool {
	_, figuresIn := group(figures, func(t *target) string { return t.figure.Cell })
	cells, numeralsIn := group(numerals, func(n *numeral) string { return n.Passage.CellID })
	_, known := group(source.Cells, func(id string) string { return id })
	kept := slices.DeleteFunc(slices.Clone(cells), func(id string) bool { return known[id] == nil })
	if len(kept) == 0 || 2*len(kept) < len(known) {
		return false
	}
	for _, id := range kept {
		align(numeralsIn[id], newList(figuresIn[id]), true).tieWhere(PublishedCell, func(int) bool { return true })
	}

	figures = slices.DeleteFunc(slices.Clone(figures), func(t *target) bool { return numeralsIn[t.figure.Cell] != nil })
	numerals = slices.DeleteFunc(slices.Clone(numerals), func(n *numeral) bool { return known[n.Passage.CellID] != nil })
	withNumbers := slices.DeleteFunc(slices.Clone(numerals), func(n *numeral) bool { return n.Incidental })
	newCells, _ := group(withNumbers, func(n *numeral) string { return n.Passage.CellID })
	onlyEdited := len(newCells) == len(known)-len(kept)
	a := align(numerals, newList(figures), onlyEdited)
	a.pairReworded()
	a.tieWhere(PublishedOrder, func(j int) bool { return onlyEdited || a.agreesAt(j) || a.isInside(j) })
	return true
}

// sameKind reports whether two cells are both code, or both Markdown. Outside a notebook that is not known.
func sameKind(a, b string) bool { return a == "" || b == "" || a[0] == b[0] }
