// Package neighbors finds the training rows nearest to a sample, and predicts
// from their targets.
//
// The search is exact. Among equally distant rows it picks those that
// scikit-learn's default does on Linux: by a k-d tree for up to 15 dense
// features, and otherwise by a scan. scikit-learn's own choice varies with the
// machine in three cases, all without a tree: under the cosine metric, on
// several cores with more than 256 training rows, and where its expansion of the
// Euclidean square rounds equal distances apart. Of more than 15 neighbours,
// tied ones may be listed in another order.
//
// A model may keep the matrix that it was fitted on, without a copy.
package neighbors

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Nearest is scikit-learn's NearestNeighbors: a search, with no targets.
type Nearest struct {
	Neighbors int             // 0 means 5
	Metric    pairwise.Metric // 0 means Euclidean
}

// An Index holds training rows, ready to be searched.
type Index struct {
	name   string // of the estimator, for errors
	k      int
	metric pairwise.Metric
	x      *mlref.Matrix
	search *space.Index
}

// Fit indexes the rows of x.
func (n Nearest) Fit(x *mlref.Matrix) (*Index, error) {
	return n.index("neighbors.Nearest", x, check.Samples(x))
}

// index is Fit for the named estimator. It fails if any of the checks has.
func (n Nearest) index(name string, x *mlref.Matrix, checks ...error) (_ *Index, err error) {
	defer check.Named(name, &err)
	if err := cmp.Or(cmp.Or(checks...), space.Check(n.Metric)); err != nil {
		return nil, err
	}
	if n.Neighbors < 0 {
		return nil, fmt.Errorf("the number of Neighbors is %d, and must be positive", n.Neighbors)
	}
	k := cmp.Or(n.Neighbors, 5)
	// This is the choice that algorithm="auto" makes.
	useTree := x.Sparse() == nil && x.Width() <= 15 && k < x.Len()/2 &&
		(n.Metric == space.Euclidean || n.Metric >= space.Manhattan)
	return &Index{name, k, n.Metric, x, space.NewIndex(n.Metric, x, useTree)}, nil
}

// KNeighbors returns, for each row of x, its distances to the nearest training
// rows and the numbers of those rows, nearest first. A nil x stands for the
// training rows, none of which is then its own neighbour.
func (ix *Index) KNeighbors(x *mlref.Matrix) (distances *mlref.Matrix, rows [][]int, err error) {
	defer check.Named(ix.name, &err)
	wanted, withinTraining := ix.k, x == nil
	if withinTraining {
		x, wanted = ix.x, ix.k+1
	}
	if err := check.Query(x, ix.x.Width()); err != nil {
		return nil, nil, err
	}
	if wanted > ix.x.Len() {
		return nil, nil, fmt.Errorf("%d neighbours wanted, but only %d samples were fitted", ix.k, ix.x.Len())
	}
	distances = mlref.NewMatrix(x.Len(), ix.k, nil)
	rows = slices.Collect(slices.Chunk(make([]int, x.Len()*ix.k), ix.k))
	ix.search.Nearest(x, wanted, func(i int, neighbors []space.Neighbor) {
		if withinTraining {
			// If copies of the row have crowded it out, the first of them goes instead.
			self := max(0, slices.IndexFunc(neighbors, func(n space.Neighbor) bool { return n.Row == i }))
			neighbors = slices.Delete(neighbors, self, self+1)
		}
		ix.unpack(distances.Row(i), rows[i], neighbors)
	})
	if !(stats.Max(distances.Data()) <= math.MaxFloat64) {
		return nil, nil, errors.New("the distances overflow: scale the features")
	}
	return distances, rows, nil
}

// RadiusNeighbors returns, for each row of x, the training rows that are no
// farther than the radius and its distances to them, nearest first.
func (ix *Index) RadiusNeighbors(x *mlref.Matrix, radius float64) (distances [][]float64, rows [][]int, err error) {
	defer check.Named(ix.name, &err)
	if err := check.Query(x, ix.x.Width()); err != nil {
		return nil, nil, err
	}
	if !(radius >= 0) {
		return nil, nil, fmt.Errorf("the radius is %v, and must not be negative", radius)
	}
	distances, rows = make([][]float64, x.Len()), make([][]int, x.Len())
	ix.search.Within(x, radius, func(i int, neighbors []space.Neighbor) {
		space.Sort(neighbors)
		distances[i], rows[i] = make([]float64, len(neighbors)), make([]int, len(neighbors))
		ix.unpack(distances[i], rows[i], neighbors)
	})
	return distances, rows, nil
}

func (ix *Index) unpack(distances []float64, rows []int, neighbors []space.Neighbor) {
	for j, n := range neighbors {
		distances[j], rows[j] = n.Reduced, n.Row
	}
	space.Expand(ix.metric, distances)
}
