package cart

// twoClasses searches the usual case: the Gini impurity of two classes, in a
// column with no value missing. It needs only one tally for each level, and
// makes a fit 1.4 times as fast as [manyClasses] does, or twice with one-hot columns.
//
// With weights l on the left and r on the right, a split's score exceeds that
// of no split by 2(l₁r₀ - l₀r₁)² / lr(l+r).
type twoClasses struct {
	cells   []tally // by level; all zero between searches
	ready   bool    // for the current node
	unsplit float64 // the score of no split, with slack
}

func (t *twoClasses) search(c *counting, column *column, feature int, best *split) bool {
	if !t.ready {
		t.prepare(c)
	}
	levels := t.fill(c, column)
	last, halfWeight := len(levels)-1, float64(c.all.weight())/2
	var left tally
	for i := 0; ; i++ {
		if i, left = drainUntil(levels[:last], i, t.cells, left, c.all, (best.score-t.unsplit)*halfWeight); i == last {
			break
		}
		offer(c, left, column, feature, levels[i], levels[i+1], best)
	}
	t.cells[levels[last]] = 0
	return !column.inseparable(levels[0], levels[last])
}

func (t *twoClasses) prepare(c *counting) {
	if t.cells == nil {
		t.cells = make([]tally, c.columns.levels)
	}
	weight := float64(c.all.weight())
	t.ready, t.unsplit = true, estimateSlack*weight-2*float64(c.all.even()*c.all.odd())/weight
}

// fill tallies the node's samples in the cells, and returns the levels that have any.
// A column of two levels needs only one sum, which makes a fit on one-hot features 1.5 times as fast.
func (t *twoClasses) fill(c *counting, column *column) []uint32 {
	if column.levels == 2 {
		if ones := tallyOnes(c.node, column.byRow); ones != 0 && ones != c.all {
			t.cells[0] = c.all - ones
			return append(c.ranks[:0], 0, 1)
		}
		return append(c.ranks[:0], 0)
	}
	ranks := c.gather(column)
	tallyRanks(c.node, ranks, t.cells)
	return c.set.distinct(ranks, column.levels)
}

func offer(c *counting, left tally, column *column, feature int, low, high uint32, best *split) {
	score := purity(left.gini(), (c.all - left).gini())
	if score > best.score && c.allows(left.samples()) && !column.inseparable(low, high) {
		best.replace(score, feature, low, high, noneMissing)
	}
}

// drainUntil empties cells into the left side, from position i up to the first
// where (l₁r₀ - l₀r₁)² / lr reaches the bound.
//
//go:noinline
func drainUntil(levels []uint32, i int, cells []tally, left, all tally, bound float64) (int, tally) {
	even, odd := all.even(), all.odd()
	for ; i < len(levels); i++ {
		cell := &cells[levels[i]]
		left, *cell = left+*cell, 0
		l, contrast := left.weight(), float64(left.odd()*even-left.even()*odd)
		if contrast*contrast >= bound*float64(l*(even+odd-l)) {
			break
		}
	}
	return i, left
}
