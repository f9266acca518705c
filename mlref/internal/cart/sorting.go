package cart

import "slices"

// orderedSamples are a tree's samples in scikit-learn's order, for sums that round.
type orderedSamples struct {
	columns *Columns
	minLeaf int
	sums    sums

	entries, node []entry
}

// sorting is the splitter that finds the best split of such samples.
type sorting struct {
	*orderedSamples
	introsort introsort
}

// An entry packs a row's rank in the feature last searched above its number.
type entry uint64

func newEntry(rank, row uint32) entry { return entry(rank)<<32 | entry(row) }
func (e entry) rank() uint32          { return uint32(e >> 32) }
func (e entry) row() uint32           { return uint32(e) }

// apart is a quick test that a split may fall between two entries. It may err
// only by saying false.
func apart(low, high entry, crowded bitmap) bool {
	return low.rank() != high.rank() && !crowded.has(low.rank())
}

// sums score the splits of a node, adding up its samples in their given order.
type sums interface {
	// enter and impurity are those of a [splitter].
	enter(node []entry, value []float64) (weight float64)
	impurity() float64
	// scan tries each split that leaves from first to last samples on the left.
	// It returns the first of the best, or 0 if none beats the given score.
	scan(node []entry, first, last int, column *column, toBeat float64) (leftSamples int, score float64)
	// score is that of the one split with so many samples on the left.
	score(node []entry, leftSamples int) float64
	sides(node []entry, leftSamples int) (left, right side)
}

// load takes in the rows that have any weight.
func (s *orderedSamples) load(sums sums, weights []float64) (samples int, total float64) {
	s.sums = sums
	for row := range s.entries {
		w := weightOf(weights, uint32(row))
		s.entries[samples] = entry(row)
		samples += bit(w != 0)
		total += w
	}
	return samples, total
}

func weightOf(weights []float64, row uint32) float64 {
	if weights == nil {
		return 1
	}
	return weights[row]
}

func (s *orderedSamples) enter(from, to int, value []float64) float64 {
	s.node = s.entries[from:to]
	return s.sums.enter(s.node, value)
}

func (s *orderedSamples) impurity() float64 { return s.sums.impurity() }

func (s *sorting) search(feature int, best *split) bool {
	column, node := &s.columns.columns[feature], s.node
	present := s.sort(column)
	if column.inseparable(node[0].rank(), node[len(node)-1].rank()) {
		return false
	}
	last := len(node) - s.minLeaf
	if present == len(node) {
		s.scan(feature, s.minLeaf, last, noneMissing, best)
		return true
	}
	s.scan(feature, s.minLeaf, last, missingRight, best)
	// Three reversals move the missing values to the front, and keep both parts in order.
	slices.Reverse(node[:present])
	slices.Reverse(node[present:])
	slices.Reverse(node)
	s.scan(feature, max(s.minLeaf, len(node)-present+1), last, missingLeft, best)
	return true
}

func (s *sorting) scan(feature, first, last int, missing missingSide, best *split) {
	if n, score := s.sums.scan(s.node, first, last, &s.columns.columns[feature], best.score); n > 0 {
		best.replace(score, feature, s.node[n-1].rank(), s.node[n].rank(), missing)
	}
}

// sort orders the node by a column, and returns how many values are not missing.
func (s *sorting) sort(column *column) (present int) {
	node := s.gather(column)
	if column.missing < column.levels {
		node = node[:setAside(node, column.missing)]
	}
	s.introsort.sort(node, column.levels)
	return len(node)
}

// gather gives the node's entries their ranks in a column, and returns them.
func (s *sorting) gather(column *column) []entry {
	node, byRow := s.node, column.byRow
	for i, e := range node {
		node[i] = newEntry(byRow[e.row()], e.row())
	}
	return node
}

// setAside moves the entries of a level to the end, and returns where they start.
func setAside(node []entry, level uint32) int {
	end := len(node)
	for i := 0; i < end; {
		if node[end-1].rank() == level {
			end--
			continue
		}
		if node[i].rank() == level {
			end--
			node[i], node[end] = node[end], node[i]
		}
		i++
	}
	return end
}

// divide orders both sides as scikit-learn does, by the partition of its sort.
func (s *sorting) divide(best *split) (d division) {
	column := &s.columns.columns[best.feature]
	node, leftward := s.gather(column), best.leftward(column)
	var lowRow, highRow uint32
	for i, e := range node {
		rank := e.rank()
		if rank == best.low {
			lowRow = e.row()
		}
		if rank == best.high {
			highRow = e.row()
		}
		node[i] = newEntry(rank*uint32(bit(rank != leftward)), e.row())
	}
	d.leftSamples = shedAbove(node, best.low, s.introsort.positions)
	d.left, d.right = s.sums.sides(node, d.leftSamples)
	d.threshold = s.columns.threshold(best.feature, lowRow, highRow)
	return d
}
