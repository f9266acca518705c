package cart

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// PruningPath returns the values of CCPAlpha at which the tree loses one branch
// after another, starting from zero, and the impurity of its leaves at each.
// It is scikit-learn's cost_complexity_pruning_path.
func (t *Tree) PruningPath() (alphas, impurities []float64) {
	p := newPruner(t.Nodes)
	alphas, impurities = []float64{0}, []float64{p[0].leafRisk}
	for p[0].leaves > 1 {
		alphas = append(alphas, p[0].weakest.alpha)
		p.cutWeakest()
		impurities = append(impurities, p[0].leafRisk)
	}
	return alphas, impurities
}

// pruned returns the smallest subtree that minimises its risk plus alpha times its leaves.
func (t *Tree) pruned(alpha float64) *Tree {
	p := newPruner(t.Nodes)
	for p[0].leaves > 1 && p[0].weakest.alpha <= alpha {
		p.cutWeakest()
	}
	var (
		nodes   []Node
		kept    []int
		deepest int
		keep    func(node int32, depth int) int32
	)
	keep = func(node int32, depth int) int32 {
		at := len(nodes)
		nodes, kept, deepest = append(nodes, t.Nodes[node]), append(kept, int(node)), max(deepest, depth)
		if p[node].leaves == 1 {
			nodes[at].makeLeaf()
		} else {
			left, right := keep(p[node].left, depth+1), keep(p[node].right, depth+1)
			nodes[at].Left, nodes[at].Right = left, right
		}
		return int32(at)
	}
	keep(0, 0)
	return newTree(nodes, t.Values.Take(kept), deepest, t.width)
}

// A pruner does the weakest-link cutting of Breiman, Friedman, Olshen and Stone
// (1984, section 3.3). It holds the subtree below each node.
type pruner []subtree

// The risk of a node is its impurity times its share of the weight.
type subtree struct {
	parent, left, right int32
	leaves              int
	ownRisk, leafRisk   float64 // of the top node, and of all the leaves
	weakest             link
}

// A link is a split, with the risk that cutting it adds for each leaf saved.
type link struct {
	node  int32
	alpha float64
}

const noParent = -1

func newPruner(nodes []Node) pruner {
	p := pruner(mlref.Map(nodes, func(n Node) subtree {
		return subtree{parent: noParent, left: n.Left, right: n.Right, ownRisk: n.Weight * n.Impurity / nodes[0].Weight}
	}))
	// A parent comes before its children. Adding the leaves in order rounds as scikit-learn does.
	for i, n := range nodes {
		if !n.IsLeaf() {
			p[n.Left].parent, p[n.Right].parent = int32(i), int32(i)
			continue
		}
		for node := int32(i); node != noParent; node = p[node].parent {
			p[node].leaves++
			p[node].leafRisk += p[i].ownRisk
		}
	}
	for node := len(p) - 1; node >= 0; node-- {
		p.findWeakest(int32(node))
	}
	return p
}

// findWeakest finds a subtree's weakest link from those of its children. Of equal links, the first is the weakest.
func (p pruner) findWeakest(node int32) {
	s := &p[node]
	if s.leaves == 1 {
		s.weakest = link{node, math.Inf(1)}
		return
	}
	s.weakest = link{node, (s.ownRisk - s.leafRisk) / float64(s.leaves-1)}
	for _, l := range [...]link{p[s.left].weakest, p[s.right].weakest} {
		if l.alpha < s.weakest.alpha || l.alpha == s.weakest.alpha && l.node < s.weakest.node {
			s.weakest = l
		}
	}
}

func (p pruner) cutWeakest() {
	cut := p[0].weakest.node
	saved, added := p[cut].leaves-1, p[cut].ownRisk-p[cut].leafRisk
	for node := cut; node != noParent; node = p[node].parent {
		p[node].leaves -= saved
		if p[node].leafRisk += added; node == cut {
			p[node].leafRisk = p[node].ownRisk
		}
		p.findWeakest(node)
	}
}
