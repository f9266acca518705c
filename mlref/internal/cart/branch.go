package cart

import "math"

// scikit-learn takes an impurity, or a difference of two, for zero if it is below the precision of a float64.
const epsilon = 0x1p-52

// A branch is a node yet to be added.
type branch struct {
	from, to  int
	depth     int
	impurity  float64 // as the parent's split measured it
	constants int     // features known not to vary
}

// A fork is an added node with the best split that it allows, if any.
type fork struct {
	node        int32
	splits      bool
	improvement float64
	left, right branch
}

func (g *Grower) growDepthFirst(b branch) int32 {
	var f fork
	if g.add(b, &f); f.splits {
		left := g.growDepthFirst(f.left)
		right := g.growDepthFirst(f.right)
		g.nodes[f.node].Left, g.nodes[f.node].Right = left, right
	}
	return f.node
}

func (g *Grower) growBestFirst(root branch) {
	var waiting frontier
	add := func(b branch) int32 {
		var f fork
		b.constants = 0
		g.add(b, &f)
		waiting.push(f)
		return f.node
	}
	add(root)
	for leaves := 1; len(waiting) > 0; {
		if f := waiting.pop(); f.splits && leaves < g.limits.MaxLeafNodes {
			left, right := add(f.left), add(f.right)
			g.nodes[f.node].Left, g.nodes[f.node].Right = left, right
			leaves++
		} else {
			g.nodes[f.node].makeLeaf()
		}
	}
}

// add appends a node, and describes it in the zero fork f.
func (g *Grower) add(b branch, f *fork) {
	f.node, g.depth = int32(len(g.nodes)), max(g.depth, b.depth)
	if len(g.nodes) == cap(g.nodes) || len(g.values)+g.outputs > cap(g.values) {
		g.reserve(2*len(g.nodes) + 64)
	}
	g.values = g.values[:len(g.values)+g.outputs]
	samples, weight := b.to-b.from, g.splitter.enter(b.from, b.to, g.values[len(g.values)-g.outputs:])
	if b.depth == 0 {
		b.impurity = g.splitter.impurity()
	}
	g.nodes = append(g.nodes, Node{Samples: int32(samples), Weight: weight, Impurity: b.impurity})
	node := &g.nodes[f.node]
	node.makeLeaf()
	if b.depth >= g.limits.MaxDepth || samples < g.limits.MinSamplesSplit || b.impurity <= epsilon {
		return
	}

	best := &g.best
	*best = split{score: math.Inf(-1), feature: -1}
	constants := g.features.search(g.splitter, best, b.constants, g.limits.features)
	if best.feature < 0 {
		return
	}
	d := g.splitter.divide(best)
	improvement := float64(weight / g.totalWeight *
		(b.impurity - float64(d.right.weight/weight*d.right.impurity) - float64(d.left.weight/weight*d.left.impurity)))
	if improvement+epsilon < g.limits.MinImpurityDecrease {
		return
	}

	node.Feature, node.Threshold = int32(best.feature), d.threshold
	node.MissingLeft = best.missing == missingLeft || best.missing == noneMissing && 2*d.leftSamples > samples
	middle := b.from + d.leftSamples
	f.splits, f.improvement = true, improvement
	f.left = branch{b.from, middle, b.depth + 1, d.left.impurity, constants}
	f.right = branch{middle, b.to, b.depth + 1, d.right.impurity, constants}
}
