// Package neighbors finds the training rows nearest to a sample, and predicts
// from their targets.
//
// The search is exact, and of equally distant rows the lower comes first.
// scikit-learn leaves that order to its search method, so on data with ties
// its own methods disagree with each other, and may with ours. With more than
// 15 features it also expands the Euclidean square, and can put equal rows
// about 1e-8 of their length apart; here they are exactly zero apart.
//
// A model may keep the matrix that it was fitted on, without a copy.
package neighbors

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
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

// index takes the results of the estimator's own checks.
func (n Nearest) index(name string, x *mlref.Matrix, checks ...error) (_ *Index, err error) {
	defer check.Named(name, &err)
	if err := cmp.Or(cmp.Or(checks...), space.Check(n.Metric)); err != nil {
		return nil, err
	}
	if n.Neighbors < 0 {
		return nil, fmt.Errorf("Neighbors is %d, and must be positive", n.Neighbors)
	}
	return &Index{name, cmp.Or(n.Neighbors, 5), n.Metric, x, space.NewIndex(n.Metric, x)}, nil
}

// KNeighbors returns, for each row of x, its distances to the nearest training
// rows and the numbers of those rows, nearest first. A nil x stands for the
// training rows, none of which is then its own neighbour.
func (ix *Index) KNeighbors(x *mlref.Matrix) (distances *mlref.Matrix, rows [][]int, err error) {
	wanted, withinTraining := ix.k, x == nil
	if withinTraining {
		x, wanted = ix.x, ix.k+1
	}
	if err := ix.checkQuery(x, wanted); err != nil {
		return nil, nil, err
	}
	distances = mlref.NewMatrix(x.Len(), ix.k, nil)
	rows = slices.Collect(slices.Chunk(make([]int, x.Len()*ix.k), ix.k))
	ix.search.Nearest(x, wanted, func(i int, neighbors []space.Neighbor) {
		if withinTraining {
			neighbors = slices.DeleteFunc(neighbors, func(n space.Neighbor) bool { return n.Row == i })
		}
		ix.unpack(distances.Row(i), rows[i], neighbors[:ix.k])
	})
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

func (ix *Index) checkQuery(x *mlref.Matrix, wanted int) (err error) {
	defer check.Named(ix.name, &err)
	if err := check.Query(x, ix.x.Width()); err != nil {
		return err
	}
	if wanted > ix.x.Len() {
		return fmt.Errorf("%d neighbours wanted, but only %d samples were fitted", ix.k, ix.x.Len())
	}
	return nil
}
