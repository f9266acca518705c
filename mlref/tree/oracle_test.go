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
		estimator := oracle.Estimator[tree.Classifier](c)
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
	model := carttest.Fit(c, oracle.Estimator[tree.Classifier](c), x, c.Ints("y"))
	carttest.Want(c, model.Tree)
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("applied", oracle.Must(model.Apply(query)))
	c.Want("importances", model.FeatureImportances())
}

func regressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	model := carttest.Fit(c, oracle.Estimator[tree.Regressor](c), x, c.Floats("y"))
	carttest.Want(c, model.Tree)
	c.Exact("values", model.Values.Data()) // their last bits show the order of summation
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	c.Want("importances", model.FeatureImportances())
}
