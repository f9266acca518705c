package compose_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

func TestAChainLeavesTheCallersSamplesAlone(t *testing.T) {
	sample := func() *mlref.Matrix { return listings(50).Matrix("price", "year") }
	fillAndScale := compose.Chain(preprocess.Imputer{}, preprocess.StandardScaler{})
	invariants.Transformer(t, fillAndScale, sample)
	// This first step hands its input straight on.
	invariants.Transformer(t, compose.Chain(preprocess.FunctionTransformer{}, fillAndScale), sample)

	x := listings(50).Matrix("year")
	if _, _, err := compose.FitTransform(compose.Chain(preprocess.FunctionTransformer{}, fillAndScale),
		x); err != nil || x.At(0, 0) < 2017 {
		t.Errorf("FitTransform left a year of %v, with error %v", x.At(0, 0), err)
	}
	years := oracle.Must(compose.Columns{compose.Numbers([]string{"year"}, fillAndScale)}.Fit(listings(50)))
	table := frame.New(frame.Floats("year", []float64{2020}))
	if oracle.Must(years.Transform(table)); table.Floats("year")[0] != 2020 {
		t.Errorf("the table now holds %v", table.Floats("year"))
	}
}

func TestAFrozenStepKeepsWhatItLearned(t *testing.T) {
	scaler := oracle.Must(preprocess.StandardScaler{}.Fit(mlref.FromColumns([]float64{0, 2})))
	_, scaled, err := compose.FitTransform(compose.Frozen(scaler), mlref.FromColumns([]float64{5, 7}))
	if err != nil || !slices.Equal(scaled.Data(), []float64{4, 6}) {
		t.Errorf("got %v, %v", scaled, err)
	}
}

func TestAFunctionHidesFeatureNames(t *testing.T) {
	doubled := compose.Func(func(x *mlref.Matrix) *mlref.Matrix { return mlref.Beside(x, x) })
	model := oracle.Must(compose.Columns{compose.Numbers([]string{"year"}, doubled)}.Fit(listings(5)))
	if names, err := compose.FeatureNames(model); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %q, %v", names, err)
	}
}
