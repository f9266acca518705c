package cart

import (
	"math"
	"slices"
)

// manyClasses searches any classification. It chains the samples of each level
// together. Both criteria are sums of one term for each class, so moving a
// sample to the left costs the same however many classes there are.
type manyClasses struct {
	ready   bool     // for the current node
	members []member // its samples, from position 1
	heads   []uint32 // of each level's chain; all zero between searches

	// The term of a weight w is w², or w log₂ w in fixed point, which adds up
	// exactly in any order.
	terms      []int64
	totalTerms int64
}

// fixedOne is 1 in that fixed point. It leaves room for the term of the largest [tally].
const fixedOne = 1 << 32

// A member is a sample in the chain of its level. A next of zero ends the chain.
type member struct{ class, weight, next uint32 }

// A cut holds the sums that score a split.
type cut struct {
	left                  tally // which counts all weight as that of even classes
	leftTerms, rightTerms int64
}

func (m *manyClasses) prepare(c *counting) {
	if m.heads == nil {
		m.heads, m.terms = make([]uint32, c.columns.levels), []int64{0}
	}
	m.terms = slices.Grow(m.terms, max(0, int(c.all.weight())+1-len(m.terms)))
	for w := int64(len(m.terms)); w <= c.all.weight(); w++ {
		term := w * w
		if c.criterion == Entropy {
			term = int64(float64(w) * math.Log(float64(w)) * (fixedOne / math.Ln2))
		}
		m.terms = append(m.terms, term)
	}
	m.members = slices.Grow(m.members[:0], len(c.node)+1)[:1]
	for _, s := range c.node {
		m.members = append(m.members, member{class: uint32(c.classes[s.row()]), weight: uint32(s.tally().weight())})
	}
	m.ready, m.totalTerms = true, 0
	for _, w := range c.total {
		m.totalTerms += m.terms[w]
	}
}

func (m *manyClasses) search(c *counting, column *column, feature int, best *split) bool {
	if !m.ready {
		m.prepare(c)
	}
	ranks, heads := c.gather(column), m.heads
	members := m.members[1:][:len(ranks)]
	for i, rank := range ranks {
		members[i].next, heads[rank] = heads[rank], uint32(i+1)
	}
	levels := c.set.distinct(ranks, column.levels)
	last := len(levels) - 1
	varies := !column.inseparable(levels[0], levels[last])
	switch {
	case !varies:
	case levels[last] != column.missing:
		m.scan(c, column, feature, levels, noneMissing, best)
	default:
		m.scan(c, column, feature, levels, missingRight, best)
		m.scan(c, column, feature, levels[:last], missingLeft, best)
	}
	for _, level := range levels {
		heads[level] = 0
	}
	return varies
}

// scan moves one level after another to the left, and keeps the first of the
// best splits.
func (m *manyClasses) scan(c *counting, column *column, feature int, levels []uint32, missing missingSide, best *split) {
	clear(c.left)
	at, weight, last := cut{rightTerms: m.totalTerms}, float64(c.all.weight()), len(levels)-1
	if missing == missingLeft {
		_, at = m.moveUntil(c, []uint32{column.missing}, at, math.Inf(-1))
	}
	// Each class has two terms in the score, and each may be two units off in fixed point.
	slack := estimateSlack*weight + float64(4*len(c.total))/fixedOne
	for i := 0; ; i++ {
		var moved int
		if moved, at = m.moveUntil(c, levels[i:last], at, best.score-slack); i+moved == last {
			return
		}
		i += moved
		var score float64
		if l := float64(at.left.even()); c.criterion == Gini {
			r := weight - l
			score = purity(side{l, gini(float64(at.leftTerms), l)}, side{r, gini(float64(at.rightTerms), r)})
		} else {
			score = purity(c.side(false), c.side(true))
		}
		if score > best.score && c.allows(at.left.samples()) && !column.inseparable(levels[i], levels[i+1]) {
			best.replace(score, feature, levels[i], levels[i+1], missing)
		}
	}
}

// moveUntil moves levels to the left, and returns the position of the first
// after which the estimated score reaches the bound, or their number.
//
//go:noinline
func (m *manyClasses) moveUntil(c *counting, levels []uint32, at cut, bound float64) (int, cut) {
	weight := c.all.weight()
	giniBound, entropyBound := bound+float64(weight), bound*fixedOne
	for i, level := range levels {
		for next := m.heads[level]; next != 0; {
			member := &m.members[next]
			terms, w, l := m.terms, int64(member.weight), c.left[member.class]
			r := c.total[member.class] - l
			c.left[member.class], next = l+w, member.next
			at.left += tally(w) + oneSample
			at.leftTerms += terms[l+w] - terms[l]
			at.rightTerms += terms[r-w] - terms[r]
		}
		if l, r := at.left.even(), weight-at.left.even(); c.criterion == Gini {
			// The sum is at most lr(l+r), so it cannot overflow.
			if float64(at.leftTerms*r+at.rightTerms*l) >= giniBound*float64(l*r) {
				return i, at
			}
		} else if float64(at.leftTerms+at.rightTerms-m.terms[l]-m.terms[r]) >= entropyBound {
			return i, at
		}
	}
	return len(levels), at
}
