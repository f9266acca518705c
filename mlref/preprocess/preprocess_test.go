package preprocess_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func failure[T any](_ T, err error) error { return err }

func TestBadInputNamesTheCause(t *testing.T) {
	x, y, table := mlref.FromRows([]float64{1, -2}, []float64{3, 4}), []int{0, 1}, phones()
	encoder := oracle.Must(preprocess.OneHot{}.Fit(table.Head(2)))
	labels := oracle.Must(preprocess.LabelEncoder[string]{}.Fit([]string{"cat"}))
	order := func(column string, labels ...string) error {
		return failure(preprocess.Ordinal{Categories: map[string][]string{column: labels}}.Fit(table))
	}
	withGap := frame.New(frame.Floats("memory", []float64{64, math.NaN()}))
	for cause, err := range map[string]error{
		"Imputer: FillValue needs the Constant strategy": failure(preprocess.Imputer{FillValue: 1}.Fit(x)),
		"StandardScaler: row 0, column 0 is +Inf": failure(
			preprocess.StandardScaler{}.Fit(mlref.FromRows([]float64{math.Inf(1)}))),
		"MinMaxScaler: the Range [1 0] does not rise": failure(
			preprocess.MinMaxScaler{Range: [2]float64{1, 0}}.Fit(x)),
		"RobustScaler: QuantileRange [5 101]": failure(
			preprocess.RobustScaler{QuantileRange: [2]float64{5, 101}}.Fit(x)),
		"PolynomialFeatures: negative Degree -1": failure(
			preprocess.PolynomialFeatures{Degree: new(-1)}.Fit(x)),
		"Degree 0 with NoBias": failure(
			preprocess.PolynomialFeatures{Degree: new(0), NoBias: true}.Fit(x)),
		"makes more than 1000000": failure(
			preprocess.PolynomialFeatures{Degree: new(math.MaxInt)}.Fit(x)),
		"SelectKBest: negative K -1": failure(
			preprocess.SelectKBest[int]{K: new(-1)}.Fit(x, y)),
		"SelectPercentile: the Percentile is 101": failure(
			preprocess.SelectPercentile[int]{Percentile: new(101.0)}.Fit(x, y)),
		"Chi2: a feature is negative":                            failure(preprocess.Chi2(x, y)),
		"OneHot: unknown Drop 3":                                 failure(preprocess.OneHot{Drop: 3}.Fit(table)),
		`OneHot: column "condition", row 2: unknown category ""`: failure(encoder.Transform(table)),
		`OneHot: no column "memory"`:                             failure(encoder.Transform(table.Drop("memory"))),
		`Ordinal: no column "state"`:                             order("state", "new"),
		`column "memory" needs distinct categories`:              order("memory", "64", "64.0"),
		`row 3: unknown category "256"`:                          order("memory", "64", "128"),
		`UnknownValue 1 is among the codes`: failure(
			preprocess.Ordinal{UnknownValue: new(1.0)}.Fit(table)),
		`LabelEncoder: row 1: unknown label "dog"`: failure(labels.Transform([]string{"cat", "dog"})),
		"code 1, but there are 1 classes":          failure(labels.InverseTransform([]int{1})),
		`column "memory" holds float, but its fill is text`: failure(
			oracle.Must(preprocess.CategoryImputer{FillValue: "none"}.Fit(withGap)).Transform(withGap)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one saying %q", err, cause)
		}
	}
}

func TestAGapDoesNotMakeWholeNumbersUnknown(t *testing.T) {
	encoder := oracle.Must(preprocess.OneHot{IgnoreUnknown: true}.Fit(phones().Select("memory")))
	got := oracle.Must(encoder.Transform(frame.New(frame.Floats("memory", []float64{128, math.NaN()})))).Data()
	if want := []float64{0, 1, 0, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCategoryImputerHandlesEmptyColumns(t *testing.T) {
	table := phones()
	imputer := oracle.Must(preprocess.CategoryImputer{}.Fit(table.With(frame.Texts("colour", make([]string, 4)))))
	filled := oracle.Must(imputer.Transform(table.Head(1).With(frame.Floats("condition", []float64{math.NaN()}))))
	if filled.Has("colour") || filled.Texts("condition")[0] != "used" {
		t.Errorf("got columns %q, with condition %q", filled.Names(), filled.Texts("condition"))
	}
}

func TestManyCategoriesAreStoredSparsely(t *testing.T) {
	const rows = 2000
	_, features, err := compose.FitTransform(preprocess.OneHot{Drop: preprocess.DropFirst},
		frame.New(frame.Ints("id", mlref.Range(rows))))
	if err != nil || features.Sparse() == nil || len(features.Sparse().Values) != rows-1 {
		t.Fatalf("want %d stored values; error %v", rows-1, err)
	}
	for i := 1; i < rows; i++ {
		if features.At(i, i-1) != 1 {
			t.Fatalf("row %d lacks its feature", i)
		}
	}
}

func TestLogarithmsKeepTheirSpecialValues(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(-1), -2, -1, -0.5, 0, 1e-300, 1, 7, 1e300, math.Inf(1)}
	for _, f := range []func(float64) float64{math.Log, math.Log1p} {
		_, got, _ := compose.FitTransform(preprocess.FunctionTransformer{Func: f}, mlref.FromRows(values))
		if diff := cmp.Diff(mlref.Map(values, f), got.Data(), cmpopts.EquateApprox(1e-15, 0),
			cmpopts.EquateNaNs()); diff != "" {
			t.Error(diff)
		}
	}
}
