package cluster

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Silhouette returns the mean of [SilhouetteSamples].
func Silhouette(x *mlref.Matrix, labels []int, metric pairwise.Metric) (float64, error) {
	scores, err := SilhouetteSamples(x, labels, metric)
	return stats.Mean(scores), err
}

// SilhouetteSamples returns (b−a)/max(a, b) for each sample, where a is its
// mean distance to the rest of its cluster and b that to the nearest other
// cluster (Rousseeuw, "Silhouettes", 1987). A sample alone in its cluster gets
// 0. As in scikit-learn, [Noise] counts as a cluster.
func SilhouetteSamples(x *mlref.Matrix, labels []int, metric pairwise.Metric) (_ []float64, err error) {
	defer check.Named("cluster.Silhouette", &err)
	if err := cmp.Or(check.Training(x, labels), space.Check(metric)); err != nil {
		return nil, err
	}
	n := x.Len()
	distinct, codes := mlref.Unique(labels)
	if len(distinct) < 2 || len(distinct) == n {
		return nil, fmt.Errorf("needs from 2 to %d clusters, and got %d", n-1, len(distinct))
	}
	sizes := make([]int, len(distinct))
	for _, code := range codes {
		sizes[code]++
	}
	// Sorted by cluster, each cluster's distances lie side by side.
	order := stats.ArgSort(codes)
	sorted := space.Prepare(metric, x.Take(order))
	panels, scores := kernel.Pack(sorted), make([]float64, n)

	const together = 16 // This many samples share each pass over all the others.
	parallel.Workers((n+together-1)/together, func() func(int) {
		scratch := make([]float64, together*n)
		return func(block int) {
			from, to := block*together, min((block+1)*together, n)
			space.Distances(metric, scratch[:(to-from)*n], sorted.Data()[from*x.Width():to*x.Width()], panels)
			for i := from; i < to; i++ {
				distances := scratch[(i-from)*n:][:n]
				distances[i] = 0
				scores[order[i]] = silhouette(distances, sizes, codes[order[i]])
			}
		}
	})
	return scores, nil
}

func silhouette(distances []float64, sizes []int, own int) float64 {
	within, outside := 0.0, math.Inf(1)
	for code, size := range sizes {
		if sum := stats.Sum(distances[:size]); code == own {
			within = sum / float64(size-1)
		} else {
			outside = min(outside, sum/float64(size))
		}
		distances = distances[size:]
	}
	if sizes[own] == 1 || within == outside {
		return 0
	}
	return (outside - within) / max(within, outside)
}
