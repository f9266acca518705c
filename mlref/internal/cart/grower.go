// Package cart grows scikit-learn's decision trees, node for node. It is the
// one builder behind mlref's trees, forests and boosting.
//
// A [Grower] decides which nodes to split and which features to try. It leaves
// the samples to one of three splitters. With whole weights, a classifier's sums
// are exact in any order, so the counting splitter only tallies classes by
// rank. Otherwise rounding decides between equally good splits, so the
// sorting splitter keeps the samples in scikit-learn's order. So does the
// drawing splitter, which tries random thresholds.
package cart

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// A Grower grows trees on the same samples, one at a time, reusing its memory.
type Grower struct {
	columns *Columns
	limits  Limits
	outputs int

	criterion       Criterion
	classes         []int
	counting        *counting
	ordered         *orderedSamples
	orderedSplitter splitter

	splitter    splitter
	totalWeight float64
	features    featureDraw
	best        split
	nodes       []Node
	values      []float64
	depth       int
}

// NewGrower returns a grower of regression trees. The limits must be the
// result of [Prepare].
func NewGrower(columns *Columns, limits Limits) *Grower {
	return &Grower{columns: columns, limits: limits, outputs: 1}
}

// NewClassGrower is [NewGrower] for classification trees, given each row's
// class as a number below count.
func NewClassGrower(columns *Columns, limits Limits, criterion Criterion, classes []int, count int) *Grower {
	return &Grower{columns: columns, limits: limits, outputs: count, criterion: criterion, classes: classes}
}

// Classify grows a classification tree. Nil weights are all one, and the seed
// is the next [Seed] of the tree's random state.
func (g *Grower) Classify(weights []float64, seed uint32) *Tree {
	if !g.limits.RandomSplits && countable(len(g.classes), weights) {
		if g.counting == nil {
			g.counting = newCounting(g.columns, g.criterion, g.classes, g.outputs, g.limits.MinSamplesLeaf)
		}
		samples, total := g.counting.load(weights)
		return g.grow(g.counting, samples, total, seed)
	}
	return g.growOrdered(newClassSums(g.criterion, g.classes, g.outputs, weights), weights, seed)
}

// Regress is [Grower.Classify] for a regression tree.
func (g *Grower) Regress(y, weights []float64, seed uint32) *Tree {
	return g.growOrdered(&targetSums{y: y, weights: weights}, weights, seed)
}

func (g *Grower) growOrdered(sums sums, weights []float64, seed uint32) *Tree {
	if rows := g.columns.x.Len(); g.ordered == nil {
		g.ordered = &orderedSamples{columns: g.columns, minLeaf: g.limits.MinSamplesLeaf, entries: make([]entry, rows)}
		if g.limits.RandomSplits {
			positions := make([]uint32, rows+1)
			g.orderedSplitter = &drawing{orderedSamples: g.ordered, stream: &g.features.stream, positions: positions}
		} else {
			g.orderedSplitter = &sorting{g.ordered, newIntrosort(rows, g.columns.levels)}
		}
	}
	samples, total := g.ordered.load(sums, weights)
	if s, sorts := g.orderedSplitter.(*sorting); sorts {
		s.noteCopies(samples)
	}
	return g.grow(g.orderedSplitter, samples, total, seed)
}

func (g *Grower) grow(s splitter, samples int, totalWeight float64, seed uint32) *Tree {
	g.splitter, g.totalWeight = s, totalWeight
	g.nodes, g.values, g.depth = g.nodes[:0], g.values[:0], 0
	if g.classes == nil { // a regression tree grows to its limits
		g.reserve(2*g.limits.mostLeaves(samples) - 1)
	}
	g.features.reset(g.columns.x.Width(), seed)
	if root := (branch{to: samples}); g.limits.MaxLeafNodes == 0 {
		g.growDepthFirst(root)
	} else {
		g.growBestFirst(root)
	}
	nodes := detach(&g.nodes)
	t := newTree(nodes, mlref.NewMatrix(len(nodes), g.outputs, detach(&g.values)), g.depth, g.columns.x.Width())
	if g.limits.CCPAlpha > 0 {
		return t.pruned(g.limits.CCPAlpha)
	}
	return t
}

// reserve makes room for so many nodes in all.
func (g *Grower) reserve(nodes int) {
	g.nodes, g.values = slices.Grow(g.nodes, nodes-len(g.nodes)), slices.Grow(g.values, nodes*g.outputs-len(g.values))
}

// detach returns a buffer's contents. It makes a copy, which leaves the buffer for
// the next tree, unless that is so large and full that a copy would waste memory.
func detach[T any](buffer *[]T) []T {
	contents := *buffer
	if len(contents) < max(4096, cap(contents)*3/4) {
		return slices.Clone(contents)
	}
	*buffer = nil
	return contents
}

// Seed draws a seed for a tree or another member of an ensemble.
func Seed(stream *random.Legacy) uint32 { return uint32(stream.IntN(math.MaxInt32)) }
