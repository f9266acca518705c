package pitfalls

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// A measure is a numeric column: normal, on its own scale, and shifted by the class.
type measure struct {
	name         string
	centre, unit float64
	shifts       [3]float64 // in units
}

var measures = []measure{
	{"age", 40, 10, [3]float64{0, 1, 0.5}},
	{"income", 3000, 800, [3]float64{0, 0.3, 1.3}},
	{"visits", 12, 3, [3]float64{0, -0.6, 0.4}},
	{"rating", 3, 0.5, [3]float64{0, 0, 0}},
}

var (
	numbers    = mlref.Map(measures, func(m measure) string { return m.name })
	categories = []string{"plan", "region"}

	// Plans have an order, which is not the alphabet's. Regions have none.
	plans   = []string{"free", "basic", "plus", "business"}
	regions = []string{"east", "north", "south", "west"}
)

// drawCustomers makes a table with so many rows of each class, in random order.
// The text gives no data, so this one table shape serves all six experiments. Its constants are our own: a tenth of
// the incomes is missing, the plan rises with the class, and four customers in ten live in their class's home region.
func drawCustomers(rng *random.Generator, counts ...int) *frame.Frame {
	var classes []int
	for class, count := range counts {
		classes = append(classes, slices.Repeat([]int{class}, count)...)
	}
	n := len(classes)
	classes = mlref.Take(classes, rng.Permutation(n))

	table := frame.New(mlref.Map(measures, func(m measure) frame.Column {
		return frame.Floats(m.name, mlref.Zip(classes, rng.Normal(0, 1, n), func(class int, luck float64) float64 {
			return m.centre + float64(m.unit*(m.shifts[class]+luck))
		}))
	})...)
	income := mlref.Zip(table.Floats("income"), rng.Random(n), func(income, draw float64) float64 {
		if draw < 0.1 {
			return math.NaN()
		}
		return income
	})
	plan := mlref.Zip(classes, rng.Normal(0, 1, n), func(class int, luck float64) string {
		return plans[int(min(max(float64(class+1)+luck, 0), 3))]
	})
	anywhere := rng.Integers(0, len(regions), n)
	region := mlref.Zip(mlref.Range(n), rng.Random(n), func(i int, draw float64) string {
		if home := [3]int{1, 3, 0}[classes[i]]; draw < 0.4 {
			return regions[home]
		}
		return regions[anywhere[i]]
	})
	return table.With(frame.Floats("income", income), frame.Texts("plan", plan), frame.Texts("region", region),
		frame.Ints("segment", classes))
}
