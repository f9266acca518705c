package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Blobs is make_blobs: round normal clusters, labelled 0, 1…
type Blobs struct {
	Samples     int           // shared equally among the clusters; 0 means 100
	Sizes       []int         // of each cluster, in place of Samples
	Features    int           // 0 means 2, or as many as Centers has
	Clusters    int           // 0 means 3, or as many as Sizes or Centers has
	Centers     *mlref.Matrix // nil means drawn uniformly from CenterBox
	CenterBox   [2]float64    // the zero value means −10 to 10
	ClusterStd  []float64     // one for all clusters or one for each; nil means 1
	NoShuffle   bool
	RandomState uint32
}

// Make draws the samples and their clusters.
func (b Blobs) Make() (x *mlref.Matrix, y []int, err error) {
	x, y, _, err = b.MakeWithCenters()
	return x, y, err
}

// MakeWithCenters is [Blobs.Make], and returns the true centres too.
func (b Blobs) MakeWithCenters() (x *mlref.Matrix, y []int, centers *mlref.Matrix, err error) {
	defer check.Named("datasets.Blobs", &err)
	b = b.withDefaults()
	if err := b.validate(); err != nil {
		return nil, nil, nil, err
	}
	rng := random.NewLegacy(b.RandomState)
	if centers = b.Centers; centers == nil {
		drawn := rng.Uniform(b.CenterBox[0], b.CenterBox[1], b.Clusters*b.Features)
		centers = mlref.NewMatrix(b.Clusters, b.Features, drawn)
	}
	y = groupLabels(b.Sizes)
	x = normalMatrix(rng, len(y), b.Features)
	for i, cluster := range y {
		row, sd := x.Row(i), b.ClusterStd[cluster]
		for j, center := range centers.Row(cluster) {
			row[j] = center + float64(sd*row[j])
		}
	}
	if !b.NoShuffle {
		y = shuffleRows(rng, x, y)
	}
	return x, y, centers, nil
}

func (b Blobs) withDefaults() Blobs {
	given := cmp.Or(b.Centers, &mlref.Matrix{})
	b.Clusters, b.Features = cmp.Or(b.Clusters, given.Len(), len(b.Sizes), 3), cmp.Or(b.Features, given.Width(), 2)
	b.CenterBox = cmp.Or(b.CenterBox, [2]float64{-10, 10})
	if b.Sizes == nil {
		b.Sizes = spread(cmp.Or(b.Samples, defaultSamples), make([]int, max(b.Clusters, 0)))
	}
	if b.ClusterStd == nil {
		b.ClusterStd = []float64{1}
	}
	if len(b.ClusterStd) == 1 {
		b.ClusterStd = slices.Repeat(b.ClusterStd, max(b.Clusters, 0))
	}
	return b
}

func (b Blobs) validate() error {
	if err := cmp.Or(
		nonNegative("the counts", append([]int{b.Samples, b.Features, b.Clusters}, b.Sizes...)...),
		nonNegative("ClusterStd and the width of CenterBox",
			append([]float64{b.CenterBox[1] - b.CenterBox[0]}, b.ClusterStd...)...),
	); err != nil {
		return err
	}
	switch {
	case len(b.Sizes) != b.Clusters || len(b.ClusterStd) != b.Clusters:
		return fmt.Errorf("%d Sizes and %d ClusterStd for %d clusters", len(b.Sizes), len(b.ClusterStd), b.Clusters)
	case b.Samples != 0 && b.Samples != stats.Sum(b.Sizes):
		return errors.New("the Sizes do not add up to Samples")
	case b.Centers == nil:
		return nil
	case b.Centers.Len() != b.Clusters || b.Centers.Width() != b.Features:
		return fmt.Errorf("the Centers are not %d rows of %d features", b.Clusters, b.Features)
	}
	return check.Samples(b.Centers)
}
