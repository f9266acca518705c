package datasets

import (
	"cmp"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Regression is make_regression: y = X·coef + Bias + noise, with X standard
// normal and the informative coefficients uniform from 0 to 100.
type Regression struct {
	Samples     int  // 0 means 100
	Features    int  // 0 means 100
	Informative *int // nil means 10; never more than Features are used
	Bias        float64
	Noise       float64 // its standard deviation
	NoShuffle   bool
	RandomState uint32
}

// Make draws the samples and their targets.
func (r Regression) Make() (x *mlref.Matrix, y []float64, err error) {
	x, y, _, err = r.MakeWithCoef()
	return x, y, err
}

// MakeWithCoef is [Regression.Make], and returns the true coefficients too.
func (r Regression) MakeWithCoef() (x *mlref.Matrix, y, coef []float64, err error) {
	defer check.Named("datasets.Regression", &err)
	samples, features := cmp.Or(r.Samples, defaultSamples), cmp.Or(r.Features, 100)
	informative := min(*cmp.Or(r.Informative, new(10)), features)
	if err := cmp.Or(
		nonNegative("the counts", samples, features, informative),
		nonNegative("Noise and the size of Bias", r.Noise, math.Abs(r.Bias)),
	); err != nil {
		return nil, nil, nil, err
	}

	rng := random.NewLegacy(r.RandomState)
	x, y, coef = normalMatrix(rng, samples, features), make([]float64, samples), make([]float64, features)
	copy(coef, rng.Uniform(0, 100, informative))
	kernel.MatVec(y, x.Data(), coef)
	for i := range y {
		y[i] += r.Bias
	}
	addNoise(rng, y, r.Noise)
	if !r.NoShuffle {
		y = shuffleRows(rng, x, y)
		coef = mlref.Take(coef, shuffleColumns(rng, x))
	}
	return x, y, coef, nil
}
