package ensemble_test

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func wantBoosted(c *oracle.Case, model *ensemble.Boosted) {
	carttest.Want(c, slices.Concat(model.Stages...)...)
	c.Want("train_score", model.TrainScore)
	c.Want("importances", model.FeatureImportances())
}

func boostingRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	model := carttest.Fit(c, oracle.Estimator[ensemble.BoostingRegressor](c), x, c.Floats("y"))
	wantBoosted(c, &model.Boosted)
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	c.Want("staged", slices.Concat(oracle.Must(model.StagedPredict(query))...))
}

func boostingClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	model := carttest.Fit(c, oracle.Estimator[ensemble.BoostingClassifier](c), x, c.Ints("y"))
	predicted := oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) })
	if partsAtTie(c, slices.Concat(model.Stages...)) {
		c.Tie("two splits are equally good")
		return
	}
	wantBoosted(c, &model.Boosted)
	c.Want("classes", model.Classes())
	c.Want("predicted", predicted)
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("decisions", oracle.Must(model.DecisionFunction(query)))
	c.Want("staged", slices.Concat(oracle.Must(model.StagedPredict(query))...))
	c.Want("first_proba", oracle.Must(model.StagedPredictProba(query))[0])
}

// partsAtTie reports whether a tree differs from Python's, and the first to do
// so removes as much error: at the node where they part or, if the tie is
// between two nodes for the last leaf, as a whole.
func partsAtTie(c *oracle.Case, trees []*tree.Tree) bool {
	for i, theirs := range carttest.Wanted(c) {
		if i == len(trees) {
			break
		}
		ours := trees[i].Nodes
		for n := range min(len(ours), len(theirs)) {
			if ours[n].Feature != theirs[n].Feature || ours[n].Threshold != theirs[n].Threshold {
				rounding := 1e-13 * ours[0].Weight // residuals are below 1
				return math.Abs(gain(ours, ours[n])-gain(theirs, theirs[n])) < rounding ||
					c.Has("max_leaf_nodes") && math.Abs(totalGain(ours)-totalGain(theirs)) < rounding
			}
		}
	}
	return false
}

func gain(nodes []tree.Node, n tree.Node) float64 {
	if n.IsLeaf() {
		return 0
	}
	left, right := nodes[n.Left], nodes[n.Right]
	return n.Weight*n.Impurity - left.Weight*left.Impurity - right.Weight*right.Impurity
}

func totalGain(nodes []tree.Node) float64 {
	return stats.Sum(mlref.Map(nodes, func(n tree.Node) float64 { return gain(nodes, n) }))
}
