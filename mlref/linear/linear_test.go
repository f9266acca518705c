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

func TestRefusals(t *testing.T) {
	huge := mlref.NewMatrix(8, 2, mlref.Map(features.Data(), func(v float64) float64 { return v * 1e200 }))
	liblinear, three := linear.Logistic{Solver: linear.Liblinear}, []int{0, 1, 2, 0, 1, 2, 0, 1}
	x := features
	refused := func(want string) func(any, error) {
		return func(_ any, err error) {
			if err == nil || !strings.HasPrefix(err.Error(), "linear."+want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	refused("Logistic: C is -1")(linear.Logistic{C: -1}.Fit(x, sold))
	refused("Logistic: Tol is NaN")(linear.Logistic{Tol: new(math.NaN())}.Fit(x, sold))
	refused("Logistic: ClassWeight names [2]")(linear.Logistic{ClassWeight: map[int]float64{2: 3}}.Fit(x, sold))
	refused("Logistic: all weights are zero")(linear.Logistic{ClassWeight: map[int]float64{0: 0, 1: 0}}.Fit(x, sold))
	refused("Logistic: the solver could not")(linear.Logistic{}.Fit(huge, sold))
	refused("Logistic: L1Ratio is 1")(linear.Logistic{L1Ratio: 1}.Fit(x, sold))
	refused("Logistic: there are 3 classes")(liblinear.Fit(x, three))
	refused("Logistic: the features are too large")(liblinear.Fit(huge, sold))
	refused("SVC: Penalty is L1")(linear.SVC{Loss: linear.Hinge, Penalty: linear.L1}.Fit(x, sold))
	refused("SVC: the solver needs a penalty")(linear.SVC{C: math.Inf(1)}.Fit(x, sold))
	refused("Perceptron: the first partial fit")(linear.Perceptron{}.PartialFit(nil, x, sold, nil, nil))
	refused("Perceptron: target 2 is 2")(linear.Perceptron{}.PartialFit(nil, x, three, sold, nil))
	refused("Regression: 8 samples but 1 weights")(linear.Regression{}.FitWeighted(x, prices, []float64{1}))
	refused("Ridge: Alpha is -1")(linear.Ridge{Alpha: new(-1.0)}.Fit(x, prices))
	refused("RidgeCV: one of Alphas is 0")(linear.RidgeCV{Alphas: []float64{0}}.Fit(x, prices))
	refused("RidgeCV: the eigendecomposition failed")(linear.RidgeCV{}.Fit(huge, prices))
	refused("Lasso: weight 1 is -2")(linear.Lasso{}.FitWeighted(x, prices, []float64{1, -2, 1, 1, 1, 1, 1, 1}))
	refused("Lasso: the coefficients overflowed")(linear.Lasso{}.Fit(huge, prices))
	refused("ElasticNet: L1Ratio is 2")(linear.ElasticNet{L1Ratio: new(2.0)}.Fit(x, prices))
	refused("ElasticNetCV: one of L1Ratios is 0")(linear.ElasticNetCV{L1Ratios: []float64{0}}.Fit(x, prices))
	refused("LassoCV: NumAlphas or Eps is set")(linear.LassoCV{Alphas: []float64{1}, Eps: 0.1}.Fit(x, prices))
	refused("SGDRegressor: that Loss")(linear.SGDRegressor{Loss: linear.Hinge}.Fit(x, prices))
	refused("SGDRegressor: in epoch 1")(linear.SGDRegressor{Eta0: 1e200, Penalty: linear.NoPenalty}.Fit(huge, prices))
	refused("SGDClassifier: Alpha is 0")(linear.SGDClassifier{Alpha: new(0.0)}.Fit(x, sold))
	refused("Perceptron: Penalty is 9")(linear.Perceptron{Penalty: 9}.Fit(x, sold))
	refused("Discriminant: Components is 2")(linear.Discriminant{Components: 2}.Fit(x, sold))
	refused("Discriminant: Priors is [1]")(linear.Discriminant{Priors: []float64{1}}.Fit(x, sold))
	refused("Ridge: Solver is 2")(linear.Ridge{Solver: linear.Liblinear}.Fit(x, prices))
	refused("Ridge: only the default Solver")(linear.Ridge{Solver: linear.SAG}.Fit(x.Compressed(), prices))
}

func TestLogisticReachesTheOptimum(t *testing.T) {
	// From scikit-learn's newton-cholesky solver with tol=1e-14.
	want := []float64{1.1234833677446396, 0.7749059719110505, -1.072780023497139}
	for _, tol := range []float64{1e-10, 1e-300, 0} {
		model := oracle.Must(linear.Logistic{Tol: &tol, MaxIter: 1000}.Fit(features, sold))
		got := slices.Concat(model.Coef.Data(), model.Intercept)
		if !model.Converged || !floats.EqualApprox(got, want, 1e-7) {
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

// On so many samples, rounding decides whether the line search takes a tiny move.
// The coefficient is that of scikit-learn 1.9.0.
func TestL1SVCKeepsToThePathOnManySamples(t *testing.T) {
	const n, want = 20_000, 0.6571527977351517
	rng := random.NewLegacy(0)
	x := mlref.NewMatrix(n, 3, rng.Randn(3*n))
	y := mlref.Indicator(mlref.Zip(x.Col(0), rng.Randn(n), func(v, noise float64) bool { return v+noise > 0 }))
	got := oracle.Must(linear.SVC{Penalty: linear.L1, Tol: 1e-7}.Fit(x, y)).Coef.At(0, 0)
	if !(math.Abs(got-want) < 1e-13) {
		t.Errorf("the first coefficient is %v, want %v", got, want)
	}
}
