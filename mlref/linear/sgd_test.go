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

func sgdRegressor(c *oracle.Case) {
	model := fitWeighted(c, oracle.Estimator[linear.SGDRegressor](c), c.Floats("y"))
	if wantCoef(c, model.Coef, model.Intercept) {
		c.Want("iterations", model.Iterations)
	}
}

func sgdClassifier(c *oracle.Case) {
	estimator := oracle.Estimator[weightedFitter[int, *linear.SGDModel]](c)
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
	estimator := oracle.Estimator[linear.SGDRegressor](c)
	model := carttest.FitBatches(c, c.Floats("y"), estimator.PartialFit)
	c.Want("coef", append(model.Coef, model.Intercept))
}

func partialClassifier(c *oracle.Case) {
	type online interface {
		PartialFit(*linear.SGDModel, *mlref.Matrix, []int, []int, []float64) (*linear.SGDModel, error)
	}
	fit, classes := oracle.Estimator[online](c).PartialFit, c.Ints("classes")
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
