package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Classification is make_classification: each class is a few normal clusters
// at corners of a hypercube (Guyon, "Design of experiments for the NIPS 2003
// variable selection benchmark"). Before shuffling, the columns are the
// informative, the redundant, the repeated, and then pure noise.
type Classification struct {
	Samples          int       // 0 means 100
	Features         int       // 0 means 20
	Informative      int       // 0 means 2
	Redundant        *int      // linear combinations of the informative; nil means 2
	Repeated         int       // copies of the informative and redundant
	Classes          int       // 0 means 2
	ClustersPerClass int       // 0 means 2
	Weights          []float64 // each class's share, of which the last may be left out; nil means equal
	FlipY            *float64  // the share of labels drawn at random; nil means 0.01
	ClassSep         float64   // half the hypercube's side; 0 means 1
	NoHypercube      bool      // move the clusters to the corners of a random polytope
	NoShuffle        bool
	RandomState      uint32
}

// Make draws the samples and their classes.
func (c Classification) Make() (x *mlref.Matrix, y []int, err error) {
	defer check.Named("datasets.Classification", &err)
	c = c.withDefaults()
	if err := c.validate(); err != nil {
		return nil, nil, err
	}
	sizes := c.clusterSizes()
	if total := stats.Sum(sizes); total > c.Samples {
		return nil, nil, fmt.Errorf("the Weights ask for %d of %d samples", total, c.Samples)
	}

	rng := random.NewLegacy(c.RandomState)
	x = c.addFeatures(rng, c.clusters(rng, sizes))
	y = mlref.Map(groupLabels(sizes), func(cluster int) int { return cluster % c.Classes })
	for i, u := range rng.Rand(c.Samples) {
		if u < *c.FlipY {
			y[i] = rng.IntN(c.Classes)
		}
	}
	if !c.NoShuffle {
		y = shuffleRows(rng, x, y)
		shuffleColumns(rng, x)
	}
	return x, y, nil
}

func (c Classification) withDefaults() Classification {
	c.Samples, c.Features = cmp.Or(c.Samples, defaultSamples), cmp.Or(c.Features, 20)
	c.Informative, c.Redundant = cmp.Or(c.Informative, 2), cmp.Or(c.Redundant, new(2))
	c.Classes, c.ClustersPerClass = cmp.Or(c.Classes, 2), cmp.Or(c.ClustersPerClass, 2)
	c.FlipY, c.ClassSep = cmp.Or(c.FlipY, new(0.01)), cmp.Or(c.ClassSep, 1)
	switch {
	case c.Weights == nil && c.Classes > 0:
		c.Weights = slices.Repeat([]float64{1 / float64(c.Classes)}, c.Classes)
	case len(c.Weights) == c.Classes-1:
		c.Weights = append(slices.Clip(c.Weights), max(0, 1-pythonSum(c.Weights)))
	}
	return c
}

// pythonSum rounds only once, as Python's compensated sum does. The last bit
// of a weight can decide the size of a cluster.
func pythonSum(values []float64) float64 {
	var sum, lost float64
	for _, v := range values {
		next := sum + v
		sum, lost = next, lost+(max(sum, v)-next+min(sum, v))
	}
	return sum + lost
}

func (c Classification) validate() error {
	clusters := c.Classes * c.ClustersPerClass
	if err := cmp.Or(
		nonNegative("the counts",
			c.Samples, c.Features, c.Informative, *c.Redundant, c.Repeated, c.Classes, c.ClustersPerClass),
		nonNegative("FlipY and ClassSep", *c.FlipY, c.ClassSep),
		nonNegative("the Weights", c.Weights...),
	); err != nil {
		return err
	}
	switch {
	case c.noiseFeatures() < 0:
		return fmt.Errorf("%d informative, %d redundant and %d repeated features are more than the %d in all",
			c.Informative, *c.Redundant, c.Repeated, c.Features)
	case bits.Len(uint(clusters-1)) > c.Informative:
		return fmt.Errorf("%d informative features have too few corners for %d clusters", c.Informative, clusters)
	case len(c.Weights) != c.Classes:
		return fmt.Errorf("%d Weights for %d classes", len(c.Weights), c.Classes)
	case *c.FlipY > 1 || stats.Max(c.Weights) > 1:
		return errors.New("FlipY and the Weights are shares, and must be at most 1")
	}
	return nil
}

func (c Classification) noiseFeatures() int {
	return c.Features - c.Informative - *c.Redundant - c.Repeated
}

func (c Classification) clusterSizes() []int {
	sizes := make([]int, c.Classes*c.ClustersPerClass)
	for k := range sizes {
		sizes[k] = int(float64(c.Samples) * c.Weights[k%c.Classes] / float64(c.ClustersPerClass))
	}
	return spread(max(0, c.Samples-stats.Sum(sizes)), sizes)
}

// clusters draws the informative features, with a random covariance for each cluster.
func (c Classification) clusters(rng *random.Legacy, sizes []int) *mlref.Matrix {
	centers, width := c.centers(rng, len(sizes)), c.Informative
	x, start := normalMatrix(rng, c.Samples, width), 0
	for k, size := range sizes {
		cluster := x.Data()[start*width:][:size*width]
		copy(cluster, mix(rng, mlref.NewMatrix(size, width, cluster), width).Data())
		for row := range slices.Chunk(cluster, width) {
			kernel.Axpy(1, centers.Row(k), row)
		}
		start += size
	}
	return x
}

func (c Classification) centers(rng *random.Legacy, n int) *mlref.Matrix {
	// The last 30 coordinates are the bits of distinct numbers; others are coin flips.
	distinct := min(c.Informative, 30)
	free := c.Informative - distinct
	flips := rng.Randint(0, 2, n*free)
	centers := mlref.NewMatrix(n, c.Informative, nil)
	for k, corner := range rng.WithoutReplacement(1<<distinct, n) {
		for j := range c.Informative {
			bit := corner >> (c.Informative - 1 - j) & 1
			if j < free {
				bit = flips[k*free+j]
			}
			centers.Row(k)[j] = float64(2*bit-1) * c.ClassSep
		}
	}
	if c.NoHypercube {
		ofCluster, ofFeature := rng.Rand(n), rng.Rand(c.Informative)
		for k := range n {
			for j, v := range centers.Row(k) {
				centers.Row(k)[j] = v * ofCluster[k] * ofFeature[j]
			}
		}
	}
	return centers
}

// addFeatures follows the informative features with the other kinds.
func (c Classification) addFeatures(rng *random.Legacy, informative *mlref.Matrix) *mlref.Matrix {
	redundant := mix(rng, informative, *c.Redundant)
	useful := c.Informative + *c.Redundant
	originals := mlref.Map(rng.Uniform(0, float64(useful-1), c.Repeated), func(u float64) int { return int(u + 0.5) })
	x := mlref.NewMatrix(c.Samples, c.Features, nil)
	// The noise is drawn in one piece at the end of x, and moved up row by row.
	width := c.noiseFeatures()
	noise := x.Data()[c.Samples*(c.Features-width):]
	rng.FillNormal(noise)
	for i := range c.Samples {
		copy(x.Row(i)[c.Features-width:], noise[i*width:])
		row := append(append(x.Row(i)[:0], informative.Row(i)...), redundant.Row(i)...)
		for _, j := range originals {
			row = append(row, row[j])
		}
	}
	return x
}

// mix returns n combinations of the columns of x, with weights from −1 to 1.
func mix(rng *random.Legacy, x *mlref.Matrix, n int) *mlref.Matrix {
	if n == 0 {
		return mlref.NewMatrix(x.Len(), 0, nil)
	}
	return kernel.Mul(x, mlref.NewMatrix(x.Width(), n, rng.Uniform(-1, 1, x.Width()*n)))
}
