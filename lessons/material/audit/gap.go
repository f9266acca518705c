package audit

import (
	"math"
	"slices"
)

// What a pair adds to the score of a gap's pairing. A pair that agrees adds its significant digits too. A pair that
// differs costs something, so it is chosen only for its closeness to the pairs on either side.
const (
	agreement  = 1.0
	adjacency  = 3.0  // times the closeness of the numerals of two consecutive targets
	oneSlip    = 0.3  // one digit differs, which is telling enough to need no neighbour
	nearValue  = -0.8 // within a tenth
	sameForm   = -1.5 // as many decimals, but other digits
	restated   = -1.8 // right, in another form; below sameForm, so that a "1.0" nearby never excuses a changed 0.96
	otherForm  = -3.5 // more than one neighbour can make up for
	incidental = -1.5 // added for a number that looks like code, or like the number of an item
	knownCell  = 4.0  // added in the figure's own cell, so that even a number of another form is paired
)

var impossible = math.Inf(-1)

func (a *alignment) score(n *numeral, t *target) (score float64) {
	if t.figure != nil && !sameKind(t.figure.Cell, n.Passage.CellID) {
		return impossible
	}
	if n.Incidental {
		score += incidental
	}
	agrees := n.agrees(t)
	if a.sameCell {
		score += knownCell
		if agrees {
			score += 2 * adjacency // It beats any neighbour that differs, so a cell that has not changed always passes.
		}
	}
	if agrees {
		return score + agreement + float64(n.digits)
	}
	if t.figure == nil {
		return score + sameForm
	}
	p, published := n.scaled(t), *t.figure.Number
	hasForm := p.Decimals() == published.Decimals() && p.Percent == published.Percent
	switch {
	case hasForm && isSlip(p, published.Value()) && !n.loosely(published.Value()):
		return score + oneSlip
	case !hasForm && n.shows(t) && n.digits > 1:
		return score + restated
	case n.loosely(published.Value()):
		return impossible
	case hasForm && resembles(p, published.Value()):
		return score + nearValue
	case hasForm:
		return score + sameForm
	}
	return score + otherForm
}

// mostPairs bounds the table of one gap, which then takes under a second.
const mostPairs = 2_000_000

// fillGap pairs the targets from first up to end. Their numerals are looked for after that of the target before the
// gap, and before that of the target after it. Those are two places if the text between them has moved.
func (a *alignment) fillGap(first, end int) {
	from, to := 0, len(a.numerals)
	if first > 0 {
		from = a.at[first-1] + 1
	}
	if end < len(a.at) {
		to = a.at[end]
	}
	var free []int
	i := from
	for ; i < len(a.numerals) && !a.taken[i]; i++ {
		free = append(free, i)
	}
	if i != to {
		for i = to; i > 0 && !a.taken[i-1]; {
			i--
		}
		for ; i < to; i++ {
			free = append(free, i)
		}
	}

	// A huge gap holds a log, whose numbers agree with nothing and are dropped, or a table of few distinct values, whose
	// two ends are paired as far as they agree.
	for dropped := false; len(free)*(end-first) > mostPairs; {
		switch last := len(free) - 1; {
		case a.numerals[free[0]].agrees(a.targets[first]):
			a.pair(free[0], first)
			free, first = free[1:], first+1
		case a.numerals[free[last]].agrees(a.targets[end-1]):
			a.pair(free[last], end-1)
			free, end = free[:last], end-1
		case !dropped:
			free, dropped = slices.DeleteFunc(free, func(i int) bool { return a.matches(a.numerals[i]) == nil }), true
		default:
			return
		}
	}
	a.pairBest(free, first, end)
}

// A chain is a pairing in order, known by its last pair.
type chain struct {
	numeral, target int
	score           float64
	previous        *chain
}

// pairBest finds the pairing in order that has the highest score, by dynamic programming.
func (a *alignment) pairBest(free []int, first, end int) {
	const lookBack = 12 // Numerals that are further apart have next to no closeness.
	// For the targets so far, best[k] is the best chain among the first k numerals, and last[k] is the best that pairs
	// the latest target with numeral k.
	best, last := slices.Repeat([]*chain{{target: -1}}, len(free)+1), make([]*chain, len(free))
	for j := first; j < end; j++ {
		row := make([]*chain, len(free))
		for k, i := range free {
			n := a.numerals[i]
			previous, score := best[k], best[k].score
			if j == first {
				score += adjacency * closeness(a.numeralAt(j-1), n)
			}
			for _, c := range last[max(0, k-lookBack):k] {
				if c != nil {
					if continued := c.score + adjacency*closeness(a.numerals[c.numeral], n); continued > score {
						previous, score = c, continued
					}
				}
			}
			if j == end-1 {
				score += adjacency * closeness(n, a.numeralAt(end))
			}
			// A chain that lags by more than the next pair's closeness can add will never be the best.
			if score += a.score(n, a.targets[j]); score+adjacency > best[k+1].score {
				row[k] = &chain{i, j, score, previous}
			}
		}
		for k, c := range row {
			if best[k].score > best[k+1].score {
				best[k+1] = best[k]
			}
			if c != nil && c.score > best[k+1].score {
				best[k+1] = c
			}
		}
		last = row
	}
	for c := best[len(free)]; c.target >= 0; c = c.previous {
		if !a.taken[c.numeral] {
			a.pair(c.numeral, c.target)
		}
	}
}
