package bayes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"gaussian":            gaussian,
	"multinomial":         multinomial,
	"sparse":              multinomial,
	"bernoulli":           bernoulli,
	"partial_gaussian":    gaussian,
	"partial_multinomial": multinomial,
	"partial_bernoulli":   bernoulli,
}

func gaussian(c *oracle.Case) {
	m := fit(c, oracle.Estimator[bayes.GaussianNB](c))
	c.Want("theta", m.Theta)
	c.Want("var", m.Var)
	c.Want("prior", m.ClassPrior)
	c.Want("epsilon", m.Epsilon)
	wantPredictions(c, m)
}

func multinomial(c *oracle.Case) {
	m := fit(c, oracle.Estimator[bayes.MultinomialNB](c))
	wantCounts(c, m.Counts)
	wantPredictions(c, m)
}

func bernoulli(c *oracle.Case) {
	m := fit(c, oracle.Estimator[bayes.BernoulliNB](c))
	wantCounts(c, m.Counts)
	wantPredictions(c, m)
}

func wantCounts(c *oracle.Case, counts bayes.Counts) {
	c.Want("feature_count", counts.FeatureCount)
	c.Want("feature_log_prob", counts.FeatureLogProb)
	c.Want("class_log_prior", counts.ClassLogPrior)
}

type estimator[M any] interface {
	Fit(x *mlref.Matrix, y []int) (*M, error)
	PartialFit(earlier *M, x *mlref.Matrix, y, classes []int, weights []float64) (*M, error)
}

func fit[M any](c *oracle.Case, e estimator[M]) *M {
	if c.Has("batch") {
		return carttest.FitBatches(c, c.Ints("y"), carttest.WithClasses(c.Ints("classes"), e.PartialFit))
	}
	return carttest.Fit(c, e, c.Matrix("x"), c.Ints("y"))
}

func wantPredictions(c *oracle.Case, model mlref.Model[*mlref.Matrix, int]) {
	x, classes := c.Matrix("x"), mlref.Classes(model)
	proba := oracle.Timed(c, "proba", func() (*mlref.Matrix, error) { return mlref.Probabilities(model, x) })
	c.Want("proba", proba)
	labels := oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(x) })
	for i, want := range c.Wanted("labels") {
		if int(want) == labels[i] {
			continue
		}
		ours, theirs := proba.At(i, slices.Index(classes, labels[i])), proba.At(i, slices.Index(classes, int(want)))
		if !(math.Abs(ours-theirs) < 1e-13) {
			c.Fatalf("label %d is %d, want %v", i, labels[i], want)
		}
		c.Tie("two classes are equally probable within rounding")
	}
}
