package linear_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
)

var operations = oracle.Operations{
	"regression":         regression,
	"logistic":           logistic,
	"multinomial":        logistic,
	"liblinear":          logistic,
	"liblinear_l1":       logistic,
	"saga":               logistic,
	"svc":                svc,
	"svc_dual":           dualSVC,
	"svc_l1":             svc,
	"ridge":              ridge,
	"ridge_sag":          ridge,
	"ridge_cv":           ridgeCV,
	"lasso":              elasticNet,
	"elastic_net":        elasticNet,
	"lasso_cv":           elasticNetCV,
	"elastic_net_cv":     elasticNetCV,
	"sgd_regressor":      sgdRegressor,
	"sgd_classifier":     sgdClassifier,
	"partial_regressor":  partialRegressor,
	"partial_classifier": partialClassifier,
	"perceptron":         sgdClassifier,
	"discriminant":       discriminant,

	"sparse_logistic": func(c *oracle.Case) {
		model := fitWeighted(c, linear.Logistic{}, c.Ints("y"))
		wantCoef(c, model.Coef.Data(), model.Intercept...)
	},
	"sparse_svc": func(c *oracle.Case) {
		model := fitWeighted(c, oracle.Estimator[linear.SVC](c), c.Ints("y"))
		wantCoef(c, model.Coef.Data(), model.Intercept...)
	},
	"sparse_sgd": func(c *oracle.Case) {
		model := fitWeighted(c, oracle.Estimator[linear.SGDClassifier](c), c.Ints("y"))
		wantCoef(c, model.Coef.Data(), model.Intercept...)
	},
	"sparse_ridge": func(c *oracle.Case) {
		model := fitWeighted(c, linear.Ridge{}, c.Floats("y"))
		wantCoef(c, model.Coef, model.Intercept)
	},
	"sparse_lasso": func(c *oracle.Case) {
		model := fitWeighted(c, oracle.Estimator[linear.Lasso](c), c.Floats("y"))
		wantCoef(c, model.Coef, model.Intercept)
	},
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

// NewtonLogistic folds the suite's three classes into the two that its namesake takes.
type NewtonLogistic struct{}

func (NewtonLogistic) Fit(x *mlref.Matrix, y []int) (*linear.LogisticModel, error) {
	return linear.NewtonLogistic{}.Fit(x, mlref.Map(y, func(class int) int { return min(class, 1) }))
}

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, linear.Regression{})
	invariants.Supervised(t, linear.Logistic{})
	invariants.Supervised(t, linear.Logistic{Solver: linear.SAGA, L1Ratio: 0.5})
	invariants.Supervised(t, NewtonLogistic{})
	invariants.Supervised(t, linear.SVC{})
	invariants.Supervised(t, linear.SVC{Loss: linear.Hinge})
	invariants.Supervised(t, linear.SVC{Penalty: linear.L1})
	invariants.Supervised(t, linear.Ridge{})
	invariants.Supervised(t, linear.RidgeCV{})
	invariants.Supervised(t, linear.Lasso{})
	invariants.Supervised(t, linear.LassoCV{})
	invariants.Supervised(t, linear.ElasticNet{})
	invariants.Supervised(t, linear.ElasticNetCV{})
	invariants.Supervised(t, linear.SGDRegressor{})
	invariants.Supervised(t, linear.SGDClassifier{})
	invariants.Supervised(t, linear.Perceptron{})
	invariants.Supervised(t, linear.Discriminant{})
}

func optionalFloats(c *oracle.Case, name string) []float64 {
	if !c.Has(name) {
		return nil
	}
	return c.Floats(name)
}

// Python measures the wobble: how far scikit-learn's own answer moves, at most, in
// refits whose features differ in their last bits. Our rounding is one more such
// refit, so it may land further out than those did, but only by this factor.
const wobbles = 10

// wantNear compares the end of an iterative solver's path. Predictions have a wobble of their own.
func wantNear(c *oracle.Case, name string, got any) {
	c.Helper()
	wobble := c.Float("wobble")
	if name == "proba" || name == "predicted" {
		wobble = c.Float("output_wobble")
	}
	c.Within(name, got, max(1e-8, wobbles*wobble), "scikit-learn's own result moves with the last bit of its input")
}

// A wobble beyond this is another path, not rounding along the same one.
const chaos = 1e-6

func relativeError(got, want []float64) float64 {
	return floats.Distance(got, want, math.Inf(1)) / floats.Norm(want, math.Inf(1))
}

// wantCoef holds the coefficients and intercepts to the wobble. If they differ where
// scikit-learn itself takes several paths, it excuses the other answers and returns false.
func wantCoef(c *oracle.Case, coef []float64, intercept ...float64) (samePath bool) {
	c.Helper()
	got := slices.Concat(coef, intercept)
	wantNear(c, "coef", got)
	if c.Float("wobble") > chaos && relativeError(got, c.Wanted("coef")) > 1e-10 {
		c.Tie("the last bit of the input sends scikit-learn itself down another path")
		return false
	}
	return true
}
