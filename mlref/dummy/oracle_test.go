package dummy_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

var operations = oracle.Operations{
	"classifier": func(c *oracle.Case) {
		classifier := oracle.Estimator[dummy.Classifier](c)
		y, weights := c.Ints("y"), carttest.Weights(c)
		x := mlref.NewMatrix(len(y), 1, nil)
		model := oracle.Timed(c, "fit", func() (*dummy.ClassifierModel, error) { return classifier.FitWeighted(x, y, weights) })
		c.Want("classes", model.Classes())
		c.Want("labels", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(x) }))
		c.Exact("proba", oracle.Must(model.PredictProba(x)))
	},
	"regressor": func(c *oracle.Case) {
		regressor := oracle.Estimator[dummy.Regressor](c)
		y, weights := c.Floats("y"), carttest.Weights(c)
		x := mlref.NewMatrix(len(y), 1, nil)
		model := oracle.Timed(c, "fit", func() (*dummy.RegressorModel, error) { return regressor.FitWeighted(x, y, weights) })
		c.Exact("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(x) }))
	},
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, dummy.Classifier{Strategy: dummy.Stratified})
	invariants.Supervised(t, dummy.Regressor{})
}
