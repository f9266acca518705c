package linear_test

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

var (
	losses = map[string]linear.Loss{
		"hinge": linear.Hinge, "squared_hinge": linear.SquaredHinge, "perceptron": linear.PerceptronLoss,
		"log_loss": linear.LogLoss, "modified_huber": linear.ModifiedHuber,
		"squared_error": linear.SquaredError, "huber": linear.Huber,
		"epsilon_insensitive": linear.EpsilonInsensitive, "squared_epsilon_insensitive": linear.SquaredEpsilonInsensitive,
	}
	penalties = map[string]linear.Penalty{"l2": linear.L2, "l1": linear.L1, "elasticnet": linear.Elastic, "": linear.NoPenalty}
	schedules = map[string]linear.Schedule{
		"optimal": linear.Optimal, "invscaling": linear.InvScaling, "constant": linear.Constant, "adaptive": linear.Adaptive,
	}
)

func sgdRegressor(c *oracle.Case) {
	model := fitWeighted(c, linear.SGDRegressor{
		Loss: losses[c.Text("loss")], Epsilon: optional(c, "epsilon"),
		Penalty: penalties[c.Text("penalty")], Alpha: optional(c, "alpha"), L1Ratio: optional(c, "l1_ratio"),
		LearningRate: schedules[c.Text("learning_rate")], Eta0: c.Float("eta0"), PowerT: optional(c, "power_t"),
		Tol: optional(c, "tol"), Patience: c.Int("n_iter_no_change"), MaxIter: c.Int("max_iter"), AllEpochs: !c.Has("tol"),
		NoIntercept: !c.Bool("fit_intercept"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
	}, c.Floats("y"))
	if wantCoef(c, model.Coef, model.Intercept) {
		c.Want("iterations", model.Iterations)
	}
}

func sgdClassifier(c *oracle.Case) {
	wantSGD(c, linear.SGDClassifier{
		Loss: losses[c.Text("loss")], Balanced: c.Bool("balanced"), ClassWeight: classWeight(c),
		Penalty: penalties[c.Text("penalty")], Alpha: optional(c, "alpha"), L1Ratio: optional(c, "l1_ratio"),
		LearningRate: schedules[c.Text("learning_rate")], Eta0: c.Float("eta0"),
		Tol: optional(c, "tol"), Patience: c.Int("n_iter_no_change"), MaxIter: c.Int("max_iter"), AllEpochs: !c.Has("tol"),
		NoIntercept: !c.Bool("fit_intercept"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
	})
}

func perceptron(c *oracle.Case) {
	wantSGD(c, linear.Perceptron{
		Eta0: c.Float("eta0"), Balanced: c.Bool("balanced"), ClassWeight: classWeight(c),
		Penalty: penalties[c.Text("penalty")], Alpha: optional(c, "alpha"), L1Ratio: optional(c, "l1_ratio"),
		Tol: optional(c, "tol"), Patience: c.Int("n_iter_no_change"), MaxIter: c.Int("max_iter"), AllEpochs: !c.Has("tol"),
		NoIntercept: !c.Bool("fit_intercept"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
	})
}

func wantSGD(c *oracle.Case, estimator weightedFitter[int, *linear.SGDModel]) {
	model, x := fitWeighted(c, estimator, c.Ints("y")), c.Matrix("x")
	if !wantCoef(c, model.Coef.Data(), model.Intercept...) {
		return
	}
	c.Want("iterations", model.Iterations)
	if proba, err := model.PredictProba(x); err == nil {
		wantNear(c, "proba", proba)
	}
	wantLabels(c, &model.Boundary, x)
}

func partialRegressor(c *oracle.Case) {
	estimator := linear.SGDRegressor{Penalty: penalties[c.Text("penalty")], RandomState: c.RandomState()}
	model := carttest.FitBatches(c, c.Floats("y"), estimator.PartialFit)
	c.Want("coef", append(model.Coef, model.Intercept))
}

func partialClassifier(c *oracle.Case) {
	penalty, classes := penalties[c.Text("penalty")], c.Ints("classes")
	fit := linear.SGDClassifier{Loss: losses[c.Text("loss")], Penalty: penalty, RandomState: c.RandomState()}.PartialFit
	if c.Text("loss") == "perceptron" {
		fit = linear.Perceptron{Penalty: penalty, RandomState: c.RandomState()}.PartialFit
	}
	model := carttest.FitBatches(c, c.Ints("y"), carttest.WithClasses(classes, fit))
	c.Want("coef", slices.Concat(model.Coef.Data(), model.Intercept))
}

func TestPartialFitLeavesTheEarlierModelAlone(t *testing.T) {
	first := oracle.Must(linear.SGDClassifier{}.PartialFit(nil, features, sold, []int{0, 1}, nil))
	before := slices.Clone(first.Coef.Data())
	second := oracle.Must(linear.SGDClassifier{}.PartialFit(first, features, sold, nil, nil))
	if !slices.Equal(first.Coef.Data(), before) || slices.Equal(second.Coef.Data(), before) {
		t.Errorf("the first model went from %v to %v, and the second is %v", before, first.Coef.Data(), second.Coef.Data())
	}
}

// On the unscaled samples scikit-learn stops early too, without a warning and with absurd weights.
func TestADivergedFitHasNotConverged(t *testing.T) {
	wine := datasets.Wine()
	scaled := oracle.Must(oracle.Must(preprocess.StandardScaler{}.Fit(wine.X)).Transform(wine.X))
	for x, want := range map[*mlref.Matrix]bool{scaled: true, wine.X: false} {
		regressor := oracle.Must(linear.SGDRegressor{}.Fit(x, mlref.Floats(wine.Y)))
		if regressor.Converged != want || regressor.Iterations == 1000 {
			t.Errorf("Converged is %v after %d epochs, at %v", regressor.Converged, regressor.Iterations, regressor.Coef)
		}
		for _, loss := range []linear.Loss{linear.Hinge, linear.LogLoss} {
			if got := oracle.Must(linear.SGDClassifier{Loss: loss}.Fit(x, wine.Y)).Converged; got != want {
				t.Errorf("loss %d: Converged is %v", loss, got)
			}
		}
	}
}
