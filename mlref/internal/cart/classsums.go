package cart

// classSums are the sums of a classification tree with fractional weights.
type classSums struct {
	criterion          Criterion
	classes            []int
	weights            []float64
	total, left, right []float64 // by class
	weight, leftWeight float64
}

func newClassSums(criterion Criterion, classes []int, count int, weights []float64) *classSums {
	return &classSums{
		criterion: criterion, classes: classes, weights: weights,
		total: make([]float64, count), left: make([]float64, count), right: make([]float64, count),
	}
}

func (c *classSums) enter(node []entry, value []float64) float64 {
	c.rewind()
	c.add(node)
	copy(c.total, c.left)
	c.weight = c.leftWeight
	for k, w := range c.total {
		value[k] = w / c.weight
	}
	return c.weight
}

func (c *classSums) impurity() float64 { return c.criterion.impurity(c.total, c.weight) }

func (c *classSums) rewind() {
	clear(c.left)
	c.leftWeight = 0
}

func (c *classSums) add(entries []entry) {
	for _, e := range entries {
		w := weightOf(c.weights, e.row())
		c.left[c.classes[e.row()]] += w
		c.leftWeight += w
	}
}

// move shifts the split between two positions, counting back from the end of
// the node if that is nearer.
func (c *classSums) move(node []entry, from, to int) (left, right side) {
	if to-from <= len(node)-to {
		c.add(node[from:to])
	} else {
		copy(c.left, c.total)
		c.leftWeight = c.weight
		for i := len(node) - 1; i >= to; i-- {
			w := weightOf(c.weights, node[i].row())
			c.left[c.classes[node[i].row()]] -= w
			c.leftWeight -= w
		}
	}
	for k, w := range c.left {
		c.right[k] = c.total[k] - w
	}
	rightWeight := c.weight - c.leftWeight
	return side{c.leftWeight, c.criterion.impurity(c.left, c.leftWeight)},
		side{rightWeight, c.criterion.impurity(c.right, rightWeight)}
}

func (c *classSums) scan(node []entry, first, last int, column *column, toBeat float64) (best int, _ float64) {
	c.rewind()
	for previous, n := 0, first; n <= last; n++ {
		if column.inseparable(node[n-1].rank(), node[n].rank()) {
			continue
		}
		if score := purity(c.move(node, previous, n)); score > toBeat {
			best, toBeat = n, score
		}
		n = c.skip(node[:last+1], n, column.crowded, toBeat)
		previous = n
	}
	return best, toBeat
}

// skip is a short cut for the Gini impurity of two classes. It moves the split on
// from position n for as long as it plainly loses, and returns its position. It
// makes a fit with class weights twice as fast.
//
//go:noinline
func (c *classSums) skip(node []entry, n int, crowded bitmap, toBeat float64) int {
	if c.criterion != Gini || len(c.total) != 2 {
		return n
	}
	l0, l1, l := c.left[0], c.left[1], c.leftWeight
	total0, total1, weight := c.total[0], c.total[1], c.weight
	bound := toBeat + weight - estimateSlack*weight
	for ; n+1 < len(node) && apart(node[n], node[n+1], crowded); n++ {
		w, class := weightOf(c.weights, node[n].row()), float64(c.classes[node[n].row()])
		next0, next1, next := l0+w*(1-class), l1+w*class, l+w
		r0, r1, r := total0-next0, total1-next1, weight-next
		if !(r > 0 && (next0*next0+next1*next1)*r+(r0*r0+r1*r1)*next < bound*next*r) {
			break
		}
		l0, l1, l = next0, next1, next
	}
	c.left[0], c.left[1], c.leftWeight = l0, l1, l
	return n
}

func (c *classSums) sides(node []entry, n int) (left, right side) {
	c.rewind()
	return c.move(node, 0, n)
}

func (c *classSums) score(node []entry, n int) float64 { return purity(c.sides(node, n)) }
