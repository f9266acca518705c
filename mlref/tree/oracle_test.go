package tree_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, tree.Classifier{})
	invariants.Supervised(t, tree.Regressor{})
}

var operations = oracle.Operations{
	"classifier": classifier,
	"regressor":  regressor,
	"pruning_path": func(c *oracle.Case) {
		estimator := tree.Classifier{MaxLeafNodes: c.Int("max_leaf_nodes"), RandomState: c.RandomState()}
		x, y, weights := c.Matrix("x"), c.Ints("y"), carttest.Weights(c)
		path := oracle.TimedValue(c, "fit", func() [2][]float64 {
			alphas, impurities := oracle.Must(estimator.FitWeighted(x, y, weights)).PruningPath()
			return [2][]float64{alphas, impurities}
		})
		c.Exact("alphas", path[0]) // a course passes these back as CCPAlpha, so their last bits count
		c.Want("impurities", path[1])
	},
}

func classifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	y, l := c.Ints("y"), carttest.Limits(c)
	estimator := tree.Classifier{
		MaxDepth: l.MaxDepth, MinSamplesSplit: l.MinSamplesSplit, MinSamplesLeaf: l.MinSamplesLeaf,
		MaxLeafNodes: l.MaxLeafNodes, MinImpurityDecrease: l.MinImpurityDecrease, MaxFeatures: l.MaxFeatures,
		Balanced: c.Text("class_weight") == "balanced", ClassWeight: carttest.ClassWeight(c),
		CCPAlpha: l.CCPAlpha, RandomSplits: c.Text("splitter") == "random",
		Criterion: carttest.Criterion(c), RandomState: c.RandomState(),
	}
	model := carttest.Fit(c, estimator, x, y)
	carttest.Want(c, model.Tree)
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("applied", oracle.Must(model.Apply(query)))
	c.Want("importances", model.FeatureImportances())
}

func regressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	y, l := c.Floats("y"), carttest.Limits(c)
	estimator := tree.Regressor{
		MaxDepth: l.MaxDepth, MinSamplesSplit: l.MinSamplesSplit, MinSamplesLeaf: l.MinSamplesLeaf,
		MaxLeafNodes: l.MaxLeafNodes, MinImpurityDecrease: l.MinImpurityDecrease, MaxFeatures: l.MaxFeatures,
		CCPAlpha: l.CCPAlpha, RandomSplits: c.Text("splitter") == "random", RandomState: c.RandomState(),
	}
	model := carttest.Fit(c, estimator, x, y)
	carttest.Want(c, model.Tree)
	c.Exact("values", model.Values.Data()) // their last bits show the order of summation
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	c.Want("importances", model.FeatureImportances())
}
