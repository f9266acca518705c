package linear_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/random"
)

func errorOf[M any](_ M, err error) error { return err }

func TestRefusals(t *testing.T) {
	huge := mlref.NewMatrix(8, 2, mlref.Map(features.Data(), func(v float64) float64 { return v * 1e200 }))
	liblinear, three := linear.Logistic{Solver: linear.Liblinear}, []int{0, 1, 2, 0, 1, 2, 0, 1}
	for want, err := range map[string]error{
		"linear.Logistic: C is -1":                      errorOf(linear.Logistic{C: -1}.Fit(features, sold)),
		"linear.Logistic: Tol is NaN":                   errorOf(linear.Logistic{Tol: new(math.NaN())}.Fit(features, sold)),
		"linear.Logistic: ClassWeight names [2]":        errorOf(linear.Logistic{ClassWeight: map[int]float64{2: 3}}.Fit(features, sold)),
		"linear.Logistic: all weights are zero":         errorOf(linear.Logistic{ClassWeight: map[int]float64{0: 0, 1: 0}}.Fit(features, sold)),
		"linear.Logistic: the solver could not":         errorOf(linear.Logistic{}.Fit(huge, sold)),
		"linear.Logistic: L1Ratio is 1":                 errorOf(linear.Logistic{L1Ratio: 1}.Fit(features, sold)),
		"linear.Logistic: there are 3 classes":          errorOf(liblinear.Fit(features, three)),
		"linear.Logistic: the features are too large":   errorOf(liblinear.Fit(huge, sold)),
		"linear.SVC: Penalty is L1":                     errorOf(linear.SVC{Loss: linear.Hinge, Penalty: linear.L1}.Fit(features, sold)),
		"linear.SVC: the solver needs a penalty":        errorOf(linear.SVC{C: math.Inf(1)}.Fit(features, sold)),
		"linear.Perceptron: the first partial fit":      errorOf(linear.Perceptron{}.PartialFit(nil, features, sold, nil, nil)),
		"linear.Perceptron: target 2 is 2":              errorOf(linear.Perceptron{}.PartialFit(nil, features, three, sold, nil)),
		"linear.Regression: 8 samples but 1 weights":    errorOf(linear.Regression{}.FitWeighted(features, prices, []float64{1})),
		"linear.Ridge: Alpha is -1":                     errorOf(linear.Ridge{Alpha: new(-1.0)}.Fit(features, prices)),
		"linear.RidgeCV: one of Alphas is 0":            errorOf(linear.RidgeCV{Alphas: []float64{0}}.Fit(features, prices)),
		"linear.RidgeCV: the eigendecomposition failed": errorOf(linear.RidgeCV{}.Fit(huge, prices)),
		"linear.Lasso: weight 1 is -2":                  errorOf(linear.Lasso{}.FitWeighted(features, prices, []float64{1, -2, 1, 1, 1, 1, 1, 1})),
		"linear.Lasso: the coefficients overflowed":     errorOf(linear.Lasso{}.Fit(huge, prices)),
		"linear.ElasticNet: L1Ratio is 2":               errorOf(linear.ElasticNet{L1Ratio: new(2.0)}.Fit(features, prices)),
		"linear.ElasticNetCV: one of L1Ratios is 0":     errorOf(linear.ElasticNetCV{L1Ratios: []float64{0}}.Fit(features, prices)),
		"linear.LassoCV: NumAlphas or Eps is set":       errorOf(linear.LassoCV{Alphas: []float64{1}, Eps: 0.1}.Fit(features, prices)),
		"linear.SGDRegressor: that Loss":                errorOf(linear.SGDRegressor{Loss: linear.Hinge}.Fit(features, prices)),
		"linear.SGDRegressor: in epoch 1":               errorOf(linear.SGDRegressor{Eta0: 1e200, Penalty: linear.NoPenalty}.Fit(huge, prices)),
		"linear.SGDClassifier: Alpha is 0":              errorOf(linear.SGDClassifier{Alpha: new(0.0)}.Fit(features, sold)),
		"linear.Perceptron: Penalty is 9":               errorOf(linear.Perceptron{Penalty: 9}.Fit(features, sold)),
		"linear.Discriminant: Components is 2":          errorOf(linear.Discriminant{Components: 2}.Fit(features, sold)),
		"linear.Discriminant: Priors is [1]":            errorOf(linear.Discriminant{Priors: []float64{1}}.Fit(features, sold)),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLogisticReachesTheOptimum(t *testing.T) {
	// From scikit-learn's newton-cholesky solver with tol=1e-14.
	want := []float64{1.1234833677446396, 0.7749059719110505, -1.072780023497139}
	for _, tol := range []float64{1e-10, 1e-300, 0} {
		model := oracle.Must(linear.Logistic{Tol: &tol, MaxIter: 1000}.Fit(features, sold))
		if got := slices.Concat(model.Coef.Data(), model.Intercept); !model.Converged || !floats.EqualApprox(got, want, 1e-7) {
			t.Errorf("Tol %v: got %v, converged %v, want %v", tol, got, model.Converged, want)
		}
	}
}

func TestLogisticStepsDoNotAllocate(t *testing.T) {
	allocations := func(steps int) float64 {
		return testing.AllocsPerRun(1, func() {
			if oracle.Must(linear.Logistic{C: 100, Tol: new(0.0), MaxIter: steps}.Fit(features, sold)).Converged {
				t.Errorf("converged within %d steps", steps)
			}
		})
	}
	if few, many := allocations(2), allocations(10); many > few {
		t.Errorf("%v allocations in 2 steps, but %v in 10", few, many)
	}
}

// The fixtures are too small to be cut into parts. Repeating every sample k
// times must equal weighing it by k, which is not cut.
func TestLargeFitsEqualWeightedSmallOnes(t *testing.T) {
	const rows, cols, times = 150, 12, 200
	rng := random.New(1)
	x, y := mlref.NewMatrix(rows, cols, rng.Normal(0, 1, rows*cols)), rng.Integers(0, 3, rows)
	for i := range rows {
		x.Row(i)[1] *= 1e-3 // too ill-conditioned for the normal equations
	}
	again, weights := slices.Repeat(mlref.Range(rows), times), slices.Repeat([]float64{times}, rows)
	largeX, largeY := x.Take(again), mlref.Take(y, again)
	logistic := linear.Logistic{MaxIter: 8}
	for name, pair := range map[string][2][]float64{
		"Regression": {
			oracle.Must(linear.Regression{}.Fit(largeX, mlref.Floats(largeY))).Coef,
			oracle.Must(linear.Regression{}.FitWeighted(x, mlref.Floats(y), weights)).Coef,
		},
		"Logistic": {
			oracle.Must(logistic.Fit(largeX, largeY)).Coef.Data(),
			oracle.Must(logistic.FitWeighted(x, y, weights)).Coef.Data(),
		},
	} {
		if !floats.EqualApprox(pair[0], pair[1], 1e-9) {
			t.Errorf("%s: repeated %v, weighted %v", name, pair[0], pair[1])
		}
	}
}
