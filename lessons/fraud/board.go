package fraud

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A trait is a label, its share of the listings and its effect on the price.
type trait[T any] struct {
	label        T
	share, worth float64
}

// The labels are the text's own. They sort the one-hot columns, so translating
// them would change the forest.
var (
	models = []trait[string]{
		{"Alfa A5", 0.24, 5200}, {"Alfa A7", 0.22, 7400}, {"Beta 12", 0.18, 12000},
		{"Beta 12 Pro", 0.16, 17500}, {"Gamma X", 0.12, 24000}, {"Gamma X Ultra", 0.08, 34000},
	}
	conditions = []trait[string]{
		{"нове", 0.08, 1}, {"дуже добре", 0.32, 0.88}, {"добре", 0.42, 0.75}, {"задовільне", 0.18, 0.58},
	}
	memories = []trait[int]{{64, 0.30, 0.85}, {128, 0.38, 1}, {256, 0.24, 1.15}, {512, 0.08, 1.32}}
)

const gigabytes = " ГБ"

// A board holds the listings column by column, while they are drawn and spoiled.
type board struct {
	model, condition                            []string
	year, memory, accountAge, complaints, fraud []int
	price, honestPrice                          []float64
}

func choose[T any](rng *random.Generator, traits []trait[T], n int) (labels []T, worths []float64) {
	chosen := random.Choice(rng, traits, n, mlref.Map(traits, func(t trait[T]) float64 { return t.share }))
	labels = mlref.Map(chosen, func(t trait[T]) T { return t.label })
	return labels, mlref.Map(chosen, func(t trait[T]) float64 { return t.worth })
}

// drawBoard is the text's generator: every constant in this file, and the order of the draws, is the text's own.
func drawBoard(rng *random.Generator, n int) *board {
	var (
		b                                 board
		priceNew, forCondition, forMemory []float64
	)
	b.model, priceNew = choose(rng, models, n)
	b.year = rng.Integers(2017, 2025, n)
	b.condition, forCondition = choose(rng, conditions, n)
	b.memory, forMemory = choose(rng, memories, n)
	b.accountAge = mlref.Map(rng.Exponential(420, n), func(days float64) int { return int(stats.Round(days+3, 0)) })

	worth := mlref.Map(mlref.Range(n), func(i int) float64 {
		return priceNew[i] * math.Pow(0.82, float64(2024-b.year[i])) * forCondition[i] * forMemory[i]
	})
	b.honestPrice = mlref.Zip(worth, rng.Lognormal(0, 0.13, n), func(worth, luck float64) float64 { return worth * luck })
	b.addFrauds(rng, worth)
	return &b
}

// addFrauds makes young accounts likelier to cheat, with a price far too low or too high.
func (b *board) addFrauds(rng *random.Generator, worth []float64) {
	n := len(worth)
	isFraud := mlref.Zip(rng.Random(n), b.accountAge, func(draw float64, age int) bool {
		return draw < 0.1+float64(0.3*math.Exp(-float64(age)/120))
	})
	b.fraud, b.price = mlref.Indicator(isFraud), slices.Clone(b.honestPrice)

	kind := rng.Random(n)
	bait := func(cheap bool, low, high float64) {
		rows := mlref.Where(mlref.Zip(isFraud, kind, func(fraud bool, kind float64) bool {
			return fraud && (kind < 0.74) == cheap
		}))
		for k, factor := range rng.Uniform(low, high, len(rows)) {
			b.price[rows[k]] = worth[rows[k]] * factor
		}
	}
	bait(true, 0.2, 0.45)
	bait(false, 2.6, 3.8)
	b.price = stats.RoundAll(b.price, -1)

	ifFraud := rng.Poisson(3, n)
	b.complaints = rng.Poisson(0.03, n)
	for _, i := range mlref.Where(isFraud) {
		b.complaints[i] = 1 + ifFraud[i]
	}
}

func (b *board) table() *frame.Frame {
	return frame.New(
		frame.Texts("model", b.model), frame.Ints("year", b.year), frame.Texts("condition", b.condition),
		frame.Ints("memory_gb", b.memory), frame.Ints("account_age", b.accountAge),
		frame.Ints("complaints", b.complaints), frame.Floats("price", b.price), frame.Ints("fraud", b.fraud),
	)
}

// spoil adds collectors' prices, typos, units, gaps and repeated rows. It also
// returns the prices that the typos were meant to be.
func (b *board) spoil(rng *random.Generator) (dirty *frame.Frame, meant []float64) {
	n, collectors := len(b.price), []float64{82000, 88000, 91000, 95000}
	for i := range n {
		if b.model[i] == "Gamma X" && len(collectors) > 0 {
			b.year[i], b.condition[i], b.memory[i], b.fraud[i], b.complaints[i] = 2017, "нове", 512, 0, 0
			b.price[i], collectors = collectors[0], collectors[1:]
		}
		if 7000 < b.price[i] && b.price[i] < 9600 && b.fraud[i] == 0 && len(meant) < 2 {
			meant = append(meant, b.price[i])
			b.price[i] *= 10
		}
	}

	memory := mlref.Map(b.memory, strconv.Itoa)
	units, priceGaps, conditionGaps := rng.Random(n), rng.Random(n), rng.Random(n)
	for i := range n {
		if units[i] < 0.18 {
			memory[i] += gigabytes
		}
		if priceGaps[i] < [2]float64{0.03, 0.25}[b.fraud[i]] {
			b.price[i] = math.NaN()
		}
		if conditionGaps[i] < 0.04 {
			b.condition[i] = ""
		}
	}
	rows := mlref.Range(n)
	dirty = b.table().With(frame.Texts("memory_gb", memory))
	return dirty.Take(append(rows, random.Sample(rng, rows, 12, nil)...)), meant
}

// repairs need no statistic, and so may precede the split.
type repairs []func(*frame.Frame) *frame.Frame

func clean(r *lessons.Run, table *frame.Frame) *frame.Frame {
	steps := lessons.Choose(r, repairs{removeUnits, dropDuplicates})
	return lessons.Shared(r, "clean", func() *frame.Frame {
		for _, repair := range steps {
			table = repair(table)
		}
		return table
	})
}

func removeUnits(table *frame.Frame) *frame.Frame {
	return table.With(frame.Ints("memory_gb", mlref.Map(table.Texts("memory_gb"), func(text string) int {
		return lessons.Must(strconv.Atoi(strings.TrimSuffix(text, gigabytes)))
	})))
}

func dropDuplicates(table *frame.Frame) *frame.Frame { return table.DropDuplicates() }
