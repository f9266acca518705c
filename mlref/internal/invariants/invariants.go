// Package invariants is the one suite that every estimator passes: a refit is
// identical at any GOMAXPROCS, inputs are untouched, empty or mismatched input
// is an error, and NaN and a single class are accepted exactly where
// scikit-learn accepts them, as the package's testdata/accepts.json records.
package invariants

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const rows, columns, classes = 60, 4, 3

// Supervised checks a classifier, a regressor, or a transformer that needs
// targets. It changes GOMAXPROCS, so the test must not be parallel.
func Supervised[Y int | float64, M any](t *testing.T, estimator mlref.Fitter[*mlref.Matrix, Y, M]) {
	t.Run(typeName(estimator), func(t *testing.T) {
		accepts := readAccepts(t, typeName(estimator))
		common(t, estimator, accepts)

		x, y := sample[Y]()
		if _, err := estimator.Fit(x, y[1:]); err == nil {
			t.Error("fitted with a target too few")
		}
		model, err := estimator.Fit(x, make([]Y, rows))
		if (err == nil) != accepts.SingleClass {
			t.Errorf("a single class gave error %v, but scikit-learn accepting it is %v", err, accepts.SingleClass)
		} else if err == nil {
			outputs[Y](t, model, x)
		}
	})
}

// Unsupervised checks a transformer or a clusterer.
func Unsupervised[M any](t *testing.T, learner mlref.Learner[*mlref.Matrix, M]) {
	t.Run(typeName(learner), func(t *testing.T) {
		common(t, mlref.Unsupervised[int](learner), readAccepts(t, typeName(learner)))
	})
}

// Transformer checks a transformer of other samples than a matrix, such as a
// table or documents. Each call of sample must return a new, equal value.
func Transformer[X mlref.Rows[X], Z any, M mlref.Transformer[X, Z]](
	t *testing.T, learner mlref.Learner[X, M], sample func() X,
) {
	t.Run(typeName(learner), func(t *testing.T) {
		x := sample()
		var model M
		sameAtAnyParallelism(t, func() any {
			model = must[M](t)(learner.Fit(x))
			return must[Z](t)(model.Transform(x))
		})
		same(t, "the samples changed", sample(), x)
		if _, err := learner.Fit(x.Take(nil)); err == nil {
			t.Error("fitted on no samples")
		}
		if _, err := model.Transform(x.Take(nil)); err == nil {
			t.Error("transformed no samples")
		}
	})
}

func common[Y int | float64, M any](t *testing.T, estimator mlref.Fitter[*mlref.Matrix, Y, M], accepts acceptance) {
	x, y := sample[Y]()
	var model M
	sameAtAnyParallelism(t, func() any {
		model = must[M](t)(estimator.Fit(x, y))
		return []any{model, outputs[Y](t, model, x)}
	})
	originalX, originalY := sample[Y]()
	same(t, "the inputs changed", []any{originalX, originalY}, []any{x, y})

	for problem, bad := range map[string]*mlref.Matrix{
		"no samples":  x.Take(nil),
		"no features": mlref.NewMatrix(rows, 0, nil),
	} {
		if _, err := estimator.Fit(bad, y[:bad.Len()]); err == nil {
			t.Errorf("fitted on %s", problem)
		}
	}
	for method, call := range methods[Y](model) {
		if _, err := call(x.Take(nil)); err == nil {
			t.Errorf("%s took no samples", method)
		}
		if _, err := call(mlref.Beside(x, x)); err == nil {
			t.Errorf("%s took twice the fitted features", method)
		}
	}

	// Sparse input may be refused, but must never be misread.
	if sparse, err := estimator.Fit(x.Compressed(), y); err == nil {
		outputs[Y](t, sparse, x.Compressed())
	}

	x.Row(7)[1] = math.NaN()
	if _, err := estimator.Fit(x, y); (err == nil) != accepts.NaN {
		t.Errorf("NaN gave error %v, but scikit-learn accepting it is %v", err, accepts.NaN)
	}
	for method, call := range methods[Y](model) {
		if _, err := call(x); err == nil && !accepts.NaN {
			t.Errorf("%s took NaN", method)
		}
	}
}

type method func(*mlref.Matrix) (any, error)

// methods finds what a model can do with samples.
func methods[Y any](model any) map[string]method {
	found := map[string]method{}
	if m, ok := model.(mlref.Model[*mlref.Matrix, Y]); ok {
		found["Predict"] = func(x *mlref.Matrix) (any, error) { return m.Predict(x) }
		found["PredictProba"] = func(x *mlref.Matrix) (any, error) { return mlref.Probabilities(m, x) }
		found["DecisionFunction"] = func(x *mlref.Matrix) (any, error) { return mlref.Decisions(m, x) }
	}
	if m, ok := model.(mlref.Transformer[*mlref.Matrix, *mlref.Matrix]); ok {
		found["Transform"] = func(x *mlref.Matrix) (any, error) { return m.Transform(x) }
	}
	return found
}

func outputs[Y any](t *testing.T, model any, x *mlref.Matrix) map[string]any {
	results := map[string]any{}
	for name, call := range methods[Y](model) {
		result, err := call(x)
		if err != nil && !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: %v", name, err)
		}
		results[name] = result
	}
	return results
}

// sample returns positive features, which every estimator takes, and targets
// that depend on the first.
func sample[Y int | float64]() (*mlref.Matrix, []Y) {
	random := rand.New(rand.NewPCG(1, 2))
	x, y := mlref.NewMatrix(rows, columns, nil), make([]Y, rows)
	for i := range y {
		for j := range columns {
			x.Row(i)[j] = random.Float64()
		}
		y[i] = Y(i % classes)
		x.Row(i)[0] += float64(y[i]) / 2
	}
	return x, y
}

func sameAtAnyParallelism(t *testing.T, fit func() any) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := fit()
	runtime.GOMAXPROCS(5)
	same(t, "a refit differs", first, fit())
}

func same(t *testing.T, problem string, want, got any) {
	t.Helper()
	everyField := cmp.Exporter(func(reflect.Type) bool { return true })
	functions := cmp.FilterPath(func(p cmp.Path) bool { return p.Last().Type().Kind() == reflect.Func }, cmp.Ignore())
	if diff := cmp.Diff(want, got, everyField, functions, cmpopts.EquateNaNs()); diff != "" {
		t.Errorf("%s:\n%s", problem, diff)
	}
}

type acceptance struct {
	NaN         bool `json:"nan"`
	SingleClass bool `json:"single_class"`
}

func readAccepts(t *testing.T, name string) acceptance {
	var byName map[string]acceptance
	if err := json.Unmarshal(must[[]byte](t)(os.ReadFile("testdata/accepts.json")), &byName); err != nil {
		t.Fatal(err)
	}
	accepts, ok := byName[name]
	if !ok {
		t.Fatalf("%s has no counterpart under tools/oracle/subjects", name)
	}
	return accepts
}

func typeName(estimator any) string {
	name, _, _ := strings.Cut(reflect.TypeOf(estimator).Name(), "[")
	return name
}

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}
