// Package classtest has a small exercise for the tests of assign and grade.
package classtest

import (
	"math"
	"math/rand/v2"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

var (
	variance   = &lessons.Detour{Name: "variance", Feedback: "That is the variance. Take its square root."}
	population = &lessons.Detour{Name: "wrong-ddof", Feedback: "Divide by n − 1."}
	trimmed    = &lessons.Detour{Name: "trimmed", Feedback: "The first parcel was only a trial."}
	median     = &lessons.Detour{Name: "median", Feedback: "The sheet asks for the mean."}
)

// Parcels returns a lesson whose exercise is to sum up the weights of 20 parcels.
func Parcels() *lessons.Lesson {
	weights := &lessons.Exercise{
		Name:  "weights",
		Title: "Weighing parcels",
		Task:  "Sum up the column `weight` of `data.csv`.",
		Questions: []lessons.Question{
			{Name: "mean", Prompt: "The mean.", Points: 2, Kind: lessons.Decimal, Decimals: 3, Noise: 1e-4},
			{Name: "spread", Prompt: "The sample's standard deviation.", Points: 2, Kind: lessons.Decimal, Decimals: 3},
			{Name: "heavy", Prompt: "How many weigh over 5?", Points: 1, Kind: lessons.Whole},
			{Name: "why", Prompt: "Why n − 1?", Points: 1, Kind: lessons.Written},
		},
		Draw:         draw,
		Published:    func() lessons.Variant { return draw(42, 42) },
		Solve:        solve,
		Mistakes:     []*lessons.Detour{variance, population},
		Alternatives: []*lessons.Detour{trimmed},
		RuledOut:     []*lessons.Detour{median},
	}
	return &lessons.Lesson{
		Name: "parcels", Title: "Parcels", Exercises: []*lessons.Exercise{weights},
		Analyse: func(r *lessons.Run) { solve(r, weights.Published()) },
	}
}

func draw(seed uint64, randomState uint32) lessons.Variant {
	rng, weights := rand.New(rand.NewPCG(seed, 0)), make([]float64, 20)
	for i := range weights {
		weights[i] = 10 * rng.Float64()
	}
	return lessons.Variant{
		Tables:   map[string]*frame.Frame{"data.csv": frame.New(frame.Floats("weight", weights))},
		Settings: map[string]any{"random_state": randomState},
	}
}

func solve(r *lessons.Run, v lessons.Variant) {
	parcels := v.Tables["data.csv"]
	if r.Takes(trimmed) {
		parcels = parcels.Tail(parcels.Len() - 1)
	}
	weights, n := parcels.Column("weight"), float64(parcels.Len())
	mean, spread := weights.Mean(), weights.Std()
	switch {
	case r.Takes(median):
		mean = weights.Median()
	case r.Takes(variance):
		spread *= spread
	case r.Takes(population):
		spread *= math.Sqrt((n - 1) / n)
	}
	heavy := parcels.Where(func(row frame.Row) bool { return row.Float("weight") > 5 }).Len()
	r.Record("total", weights.Sum())
	r.Record("mean", mean)
	r.Record("spread", spread)
	r.Record("heavy", heavy)
	r.Require(heavy > 5, "many parcels are heavy")
}
