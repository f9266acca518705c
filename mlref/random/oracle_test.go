package random_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/random"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"generator": func(c *oracle.Case) {
		seed := uint64(c.Int("seed"))
		rng := oracle.TimedValue(c, "seed", func() *random.Generator { return random.New(seed) })
		draws(c, rng, rng.Integers, rng.Random)
	},
	"legacy": func(c *oracle.Case) {
		seed := c.RandomState()
		rng := oracle.TimedValue(c, "seed", func() *random.Legacy { return random.NewLegacy(seed) })
		draws(c, rng, rng.Randint, rng.Rand)
	},
	"binomial": func(c *oracle.Case) {
		rng, trials, p, n := random.NewLegacy(c.RandomState()), c.Int("trials"), c.Float("p"), c.Int("n")
		c.Want("draws", oracle.TimedValue(c, "draw", func() []int { return rng.Binomial(trials, p, n) }))
		c.Exact("next", rng.Float64())
	},
	"multivariate": func(c *oracle.Case) {
		rng, mean, covariance, n := random.NewLegacy(c.RandomState()), c.Floats("mean"), c.Matrix("covariance"), c.Int("n")
		c.Want("draws", oracle.TimedValue(c, "draw", func() *mlref.Matrix {
			return rng.MultivariateNormal(mean, covariance, n)
		}))
	},
	"subset": func(c *oracle.Case) {
		rng, population, n := random.NewLegacy(c.RandomState()), c.Int("population"), c.Int("n")
		c.Want("draws", oracle.TimedValue(c, "draw", func() []int { return rng.WithoutReplacement(population, n) }))
		c.Exact("next", rng.Float64())
	},
}

type stream interface {
	random.Stream
	Uniform(low, high float64, n int) []float64
	Normal(mean, sd float64, n int) []float64
	Lognormal(mean, sd float64, n int) []float64
	Exponential(mean float64, n int) []float64
	Poisson(mean float64, n int) []int
	Permutation(n int) []int
}

func draws(c *oracle.Case, rng stream, integers func(low, high, n int) []int, floats func(n int) []float64) {
	n, low, high := c.Int("n"), c.Int("low"), c.Int("high")
	mean, sd, rate := c.Float("mean"), c.Float("sd"), c.Float("rate")
	population, weights := mlref.Range(c.Int("population")), c.Floats("weights")
	items := mlref.Range(len(weights))
	check := func(label string, draw func() any) { c.Want(label, oracle.TimedValue(c, label, draw)) }

	check("integers", func() any { return integers(low, high, n) })
	check("random", func() any { return floats(n) })
	check("normal", func() any { return rng.Normal(mean, sd, n) })
	check("choice", func() any { return random.Choice(rng, population, n, nil) })
	check("uniform", func() any { return rng.Uniform(mean, mean+sd, n) })
	check("lognormal", func() any { return rng.Lognormal(mean, sd, n) })
	check("exponential", func() any { return rng.Exponential(sd, n) })
	check("permutation", func() any { return rng.Permutation(n) })
	check("poisson", func() any { return rng.Poisson(rate, n) })
	check("weighted", func() any { return random.Choice(rng, items, n, weights) })
	check("sample", func() any { return random.Sample(rng, population, n, nil) })
	check("weighted_sample", func() any { return random.Sample(rng, items, len(items)-1, weights) })
}
