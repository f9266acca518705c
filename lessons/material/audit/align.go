package audit

import "slices"

// An alignment pairs numerals with targets, as a diff pairs lines. Like patience diff, it first pairs the stretches
// that occur once on each side, wherever they have moved to, and then fills the gaps between them.
type alignment struct {
	numerals []*numeral
	*list
	at    []int  // the index of each target's numeral, or -1
	taken []bool // for each numeral, whether it is paired

	sameCell bool // the numerals are those of the very cell that the targets were recorded from
}

func align(numerals []*numeral, l *list, sameCell bool) *alignment {
	a := &alignment{numerals, l, slices.Repeat([]int{-1}, len(l.targets)), make([]bool, len(numerals)), sameCell}
	if len(numerals) == 0 || len(l.targets) == 0 {
		return a
	}
	a.pairUniqueStretches()
	for first := 0; first < len(a.at); first++ {
		end := first
		for end < len(a.at) && a.at[end] < 0 {
			end++
		}
		if end > first {
			a.fillGap(first, end)
		}
		first = end
	}
	return a
}

func (a *alignment) pair(numeral, target int) { a.at[target], a.taken[numeral] = numeral, true }

// tieWhere ties the pairs that a test accepts, given their targets' positions.
func (a *alignment) tieWhere(by Evidence, accepts func(target int) bool) {
	for j, t := range a.targets {
		if n := a.numeralAt(j); n != nil && accepts(j) {
			n.tieTo(t, by)
		}
	}
}

// numeralAt returns the numeral that is paired with a target, or nil.
func (a *alignment) numeralAt(target int) *numeral {
	if target < 0 || target >= len(a.at) || a.at[target] < 0 {
		return nil
	}
	return a.numerals[a.at[target]]
}

// agreesAt reports whether a target is paired with a numeral that agrees with it.
func (a *alignment) agreesAt(target int) bool {
	n := a.numeralAt(target)
	return n != nil && n.agrees(a.targets[target])
}

const (
	// A stretch is this many consecutive targets. Prose often repeats two figures together, but seldom three.
	stretchLength = 3
	// A stretch or a run needs this many significant digits in all, so that one in a million is met by chance.
	leastDigits = 6
	// So many numerals may stand between two of a stretch, such as a row's label and a constant.
	mostSkipped = 2
)

// A stretch holds the indexes of the numerals that agree with a target and with those after it.
type stretch struct {
	target   int
	numerals [stretchLength]int
}

func (a *alignment) pairUniqueStretches() {
	var found []stretch
	perNumeral, perTarget := make([]int, len(a.numerals)), make([]int, len(a.targets))
	for i, n := range a.numerals {
		for _, j := range a.matches(n) {
			if s, ok := a.stretchFrom(i, j); ok {
				found = append(found, s)
				perNumeral[i]++
				perTarget[j]++
			}
		}
	}
	found = slices.DeleteFunc(found, func(s stretch) bool { return perNumeral[s.numerals[0]]+perTarget[s.target] > 2 })
	slices.SortFunc(found, func(s, other stretch) int { return s.target - other.target })
	for k, s := range found {
		// A lone stretch that is out of order is more likely a repeat of a place that has changed than a move.
		if 0 < k && k < len(found)-1 {
			before, own, after := found[k-1].numerals[0], s.numerals[0], found[k+1].numerals[0]
			if before < after && (own < before || after < own) {
				continue
			}
		}
		// Only the middle is vouched for on both sides. The ends are left to the gaps.
		const middle = stretchLength / 2
		if i := s.numerals[middle]; !a.taken[i] {
			a.pair(i, s.target+middle)
		}
	}
}

func (a *alignment) stretchFrom(i, j int) (s stretch, ok bool) {
	if j+stretchLength > len(a.targets) {
		return s, false
	}
	s.target = j
	digits := 0
	for k, t := range a.targets[j : j+stretchLength] {
		next := a.numerals[i:min(i+1+mostSkipped, len(a.numerals))]
		skipped := slices.IndexFunc(next, func(n *numeral) bool { return n.agrees(t) })
		if skipped < 0 {
			return s, false
		}
		s.numerals[k], digits, i = i+skipped, digits+next[skipped].weight(), i+skipped+1
	}
	return s, digits >= leastDigits
}

// inRuns reports, for each target, whether it lies in a run: consecutive targets whose numerals stand close together,
// and agree in too many digits for chance.
func (a *alignment) inRuns() []bool {
	in := make([]bool, len(a.targets))
	for first := 0; first < len(in); {
		end, agreeing, digits := first, 0, 0
		for ; end == first || end < len(in) && closeness(a.numeralAt(end-1), a.numeralAt(end)) >= runCloseness; end++ {
			if a.agreesAt(end) {
				agreeing, digits = agreeing+1, digits+a.numeralAt(end).weight()
			}
		}
		for ; first < end; first++ {
			in[first] = agreeing >= 2 && digits >= leastDigits
		}
	}
	return in
}

// runCloseness lets one other number stand between two of a run.
const runCloseness = 0.33

// closeness is 1 for a numeral that comes next after another in its paragraph or row, and falls towards 0 with the
// numbers and the paragraphs between them.
func closeness(a, b *numeral) float64 {
	if a == nil || b == nil || b.rank < a.rank || b.Passage.Block < a.Passage.Block {
		return 0
	}
	const blocksPerNumber = 5 // A line with no number parts two figures much less than another number does.
	distance := float64(max(b.rank-a.rank, 1)) + float64(b.Passage.Block-a.Passage.Block)/blocksPerNumber
	if a.Passage.Cell != b.Passage.Cell {
		distance++
	}
	return 1 / distance
}
