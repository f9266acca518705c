package svm_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/svm"
)

var kernels = map[string]svm.Kernel{"rbf": svm.RBF, "linear": svm.Linear, "poly": svm.Polynomial, "sigmoid": svm.Sigmoid}

var operations = oracle.Operations{"svc": svc, "svc_linear": svc, "svc_probability": svc, "svr": svr}

// Python measures how far each answer moves, at most, in refits whose samples differ in
// their last bits. A path that leaves scikit-learn's must end within so many times that.
const (
	spreads  = 10
	unstable = "scikit-learn's own path changes with the last bits of the samples"
)

func svr(c *oracle.Case) {
	s, queries := oracle.Estimator[svm.SVR](c), c.Matrix("queries")
	model := carttest.Fit(c, s, c.Matrix("x"), c.Floats("y"))
	scores := oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(queries) })
	if parted(c, []int{model.Iterations}, model.DualCoef, []float64{model.Intercept}) {
		c.Within("scores", scores, spreads*c.Float("scores_spread"), unstable)
		c.Tie(unstable)
		return
	}
	c.Want("iterations", model.Iterations)
	c.Want("support", model.Support)
	c.Want("dual_coef", model.DualCoef)
	c.Want("intercept", model.Intercept)
	c.Want("scores", scores)
}

func svc(c *oracle.Case) {
	s, queries := oracle.Estimator[svm.SVC](c), c.Matrix("queries")
	model := carttest.Fit(c, s, c.Matrix("x"), c.Ints("y"))
	predicted := oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(queries) })
	scores := oracle.Must(model.PairScores(queries))
	if s.Probability {
		proba := oracle.Timed(c, "proba", func() (*mlref.Matrix, error) { return model.PredictProba(queries) })
		c.Within("proba", proba, max(1e-8, spreads*c.Float("proba_spread")), unstable)
	}
	if parted(c, model.Iterations, model.DualCoef.Data(), model.Intercept) {
		c.Within("scores", scores, spreads*c.Float("scores_spread"), unstable)
		c.Tie(unstable)
		return
	}
	c.Want("iterations", model.Iterations)
	c.Want("support", model.Support)
	c.Want("support_counts", model.SupportCounts)
	c.Want("dual_coef", model.DualCoef)
	c.Want("intercept", model.Intercept)
	c.Want("scores", scores)
	decided := c.Ints("decided")
	c.Want("predicted", mlref.Take(predicted, decided))
	c.Want("decisions", oracle.Must(model.DecisionFunction(queries)).Take(decided))
	if s.Kernel == svm.Linear {
		c.Within("coef", model.Coef, 1e-6, "the weights cancel to zero")
	}
}

// parted reports whether our path left scikit-learn's, in a case where its own refits did too.
func parted(c *oracle.Case, iterations []int, dualCoef, intercept []float64) bool {
	return c.Float("scores_spread") > 0 && !(slices.Equal(mlref.Floats(iterations), c.Wanted("iterations")) &&
		floats.EqualApprox(dualCoef, c.Wanted("dual_coef"), 1e-9) &&
		floats.EqualApprox(intercept, c.Wanted("intercept"), 1e-9))
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, svm.SVC{})
	invariants.Supervised(t, svm.SVC{Kernel: svm.Linear, Probability: true})
	invariants.Supervised(t, svm.SVR{})
	invariants.Supervised(t, svm.SVR{Kernel: svm.Linear})
}

func TestRefusals(t *testing.T) {
	x, y := mlref.FromColumns([]float64{1, 2, 3e30}), []int{0, 1, 1}
	for want, s := range map[string]svm.SVC{
		"both C (-1) and Tol (0.001) must be positive": {C: -1},
		"set Gamma or AutoGamma, not both":             {Gamma: new(1.0), AutoGamma: true},
		"the weight of class 1 is 0":                   {ClassWeight: map[int]float64{1: 0}},
		"the kernel overflows: scale the features":     {Kernel: svm.Linear},
	} {
		if _, err := s.Fit(x, y); fmt.Sprint(err) != "svm.SVC: "+want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

func TestNoSupportVectors(t *testing.T) {
	x := mlref.FromColumns([]float64{1, 2})
	for _, kernel := range kernels {
		if _, err := oracle.Must(svm.SVC{Kernel: kernel, Tol: 5}.Fit(x, []int{0, 1})).Predict(x); err != nil {
			t.Error(err)
		}
		// Both targets are within Epsilon of their middle.
		flat := oracle.Must(svm.SVR{Kernel: kernel, Epsilon: new(2.0)}.Fit(x, []float64{1, 2}))
		if got := oracle.Must(flat.Predict(x)); !slices.Equal(got, []float64{1.5, 1.5}) {
			t.Errorf("predicted %v", got)
		}
	}
}

func ExampleSVC() {
	x := mlref.FromRows([]float64{-1, -1}, []float64{-2, -1}, []float64{1, 1}, []float64{2, 1})
	model, _ := svm.SVC{Kernel: svm.Linear}.Fit(x, []int{1, 1, 2, 2})
	labels, _ := model.Predict(mlref.FromRows([]float64{-0.8, -1}))
	fmt.Println(labels, model.Support, model.Coef.Row(0))
	// Output: [1] [0 2] [0.5 0.5]
}

func ExampleSVR() {
	model, _ := svm.SVR{C: 10}.Fit(mlref.FromColumns([]float64{0, 1, 2, 3, 4}), []float64{0, 1, 4, 9, 16})
	predicted, _ := model.Predict(mlref.FromColumns([]float64{2.5}))
	fmt.Printf("%.4f\n", predicted)
	// Output: [6.1136]
}
