package datasets

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Moons is make_moons: two interleaved half circles in the plane.
type Moons struct {
	Samples     int     // 0 means 100
	Noise       float64 // its standard deviation
	NoShuffle   bool
	RandomState uint32
}

// Make draws the points, labelled 0 on the upper moon and 1 on the lower.
func (m Moons) Make() (x *mlref.Matrix, y []int, err error) {
	return twoCurves("datasets.Moons", m, func(curve, i, n int) (float64, float64) {
		sin, cos := math.Sincos(float64(i) * (math.Pi / float64(max(n-1, 1))))
		if curve == 0 {
			return cos, sin
		}
		return 1 - cos, 1 - sin - 0.5
	})
}

// Circles is make_circles: the unit circle around a smaller one.
type Circles struct {
	Samples     int      // 0 means 100
	Noise       float64  // its standard deviation
	Factor      *float64 // the inner radius, below 1; nil means 0.8
	NoShuffle   bool
	RandomState uint32
}

// Make draws the points, labelled 0 on the outer circle and 1 on the inner.
func (c Circles) Make() (x *mlref.Matrix, y []int, err error) {
	defer check.Named("datasets.Circles", &err)
	radii := [2]float64{1, *cmp.Or(c.Factor, new(0.8))}
	if !(radii[1] >= 0 && radii[1] < 1) {
		return nil, nil, fmt.Errorf("the Factor is %v, but must be at least 0 and below 1", radii[1])
	}
	settings := Moons{c.Samples, c.Noise, c.NoShuffle, c.RandomState}
	return twoCurves("datasets.Circles", settings, func(curve, i, n int) (float64, float64) {
		sin, cos := math.Sincos(float64(i) * (2 * math.Pi / float64(n)))
		return radii[curve] * cos, radii[curve] * sin
	})
}

// twoCurves puts half of the samples on each curve; point places the ith of n.
func twoCurves(
	name string, settings Moons, point func(curve, i, n int) (float64, float64),
) (_ *mlref.Matrix, _ []int, err error) {
	defer check.Named(name, &err)
	samples := cmp.Or(settings.Samples, defaultSamples)
	if err := nonNegative("Samples and Noise", float64(samples), settings.Noise); err != nil {
		return nil, nil, err
	}
	sizes, points := []int{samples / 2, samples - samples/2}, make([]float64, 0, 2*samples)
	for curve, n := range sizes {
		for i := range n {
			across, up := point(curve, i, n)
			points = append(points, across, up)
		}
	}
	x, y := mlref.NewMatrix(samples, 2, points), groupLabels(sizes)
	rng := random.NewLegacy(settings.RandomState)
	if !settings.NoShuffle {
		y = shuffleRows(rng, x, y)
	}
	addNoise(rng, points, settings.Noise)
	return x, y, nil
}
