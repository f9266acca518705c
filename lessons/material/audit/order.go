package audit

import (
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// tieToFigures ties numerals to the published figures, and reports the figures that have left the document. A figures
// file may be drafted from several documents, so it takes the figures of each on their own.
func (a *Auditor) tieToFigures(report *Report, numerals []*numeral) {
	sources, figuresOf := group(a.published.targets, func(t *target) *lessons.Source { return t.figure.Source })
	isNamed := func(s *lessons.Source) bool { return s.Name == filepath.Base(report.File) }
	if slices.ContainsFunc(sources, isNamed) {
		sources = slices.DeleteFunc(sources, func(s *lessons.Source) bool { return s.Name != "" && !isNamed(s) })
	}
	for _, source := range sources {
		figures, open := figuresOf[source], untied(numerals)
		if tieByCell(source, figures, open) {
			report.addMissing(figures, numerals, true)
		} else if tieByOrder(align(open, newList(figures), false), isNamed(source)) {
			report.addMissing(figures, numerals, isNamed(source))
		}
	}
}

// group sorts items by a key, and returns the keys in the order that they first come.
func group[T any, K comparable](items []T, keyOf func(T) K) (keys []K, groups map[K][]T) {
	groups = map[K][]T{}
	for _, item := range items {
		key := keyOf(item)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], item)
	}
	return keys, groups
}

// tieByOrder ties the pairs of an alignment with published figures, and reports whether the document is their text. In
// the text every pair counts. Any other document may meet a figure by chance, so there only runs do.
func tieByOrder(a *alignment, isNamed bool) (isText bool) {
	a.pairReworded()
	inRun := a.inRuns()
	var agreeing, agreeingInRuns int
	for j := range a.targets {
		if a.agreesAt(j) {
			if agreeing++; inRun[j] {
				agreeingInRuns++
			}
		}
	}
	// The text has half of its figures in runs, or three quarters of them in order. A summary may have as much if there
	// is only a handful.
	const handful = 8
	isText = isNamed || agreeing >= handful && (2*agreeingInRuns >= len(a.targets) || 4*agreeing >= 3*len(a.targets))
	a.tieWhere(PublishedOrder, func(j int) bool {
		if a.agreesAt(j) {
			return isText || inRun[j]
		}
		return !a.isLabel(j) && (isText && a.isHeld(j, inRun[j]) || inRun[j] && a.isInside(j))
	})
	return isText
}

// So many digits, all but one of which agree, show by themselves which figure was meant.
const tellingDigits = 4

// isHeld reports whether a pair that differs is held in its place. If it is not, the figure may as well have been
// deleted, and its numeral be innocent.
func (a *alignment) isHeld(j int, inRun bool) bool {
	before, after := j, j
	for before >= 0 && !a.agreesAt(before) {
		before--
	}
	for after < len(a.at) && !a.agreesAt(after) {
		after++
	}
	n, t := a.numeralAt(j), a.targets[j]
	p, published := n.scaled(t), *t.figure.Number
	hasForm := p.Decimals() == published.Decimals()
	inItsCell := func(k int) bool { return a.numeralAt(k) != nil && a.numeralAt(k).Passage.Cell == n.Passage.Cell }
	switch {
	case n.digits >= tellingDigits && isSlip(p, published.Value()), t.figure.Erratum != "" && n.shows(t):
		return true
	case slices.Contains(a.at[before+1:after], -1): // A figure next to it is gone.
		return false
	case n.Passage.Cell == 0:
		return a.isHeldInText(j)
	case inItsCell(before) && inItsCell(after) && inRun:
		return true
	case n.Passage.Kind != document.Output: // Prose in a notebook repeats an output, which must still be there.
		return a.agreesElsewhere(t.result)
	case !resembles(p, published.Value()) && (!hasForm || p.Decimals() == 0):
		return false
	}
	// The cells of a notebook are much alike, so there must be no other number that the figures could have been.
	from, to := 0, len(a.numerals)
	if before >= 0 {
		from = a.at[before]
	}
	if after < len(a.at) {
		to = a.at[after]
	}
	for i := from; i < to; i++ {
		if other := a.numerals[i]; !a.taken[i] && !other.Incidental && other.Passage.Kind == n.Passage.Kind {
			return false
		}
	}
	return from < to
}

// isHeldInText is isHeld outside a notebook. It looks only around the pair, since what has moved or gone further away
// says nothing of this place.
func (a *alignment) isHeldInText(j int) bool {
	n, t := a.numeralAt(j), a.targets[j]
	p, published := n.scaled(t), *t.figure.Number
	hasForm := p.Decimals() == published.Decimals()
	before, after := closeness(a.numeralAt(j-1), n), closeness(n, a.numeralAt(j+1))
	hasNeighbour, isEnclosed := max(before, after) >= runCloseness, min(before, after) >= runCloseness
	const oneNumberAway = 0.5 // the closeness across one other number, or five lines
	switch {
	case min(before, after) <= oneNumberAway && a.standsNearby(j):
		return false
	case a.isOnlyChange(j):
		isYear := n.unit == 1 && 1900 < n.value && n.value < 2100 // as any new sentence may have
		return isEnclosed || hasForm && (hasNeighbour && !isYear || resembles(p, published.Value()))
	}
	return hasForm && hasNeighbour && (p.Decimals() > 1 || n.digits > 1 && a.isInside(j))
}

// isOnlyChange reports whether the figures around a target are all there unchanged. A cut seldom takes just one.
func (a *alignment) isOnlyChange(j int) bool {
	const reach = 4 // figures on each side, which is about a table's row
	for k := max(0, j-reach); k <= min(j+reach, len(a.at)-1); k++ {
		if k != j && !a.agreesAt(k) {
			return false
		}
	}
	return true
}

// standsNearby reports whether a target's own digits stand unpaired near its numeral, as they do if it has only strayed.
func (a *alignment) standsNearby(j int) bool {
	for i := max(0, a.at[j]-paragraphReach); i <= min(a.at[j]+paragraphReach, len(a.numerals)-1); i++ {
		if n := a.numerals[i]; !a.taken[i] && !n.Incidental && n.agrees(a.targets[j]) {
			return true
		}
	}
	return false
}

// isLabel reports whether a pair's numeral, outside a notebook, opens the row of the next figure in another form than
// its own figure has. Such a label takes the place of a figure whose row was deleted.
func (a *alignment) isLabel(j int) bool {
	n, next, t := a.numeralAt(j), a.numeralAt(j+1), a.targets[j]
	return n.Passage.Cell == 0 && n.Start == 0 && next != nil && next.Passage == n.Passage &&
		n.Decimals() != t.figure.Number.Decimals() && !n.shows(t)
}

func (a *alignment) agreesElsewhere(r *result) bool {
	for j, t := range a.targets {
		if t.result == r && a.agreesAt(j) {
			return true
		}
	}
	return false
}

// isInside reports whether a pair's numeral stands right between two that agree with the targets on either side.
func (a *alignment) isInside(j int) bool {
	return a.agreesAt(j-1) && a.agreesAt(j+1) && a.at[j+1]-a.at[j-1] == 2
}

// tieToResults ties numerals by the order of the results, as in a table that is printed but not published. Nothing
// says that a document prints every result, so only runs count, and a wrong number must lie inside its table.
func (a *Auditor) tieToResults(numerals []*numeral) {
	aligned := align(numerals, a.results, false)
	inRun := aligned.inRuns()
	aligned.tieWhere(ResultOrder, func(j int) bool {
		n, r := aligned.numeralAt(j), aligned.targets[j].result
		if aligned.agreesAt(j) {
			n.guess = aligned.targets[j]
			return inRun[j] && n.isOpen()
		}
		return inRun[j] && n.isOpen() && aligned.isInside(j) && !r.isKey && !n.loosely(r.number) &&
			aligned.targets[j-1].result.ref.Result == aligned.targets[j+1].result.ref.Result &&
			ratio(n.value, r.number) < mostRatio
	})
}
