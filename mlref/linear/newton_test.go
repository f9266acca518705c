package linear_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
)

func TestNewtonReachesTheOptimumFromAnyStart(t *testing.T) {
	// From scikit-learn's newton-cholesky solver with tol=1e-14.
	want := []float64{1.1234833677446396, 0.7749059719110505, -1.072780023497139}
	opposite := mlref.Map(sold, func(class int) int { return 1 - class })
	for name, start := range map[string]*linear.LogisticModel{
		"zero":           nil,
		"a near model":   oracle.Must(linear.Logistic{C: 2}.Fit(features, sold)),
		"a far model":    oracle.Must(linear.Logistic{C: 100}.Fit(features, opposite)),
		"fewer features": oracle.Must(linear.Logistic{}.Fit(mlref.FromColumns(features.Col(0)), sold)),
	} {
		model := oracle.Must(linear.NewtonLogistic{Start: start}.Fit(features, sold))
		if got := slices.Concat(model.Coef.Data(), model.Intercept); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("from %s: got %v, want %v", name, got, want)
		}
	}
	if _, err := (linear.NewtonLogistic{}).Fit(features, []int{0, 1, 2, 0, 1, 2, 0, 1}); err == nil {
		t.Error("three classes were accepted")
	}
}
