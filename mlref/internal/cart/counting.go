package cart

import "slices"

// counting is the splitter for classes with whole weights. It makes a fit three
// times as fast as [sorting] does. It searches with [twoClasses] where it can, and
// otherwise with [manyClasses].
type counting struct {
	columns   *Columns
	criterion Criterion
	minLeaf   int
	classes   []int // by row

	samples, spare []sample
	node           []sample
	all            tally   // of the node
	total, left    []int64 // weights by class
	weights        []float64
	ranks          []uint32
	set            levelSet

	two  twoClasses
	many manyClasses
}

func newCounting(columns *Columns, criterion Criterion, classes []int, count, minLeaf int) *counting {
	rows := len(classes)
	return &counting{
		columns: columns, criterion: criterion, minLeaf: minLeaf, classes: classes,
		samples: make([]sample, rows),
		spare:   make([]sample, rows),
		total:   make([]int64, count),
		left:    make([]int64, count),
		weights: make([]float64, count),
		ranks:   make([]uint32, rows),
		set:     newLevelSet(columns.levels),
	}
}

// countable reports whether weights are whole numbers, and few and small enough
// for a tally.
func countable(rows int, weights []float64) bool {
	total := 0
	for _, w := range weights {
		if w > maxTally || float64(int(w)) != w {
			return false
		}
		total += int(w)
	}
	return max(rows, total) <= maxTally
}

// load takes in the rows that have any weight.
func (c *counting) load(weights []float64) (samples int, total float64) {
	loaded := c.samples
	for row, class := range c.classes {
		w := uint32(weightOf(weights, uint32(row)))
		loaded[samples] = newSample(row, class, w)
		samples += bit(w != 0)
	}
	return samples, float64(tallyAll(loaded[:samples]).weight())
}

func (c *counting) enter(from, to int, value []float64) float64 {
	c.node = c.samples[from:to]
	c.all = c.count(c.node, c.total)
	c.two.ready, c.many.ready = false, false
	weight := float64(c.all.weight())
	for k, w := range c.total {
		value[k] = float64(w) / weight
	}
	return weight
}

// count writes the weight of each class, and returns the tally of all.
func (c *counting) count(samples []sample, byClass []int64) tally {
	all := tallyAll(samples)
	if len(byClass) == 2 {
		byClass[0], byClass[1] = all.even(), all.odd()
		return all
	}
	clear(byClass)
	for _, s := range samples {
		byClass[c.classes[s.row()]] += s.tally().weight()
	}
	return all
}

func (c *counting) impurity() float64 {
	clear(c.left)
	return c.side(true).impurity
}

// side describes the samples counted on the left, or all the others.
func (c *counting) side(right bool) (s side) {
	for k, w := range c.left {
		if right {
			w = c.total[k] - w
		}
		c.weights[k] = float64(w)
		s.weight += float64(w)
	}
	return side{s.weight, c.criterion.impurity(c.weights, s.weight)}
}

func (c *counting) search(feature int, best *split) bool {
	column := &c.columns.columns[feature]
	if len(c.total) == 2 && c.criterion == Gini && column.missing == column.levels {
		return c.two.search(c, column, feature, best)
	}
	return c.many.search(c, column, feature, best)
}

// allows reports whether both sides of a split have enough samples.
func (c *counting) allows(leftSamples int) bool {
	return leftSamples >= c.minLeaf && len(c.node)-leftSamples >= c.minLeaf
}

// gather returns the ranks of the node's samples.
func (c *counting) gather(column *column) []uint32 {
	gatherRanks(c.node, column.byRow, c.ranks)
	return c.ranks[:len(c.node)]
}

func (c *counting) divide(best *split) division {
	column, node := &c.columns.columns[best.feature], c.node
	ranks := c.gather(column)
	lowRow, highRow := node[slices.Index(ranks, best.low)].row(), node[slices.Index(ranks, best.high)].row()
	n := sift(node, c.spare, ranks, best.low, best.leftward(column))
	c.count(node[:n], c.left)
	return division{n, c.side(false), c.side(true), c.columns.threshold(best.feature, lowRow, highRow)}
}

// Most splits are ruled out by a cheap estimate of their score, and only those within
// this slack for each unit of weight are scored exactly. The estimate errs by about 1e-16.
const estimateSlack = 1e-11

// bit compiles to no branch, which on shuffled samples would be mispredicted.
func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
