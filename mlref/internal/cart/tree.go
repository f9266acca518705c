package cart

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Tree is a grown decision tree. Its fields are for reading only.
type Tree struct {
	// Nodes are numbered as in scikit-learn, from the root at 0.
	Nodes []Node
	// Values has a row for each node: its class shares, or its one prediction.
	Values *mlref.Matrix
	// Depth is the number of splits on the longest path.
	Depth int

	route route
	width int
}

func newTree(nodes []Node, values *mlref.Matrix, depth, width int) *Tree {
	return &Tree{nodes, values, depth, newRoute(nodes), width}
}

// A Node sends a sample left if its feature, rounded to a float32, is at most
// the threshold. A leaf has children -1, and feature and threshold -2.
type Node struct {
	Left, Right int32
	Feature     int32
	Samples     int32 // distinct training samples that reached it
	Threshold   float64
	Impurity    float64
	Weight      float64 // of those samples
	MissingLeft bool    // where NaN goes
}

// IsLeaf reports whether the node has no children.
func (n *Node) IsLeaf() bool { return n.Left < 0 }

func (n *Node) makeLeaf() {
	n.Left, n.Right, n.Feature, n.Threshold, n.MissingLeft = -1, -1, -2, -2, false
}

// Leaves returns the number of leaves.
func (t *Tree) Leaves() int { return len(t.Nodes)/2 + 1 }

// Apply returns the leaf that each sample reaches, as a position in Nodes.
func (t *Tree) Apply(x *mlref.Matrix) (_ []int, err error) {
	defer check.Named("tree.Tree", &err)
	return Predict(x, t, 1, func(b *Block, leaves []int) {
		for i, leaf := range b.Leaves(t) {
			leaves[i] = int(leaf)
		}
	})
}

// FeatureImportances returns each feature's share of the impurity that the
// tree's splits remove.
func (t *Tree) FeatureImportances() []float64 { return Shares(Decreases(t)) }

// Decreases returns how much impurity each feature's splits remove.
func Decreases(t *Tree) []float64 {
	mass := func(node int32) float64 { return float64(t.Nodes[node].Weight * t.Nodes[node].Impurity) }
	decreases := make([]float64, t.width)
	for i, n := range t.Nodes {
		if !n.IsLeaf() {
			decreases[n.Feature] += mass(int32(i)) - mass(n.Left) - mass(n.Right)
		}
	}
	return Divide(decreases, t.Nodes[0].Weight)
}

// Shares divides values, in place, by their sum if that is positive.
func Shares(values []float64) []float64 {
	if sum := stats.Sum(values); sum > 0 {
		return Divide(values, sum)
	}
	return values
}

// Divide divides values in place.
func Divide(values []float64, divisor float64) []float64 {
	for i := range values {
		values[i] /= divisor
	}
	return values
}
