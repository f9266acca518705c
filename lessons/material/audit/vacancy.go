package audit

import (
	"slices"
	"sync"
)

// fillVacancies reports whether the document is the published text itself: it
// has most of the figures, in their order. A figure that is then missing, while
// its neighbours are there, is looked for beside each of them. This finds what
// a chain cannot, the first and last figures of the text or of a moved section.
func (r *reading) fillVacancies() (isTheText bool) {
	targets := r.published.targets
	at := slices.Repeat([]int{-1}, len(targets)) // each figure's number
	missing := len(targets)
	for i, t := range r.ties {
		if t != nil {
			if at[t.position] < 0 {
				missing--
			}
			at[t.position] = i
		}
	}
	if missing == len(targets) || missing > max(1, len(targets)/4) {
		return false
	}
	suspects := sync.OnceValue(func() *suspects { return r.suspects(r.published) })
	for position, t := range targets {
		if at[position] >= 0 {
			continue
		}
		before, after := -1, -1
		if position > 0 {
			before = at[position-1]
		}
		if position+1 < len(targets) {
			after = at[position+1]
		}
		best := r.beside(after, -1, t, r.beside(before, 1, t, candidate{cost: 3.5}))
		if best.tie != nil && (best.agrees || r.standsAlone(best, at) && suspects().credible(best.number, t, before, after)) {
			r.ties[best.number], at[position] = best.tie, best.number
		}
	}
	return true
}

type candidate struct {
	*tie
	number int
	cost   float64
}

// beside returns the cheaper of best and the untied numbers on one side of a
// tied one, up to the next that is tied.
func (r *reading) beside(neighbour, step int, t *target, best candidate) candidate {
	for i := neighbour + step; neighbour >= 0 && 0 <= i && i < len(r.ties) && r.ties[i] == nil; i += step {
		if r.taken(i) {
			continue
		}
		n := r.numerals[i]
		cost := r.distance(min(i, neighbour), max(i, neighbour))
		worth, agrees := n.agreement(t)
		if agrees {
			cost -= worth
		} else {
			cost += n.misprint(t) + r.published.asLabel(n, t.position)
		}
		if cost < best.cost {
			best = candidate{n.tieTo(t, agrees, PublishedOrder), i, cost}
			best.doubtful = true
		}
	}
	return best
}

// standsAlone reports whether a candidate for a misprint is the only figure
// missing thereabouts, and no other missing figure explains its digits.
func (r *reading) standsAlone(c candidate, at []int) bool {
	const reach = 4
	n := r.numerals[c.number]
	for position := max(0, c.position-reach); position < min(len(at), c.position+reach+1); position++ {
		if at[position] >= 0 || position == c.position {
			continue
		}
		_, agrees := n.agreement(r.published.targets[position])
		if agrees || max(position-c.position, c.position-position) == 1 {
			return false
		}
	}
	return true
}
