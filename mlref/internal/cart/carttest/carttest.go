// Package carttest is the Go half of tools/oracle/trees.py: it fits tree
// estimators, and compares their trees.
package carttest

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

// Weights returns the sample weights, or nil.
func Weights(c *oracle.Case) []float64 {
	if !c.Has("weights") {
		return nil
	}
	return c.Floats("weights")
}

// Fit times a fit with the [Weights], which the estimator need not take if there are none.
func Fit[Y, M any](c *oracle.Case, estimator mlref.Fitter[*mlref.Matrix, Y, M], x *mlref.Matrix, y []Y) M {
	weights := Weights(c)
	return oracle.Timed(c, "fit", func() (M, error) {
		if weights == nil {
			return estimator.Fit(x, y)
		}
		return mlref.FitWeighted(estimator, x, y, weights)
	})
}

// Structure lists each node's children, feature, threshold, side for missing
// values and samples, tree after tree.
func Structure(trees ...*cart.Tree) *mlref.Matrix {
	var rows [][]float64
	for _, t := range trees {
		for _, n := range t.Nodes {
			missingLeft := float64(mlref.Count([]bool{n.MissingLeft}, true))
			rows = append(rows, []float64{
				float64(n.Left), float64(n.Right), float64(n.Feature), n.Threshold, missingLeft, float64(n.Samples),
			})
		}
	}
	return mlref.FromRows(rows...)
}

// Want compares trees with Python's, node for node.
func Want(c *oracle.Case, trees ...*cart.Tree) {
	c.Helper()
	var impurities, weights, values []float64
	for _, t := range trees {
		values = append(values, t.Values.Data()...)
		for _, n := range t.Nodes {
			impurities, weights = append(impurities, n.Impurity), append(weights, n.Weight)
		}
	}
	c.Exact("structure", Structure(trees...))
	c.Want("depths", mlref.Map(trees, func(t *cart.Tree) int { return t.Depth }))
	c.Want("leaves", mlref.Map(trees, (*cart.Tree).Leaves))
	c.Want("impurities", impurities)
	c.Want("node_weights", weights)
	c.Want("values", values)
}

// Samples returns those to fit and those to predict, which in a benchmark are the same.
func Samples(c *oracle.Case) (x, query *mlref.Matrix) {
	if x = c.Matrix("x"); c.Has("query") {
		return x, c.Matrix("query")
	}
	return x, x
}

// Wanted returns the nodes of each of Python's trees.
func Wanted(c *oracle.Case) (trees [][]cart.Node) {
	impurities, weights := c.Wanted("impurities"), c.Wanted("node_weights")
	structure := c.Wanted("structure")
	rows := mlref.NewMatrix(len(weights), len(structure)/len(weights), structure)
	nodes := make([]cart.Node, len(weights))
	for i := range nodes {
		row := rows.Row(i)
		nodes[i] = cart.Node{
			Left: int32(row[0]), Right: int32(row[1]), Feature: int32(row[2]), Threshold: row[3],
			MissingLeft: row[4] != 0, Samples: int32(row[5]), Impurity: impurities[i], Weight: weights[i],
		}
	}
	for _, leaves := range c.Wanted("leaves") {
		size := 2*int(leaves) - 1
		trees, nodes = append(trees, nodes[:size]), nodes[size:]
	}
	return trees
}
