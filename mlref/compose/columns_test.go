package compose_test

import (
	"math"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/random"
)

func prepare(numeric, categorical []string) compose.Columns {
	return compose.Columns{
		compose.Numbers(numeric, compose.Chain(preprocess.Imputer{Strategy: preprocess.Median},
			preprocess.StandardScaler{})),
		compose.Categories(categorical, compose.Chain(preprocess.CategoryImputer{},
			preprocess.OneHot{IgnoreUnknown: true})),
	}
}

func listings(rows int) *frame.Frame {
	rng := random.New(1)
	withGaps := func() []float64 {
		return mlref.Zip(rng.Lognormal(8, 1, rows), rng.Random(rows), func(v, luck float64) float64 {
			if luck < 0.08 {
				return math.NaN()
			}
			return v
		})
	}
	return frame.New(
		frame.Floats("price", withGaps()), frame.Floats("deviation", withGaps()),
		frame.Ints("year", rng.Integers(2017, 2025, rows)), frame.Ints("memory", rng.Integers(1, 5, rows)),
		frame.Ints("age", rng.Integers(3, 2000, rows)), frame.Ints("priced", rng.Integers(0, 2, rows)),
		frame.Texts("model", random.Choice(rng, strings.Fields("a b c d e f"), rows, nil)),
		frame.Texts("condition", random.Choice(rng, []string{"new", "good", "fair", "poor", ""}, rows, nil)),
	)
}

var listingFeatures = prepare([]string{"price", "deviation", "year", "memory", "age", "priced"},
	[]string{"model", "condition"})

func TestColumnsInvariants(t *testing.T) {
	invariants.Transformer(t, listingFeatures, func() *frame.Frame { return listings(50) })
}

func TestColumnsNameTheCauseOfAnError(t *testing.T) {
	for cause, columns := range map[string]compose.Columns{
		"Columns: no columns are named":     prepare(nil, nil),
		`no column "colour" among ["price"`: prepare(nil, []string{"colour"}),
		`names "year" twice`:                prepare([]string{"year", "year"}, nil),
		`column "model" holds text`:         {compose.Passthrough("year", "model")},
		`Columns: on ["price"]: preprocess.PolynomialFeatures`: {compose.Numbers([]string{"price"},
			preprocess.PolynomialFeatures{})},
	} {
		if _, err := columns.Fit(listings(50)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one saying %q", err, cause)
		}
	}
}

// BenchmarkFold is what one fold of a small table pays before its model.
func BenchmarkFold(b *testing.B) {
	table, rows := listings(900), mlref.Range(900)
	for b.Loop() {
		model, _, err := listingFeatures.FitTransform(table.Take(rows[:720]))
		if err == nil {
			_, err = model.Transform(table.Take(rows[720:]))
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
