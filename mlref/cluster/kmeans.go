package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Init says how k-means picks its first centres.
type Init int

const (
	// PlusPlus favours samples far from the centres so far (Arthur and
	// Vassilvitskii, "k-means++", 2007).
	PlusPlus Init = iota
	// Random picks distinct samples, all equally likely.
	Random
)

// KMeans seeks centres that minimise the inertia, Σᵢ minⱼ ‖xᵢ−cⱼ‖² (Lloyd,
// "Least squares quantization in PCM", 1982).
type KMeans struct {
	Clusters    int           // 0 means 8
	Init        Init          // 0 means PlusPlus
	Centers     *mlref.Matrix // if not nil, the one start, in place of Init
	Starts      int           // n_init; 0 means 1, or 10 with Random
	MaxIter     int           // 0 means 300
	Tol         *float64      // on the centres' squared shift, as a share of the mean variance; nil means 1e-4
	RandomState uint32
}

// A KMeansModel is the best of the runs of a [KMeans].
type KMeansModel struct {
	Centers    *mlref.Matrix
	Labels     []int // of the training samples
	Inertia    float64
	Iterations int
}

var errOverflow = errors.New("the distances overflow: scale the features")

// Fit clusters the rows of x.
func (k KMeans) Fit(x *mlref.Matrix) (_ *KMeansModel, err error) {
	defer check.Named("cluster.KMeans", &err)
	x = lastbits.Nudge(x)
	return k.fit(x, random.NewLegacy(k.RandomState))
}

func (k KMeans) fit(x *mlref.Matrix, rng *random.Legacy) (*KMeansModel, error) {
	k.Clusters, k.MaxIter, k.Tol = cmp.Or(k.Clusters, 8), cmp.Or(k.MaxIter, 300), cmp.Or(k.Tol, new(1e-4))
	if err := k.check(x); err != nil {
		return nil, err
	}
	x = x.Dense()
	mean := stats.ColumnMeans(x)
	samples := newSamples(x, mean)
	// No squared distance between centred samples, nor any sum of them, can exceed this.
	if !(8*stats.Sum(samples.squares) <= math.MaxFloat64) {
		return nil, errOverflow
	}
	tolerance := *k.Tol * stats.Mean(samples.squares) / float64(x.Width())

	starts := k.starts(samples, mean, rng)
	runs := make([]*KMeansModel, len(starts))
	parallel.For(len(runs), func(i int) { runs[i] = lloyd(samples, starts[i], k.MaxIter, tolerance) })
	best := runs[0]
	for _, run := range runs[1:] {
		if run.Inertia < best.Inertia && !sameClusters(run.Labels, best.Labels) {
			best = run
		}
	}
	for j := range k.Clusters {
		kernel.Axpy(1, mean, best.Centers.Row(j))
	}
	return best, nil
}

func (k KMeans) check(x *mlref.Matrix) error {
	if err := check.Samples(x); err != nil {
		return err
	}
	switch {
	case k.Clusters < 0 || k.Clusters > x.Len():
		return fmt.Errorf("cannot make %d clusters of %d samples", k.Clusters, x.Len())
	case k.Init != PlusPlus && k.Init != Random:
		return fmt.Errorf("unknown Init %d", k.Init)
	case k.Starts < 0 || k.MaxIter < 0 || !(*k.Tol >= 0):
		return fmt.Errorf("none of Starts (%d), MaxIter (%d) and Tol (%v) may be negative", k.Starts, k.MaxIter, *k.Tol)
	case k.Centers == nil:
		return nil
	case k.Centers.Len() != k.Clusters || k.Centers.Width() != x.Width():
		return fmt.Errorf("%d clusters of %d features, but Centers is %d×%d",
			k.Clusters, x.Width(), k.Centers.Len(), k.Centers.Width())
	}
	if err := check.Samples(k.Centers); err != nil {
		return fmt.Errorf("in Centers, %w", err)
	}
	return nil
}

func (k KMeans) starts(s samples, mean []float64, rng *random.Legacy) (starts []*mlref.Matrix) {
	if k.Centers != nil {
		return append(starts, newSamples(k.Centers.Dense(), mean).Matrix)
	}
	rows := mlref.Range(s.Len())
	// scikit-learn draws with explicit equal weights, which uses the stream differently from none.
	equal := mlref.Map(rows, func(int) float64 { return 1 / float64(len(rows)) })
	if k.Init == Random {
		for range cmp.Or(k.Starts, 10) {
			starts = append(starts, s.Take(random.Sample(rng, rows, k.Clusters, equal)))
		}
		return starts
	}
	for range cmp.Or(k.Starts, 1) {
		starts = append(starts, s.Take(plusPlus(s, random.Choice(rng, rows, 1, equal)[0], k.Clusters, rng)))
	}
	return starts
}

// sameClusters reports whether each cluster of a lies within one of b.
func sameClusters(a, b []int) bool {
	renamed := map[int]int{}
	for i, label := range a {
		if name, seen := renamed[label]; !seen {
			renamed[label] = b[i]
		} else if name != b[i] {
			return false
		}
	}
	return true
}

// Predict returns the nearest centre to each sample.
func (m *KMeansModel) Predict(x *mlref.Matrix) (_ []int, err error) {
	defer check.Named("cluster.KMeans", &err)
	if err := check.Width(x, m.Centers.Width()); err != nil {
		return nil, err
	}
	x = x.Dense()
	labels, centers := make([]int, x.Len()), kernel.Pack(m.Centers)
	parallel.Blocks(x.Len(), centers.RowsPerTask(), func(from, to int) {
		var distances, next [batchRows]float64
		rows := x.Data()[from*x.Width() : to*x.Width()]
		eachBatch(kernel.SquaredDifference, rows, centers, func(first, end int, all []float64) {
			batch := labels[from+first : from+end]
			if kernel.TwoSmallest(batch, distances[:], next[:], all); !leastsq.Finite(distances[:]) {
				batch[0] = -1
			}
		})
	})
	// A NaN or an infinity shows in the result, so the samples are searched only then.
	if slices.Contains(labels, -1) {
		return nil, cmp.Or(check.Samples(x), errOverflow)
	}
	return labels, nil
}

// Transform returns the distance from each sample to each centre.
func (m *KMeansModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("cluster.KMeans", &err)
	if err := check.Query(x, m.Centers.Width()); err != nil {
		return nil, err
	}
	return space.Matrix(space.Euclidean, x, m.Centers), nil
}
