package overfitting

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

const oldest, newest = 2010, 2025

// truePrice is the text's curve, which no model is told: depreciation, and a bump for a good year.
func truePrice(year float64) float64 {
	return 1900 + 18500*math.Pow(0.8, newest-year) + 1500*math.Exp(-math.Pow((year-2019)/1.3, 2))
}

// A market draws listings from one seeded stream.
type market struct {
	rng   *random.Generator
	noise float64
}

type sample struct{ years, prices []float64 }

// draw returns listings in the order of their years.
func (m market) draw(n int) sample {
	years := m.rng.Uniform(oldest, newest, n)
	prices := mlref.Zip(years, m.rng.Normal(0, m.noise, n), func(year, luck float64) float64 {
		return truePrice(year) + luck
	})
	return sample{years, prices}.take(stats.ArgSort(years))
}

func (s sample) take(rows []int) sample {
	return sample{mlref.Take(s.years, rows), mlref.Take(s.prices, rows)}
}

// setAside splits the text's 16 listings at random, into 11 to fit and 5 to validate.
func (m market) setAside(s sample) (fitting, validation sample) {
	order := m.rng.Permutation(len(s.years))
	return s.take(order[:11]), s.take(order[11:])
}

func (s sample) table() *frame.Frame {
	return frame.New(frame.Floats("year", s.years), frame.Floats("price", s.prices))
}
