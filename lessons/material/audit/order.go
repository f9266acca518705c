package audit

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// tieByOrder ties the numbers of a chain that are not tied yet: first those
// that agree, since the misprints are judged by what is then left.
func (r *reading) tieByOrder(l *list, chain []*link) {
	coincidence := 1.5 * math.Log(max(float64(len(r.numbers))/1000, 1)) // grows with the document
	var suspects *suspects
	for _, agrees := range []bool{true, false} {
		for at, k := range chain {
			if k.agrees != agrees || r.taken(k.number) || l.evidence == ResultOrder && !r.inStep(chain, at) {
				continue
			}
			n := r.numerals[k.number]
			before, after := support(chain, at, -1), support(chain, at, 1)
			surplus := k.worth + before + after - l.choice() - coincidence
			if surplus < 0 {
				continue
			}
			if !agrees {
				if suspects == nil {
					suspects = r.suspects(l)
				}
				if before <= 0 || after <= 0 || displaced(n, l, chain, at) || r.inAnotherRow(k) ||
					!suspects.credible(k.number, k.target, chain[at-1].number, chain[at+1].number) {
					continue
				}
			}
			r.ties[k.number] = n.tieTo(k.target, agrees, l.evidence)
			r.ties[k.number].doubtful = !agrees || surplus < 3
		}
	}
}

// inStep reports whether a link and its neighbour have consecutive numbers for
// consecutive results. Nothing says that a document prints every result, so no
// looser tie is trusted, and a misprint must lie inside a table.
func (r *reading) inStep(chain []*link, at int) bool {
	k := chain[at]
	follows := func(side int) bool {
		if at+side < 0 || at+side >= len(chain) {
			return false
		}
		other := chain[at+side]
		sameTable := other.target.result.ref.Result == k.target.result.ref.Result
		return other.agrees && (sameTable || k.agrees && !k.target.result.isKey) &&
			other.target.position == k.target.position+side &&
			int(r.places[other.number].figures-r.places[k.number].figures) == side
	}
	switch n := &r.numbers[k.number]; {
	case n.Incidental || n.Passage.Kind == document.Code:
		return false
	case k.agrees:
		return follows(-1) || follows(1)
	}
	n := r.numerals[k.number]
	isAnotherCell := n.worth > 4 && slices.ContainsFunc(r.results.candidates(nil, n), func(t *target) bool {
		return t.result.ref.Result == k.target.result.ref.Result
	})
	return follows(-1) && follows(1) && k.worth > -2.5 && !k.target.result.isKey && !isAnotherCell
}

// support is the most evidence that a link has from the next few on one side.
func support(chain []*link, at, step int) (most float64) {
	const reach = 8
	sum := 0.0
	for i := at + step; 0 <= i && i < len(chain) && i != at+step*reach; i += step {
		later := chain[max(i, i-step)]
		if later.jumps {
			break
		}
		// A link's score has its own worth, and the cost of the gap before it.
		sum += later.score - later.previous.score - later.worth + chain[i].worth
		most = max(most, sum)
	}
	return most
}

// displaced reports whether a numeral is a nearby target that the chain lacks,
// as when a reworded sentence swaps two figures.
func displaced(n numeral, l *list, chain []*link, at int) bool {
	const reach = 4
	position := chain[at].target.position
	around := chain[max(0, at-2*reach):min(len(chain), at+2*reach)]
	return slices.ContainsFunc(l.targets[max(0, position-reach):min(len(l.targets), position+reach+1)], func(t *target) bool {
		_, agrees := n.agreement(t)
		return agrees && !slices.ContainsFunc(around, func(k *link) bool { return k.target == t && k.agrees })
	})
}

// inAnotherRow reports whether a supposed misprint, and the number before it,
// are neighbouring cells of another row: the document skips rows of the table.
func (r *reading) inAnotherRow(k *link) bool {
	meant := k.target.result
	if meant == nil {
		return false
	}
	// The digits before it may have several readings, as "4 540" has.
	const mostReadings = 4
	n := r.numerals[k.number]
	before := slices.DeleteFunc(slices.Clone(r.numbers[max(0, k.number-mostReadings):k.number]), func(b document.Number) bool {
		return b.Overlaps(n.Number)
	})
	return slices.ContainsFunc(r.results.candidates(nil, n), func(t *target) bool {
		cell := t.result.ref
		if cell.Result != meant.ref.Result || cell.Column != meant.ref.Column || cell.Row == meant.ref.Row || t.position == 0 {
			return false
		}
		left := r.results.targets[t.position-1].result
		return left.ref.Row == cell.Row && slices.ContainsFunc(before, func(b document.Number) bool {
			return b.Overlaps(&before[len(before)-1]) && left.shownBy(b.Printed)
		})
	})
}
