package scoring

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
)

// A feature is a numeric column of the text's table. The generator draws it
// evenly from whole numbers in a range, divides, and gives it a made-up effect
// with the sign that the text reports.
type feature struct {
	name      string
	low, high int
	divisor   float64
	effect    float64
}

var features = []feature{
	{"account", -1, 2, 1, 0.6}, {"duration", 4, 72, 100, -2.5}, {"credit_history", 0, 4, 1, 0.4},
	{"amount", 100, 9200, 10000, -0.8}, {"savings", 0, 4, 1, 0.1}, {"employment", 0, 4, 1, 0.35},
	{"guarantors", 0, 1, 1, -0.5}, {"residence", 1, 4, 1, 0}, {"age", 19, 75, 100, 0.8},
	{"credits_number", 1, 4, 1, -0.45}, {"job", 0, 3, 1, 0.1}, {"maintenance_people", 1, 2, 1, 0},
	{"telephone", 0, 1, 1, 0.2}, {"foreign", 0, 1, 1, -0.9}, {"real_estate", 0, 1, 1, 0.9},
	{"life_insurance", 0, 1, 1, 0.2}, {"car", 0, 1, 1, 0.8}, {"housing_rent", 0, 1, 1, -0.9}, {"sex", 0, 1, 1, 0},
}

var featureNames = mlref.Map(features, func(f feature) string { return f.name })

// A purpose is a category of the text's table, with a made-up share and effect.
type purpose struct {
	name          string
	share, effect float64
}

var purposes = []purpose{
	{"business", 0.10, 0}, {"car_new", 0.24, -2}, {"car_used", 0.10, 3}, {"domestic_appliances", 0.03, 0},
	{"education", 0.05, -2}, {"furniture", 0.18, 0}, {"others", 0.03, 1}, {"repairs", 0.03, -1},
	{"retraining", 0.02, 1.5}, {"television", 0.22, 1.5},
}

// generate makes as many applications as the text has, and grants the better half. It plants the effects that the text
// reports, so it is no evidence for them.
func generate(seed uint64) *frame.Frame {
	const n = 600
	rng := random.New(seed)
	chosen := random.Choice(rng, purposes, n, mlref.Map(purposes, func(p purpose) float64 { return p.share }))
	merit := mlref.Zip(chosen, rng.Normal(0, 1.8, n), func(p purpose, luck float64) float64 { return p.effect + luck })
	columns := mlref.Map(features, func(f feature) frame.Column {
		wholes := rng.Integers(f.low, f.high+1, n)
		values := mlref.Map(wholes, func(whole int) float64 { return float64(whole) / f.divisor })
		merit = mlref.Zip(merit, values, func(merit, value float64) float64 { return merit + f.effect*value })
		return frame.Floats(f.name, values)
	})
	middle := stats.Median(merit)
	return frame.New(columns...).With(
		frame.Texts("purpose", mlref.Map(chosen, func(p purpose) string { return p.name })),
		frame.Ints("target", mlref.Indicator(mlref.Map(merit, func(m float64) bool { return m > middle }))),
	)
}

// Fewer rows leave the folds of the tuning nearly empty.
const fewestApplications = 20

// read takes the text's 21 columns from a file, in any order and among others.
func read(path, encoding string) (*frame.Frame, error) {
	required := append(
		mlref.Map(featureNames, func(name string) tablefile.Column {
			return tablefile.Column{Name: name, Kind: frame.Float}
		}),
		tablefile.Column{Name: "purpose", Kind: frame.Text}, tablefile.Column{Name: "target", Kind: frame.Int},
	)
	names := mlref.Map(required, func(c tablefile.Column) string { return c.Name })
	file, err := tablefile.Open(path, tablefile.Options{Encoding: encoding, Headers: names})
	if err != nil {
		return nil, err
	}
	table, err := file.Frame(required...)
	if err != nil {
		return nil, err
	}
	target := table.Ints("target")
	if i := slices.IndexFunc(target, func(label int) bool { return label != 0 && label != 1 }); i >= 0 {
		return nil, file.Errorf(file.Body()[i], file.Find("target"), "%d is neither 1, for granted, nor 0", target[i])
	}
	if table.Len() < fewestApplications {
		return nil, fmt.Errorf("%s has %d applications, and the lesson needs at least %d",
			path, table.Len(), fewestApplications)
	}
	return table, nil
}
