package output

import "slices"

// mostSteps bounds the work of one alignment. Past it, values are paired in the order in which they come.
const mostSteps = 16 << 20

// An aligner pairs two lists of values with the fewest changes, as an edit distance does.
type aligner struct {
	stored, computed []*Value

	// These say on which side an ellipsis may stand for any values of the other.
	storedIsCut, computedIsCut bool
}

func (a aligner) hasEllipsis() bool {
	is := func(v *Value) bool { return v.Kind == Ellipsis }
	return a.storedIsCut && slices.ContainsFunc(a.stored, is) || a.computedIsCut && slices.ContainsFunc(a.computed, is)
}

// isGap reports whether a value stands for any number of values of the other side.
func isGap(v *Value, isCut bool) bool { return v.Kind == Unchecked || isCut && v.Kind == Ellipsis }

func (a aligner) align() []Pair {
	same := func(s, c *Value) bool { return !isGap(s, a.storedIsCut) && !isGap(c, a.computedIsCut) && agrees(s, c) }
	var head, tail []Pair
	s, c := a.stored, a.computed
	for ; len(s) > 0 && len(c) > 0 && same(s[0], c[0]); s, c = s[1:], c[1:] {
		head = append(head, Pair{s[0], c[0]})
	}
	for ; len(s) > 0 && len(c) > 0 && same(s[len(s)-1], c[len(c)-1]); s, c = s[:len(s)-1], c[:len(c)-1] {
		tail = append(tail, Pair{s[len(s)-1], c[len(c)-1]})
	}
	slices.Reverse(tail)
	a.stored, a.computed = s, c
	if a.inStep() || len(s)*len(c) > mostSteps {
		return slices.Concat(head, a.inOrder(), tail)
	}
	return slices.Concat(head, a.fewestChanges(), tail)
}

// inStep reports whether the two lists are laid out alike, so that each value's place is plain.
func (a aligner) inStep() bool {
	return slices.EqualFunc(a.stored, a.computed, func(s, c *Value) bool {
		return s.Kind == c.Kind && s.optional == c.optional && (!s.optional || s.Kind == Number || s.Text == c.Text)
	})
}

func (a aligner) inOrder() (pairs []Pair) {
	for i := range max(len(a.stored), len(a.computed)) {
		var p Pair
		if i < len(a.stored) {
			p.Stored = a.stored[i]
		}
		if i < len(a.computed) {
			p.Computed = a.computed[i]
		}
		pairs = append(pairs, p)
	}
	return pairs
}

// The costs of the edits. A changed value costs less than one that goes and another that comes, and a number
// pairs with a number sooner than with a word.
const (
	changeCost = 2
	comeOrGo   = 3
	crossCost  = 5
	impossible = 1 << 30
)

// fewestChanges fills in the cost of aligning every two suffixes, and then follows the cheapest path.
func (a aligner) fewestChanges() (pairs []Pair) {
	n, m := len(a.stored), len(a.computed)
	costs := make([]int32, (n+1)*(m+1))
	at := func(i, j int) *int32 { return &costs[i*(m+1)+j] }

	// edits returns the cost of the rest after pairing the next values, dropping the stored one, and dropping
	// the computed one.
	edits := func(i, j int) (pair, dropStored, dropComputed int32) {
		pair, dropStored, dropComputed = impossible, impossible, impossible
		inGap := i < n && isGap(a.stored[i], a.storedIsCut) || j < m && isGap(a.computed[j], a.computedIsCut)
		drop := func(v *Value) int32 {
			if inGap || v.optional {
				return 0
			}
			return comeOrGo
		}
		if i < n {
			dropStored = *at(i+1, j) + drop(a.stored[i])
		}
		if j < m {
			dropComputed = *at(i, j+1) + drop(a.computed[j])
		}
		if i < n && j < m && !inGap {
			pair = *at(i+1, j+1) + pairCost(a.stored[i], a.computed[j])
		}
		return pair, dropStored, dropComputed
	}
	for i := n; i >= 0; i-- {
		for j := m; j >= 0; j-- {
			if pair, dropStored, dropComputed := edits(i, j); i < n || j < m {
				*at(i, j) = min(pair, dropStored, dropComputed)
			}
		}
	}

	for i, j := 0, 0; i < n || j < m; {
		switch pair, dropStored, _ := edits(i, j); *at(i, j) {
		case pair:
			pairs = append(pairs, Pair{a.stored[i], a.computed[j]})
			i, j = i+1, j+1
		case dropStored:
			if dropStored > *at(i+1, j) {
				pairs = append(pairs, Pair{Stored: a.stored[i]})
			}
			i++
		default:
			if *at(i, j) > *at(i, j+1) {
				pairs = append(pairs, Pair{Computed: a.computed[j]})
			}
			j++
		}
	}
	return pairs
}

func pairCost(stored, computed *Value) int32 {
	switch {
	case agrees(stored, computed):
		return 0
	case stored.Kind == computed.Kind:
		return changeCost
	}
	return crossCost
}
