package fraud

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var (
	raw        = []string{"price", "year", "memory_gb", "account_age"}
	engineered = with(raw, "deviation", "price_known")
	categories = []string{"model", "condition"}
)

func with(columns []string, more ...string) []string { return slices.Concat(columns, more) }

// priceFeatures learns what a phone of each model and year usually costs.
type priceFeatures struct {
	groupSize frame.Statistic
	// magnitude drops the sign of a logarithm, so that a third of the typical price is as odd as three times it.
	magnitude func(float64) float64
}

type typicalPrices struct {
	price, groupSize *frame.Lookup
	magnitude        func(float64) float64
}

func (f priceFeatures) Fit(table *frame.Frame) (typicalPrices, error) {
	groups := table.GroupBy("model", "year")
	return typicalPrices{
		price:     groups.Lookup(frame.Median("price"), stats.NaNMedian(table.Floats("price"))),
		groupSize: groups.Lookup(f.groupSize, 0),
		magnitude: f.magnitude,
	}, nil
}

func (t typicalPrices) Transform(table *frame.Frame) (*frame.Frame, error) {
	typical := t.price.For(table)
	return table.With(
		frame.Floats("typical_price", typical),
		frame.Floats("deviation", mlref.Zip(table.Floats("price"), typical, func(price, typical float64) float64 {
			return t.magnitude(math.Log(price / typical))
		})),
		frame.Ints("price_known", mlref.Indicator(mlref.Not(table.Missing("price")))),
		frame.Floats("group_size", t.groupSize.For(table)),
	), nil
}
