package space

import (
	"math"
	"runtime"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// An Index finds the rows of a matrix that are near to others, by a k-d tree or
// by a scan of all rows. Both are exact. They differ only in which of several
// equally distant rows count among the k nearest, and there each follows
// scikit-learn's search of the same kind.
type Index struct {
	metric Metric
	points *mlref.Matrix
	tree   *tree // nil for a scan
}

// NewIndex indexes the rows of x, which it may keep without a copy. A tree
// cannot serve the cosine metric.
func NewIndex(m Metric, x *mlref.Matrix, useTree bool) *Index {
	index := &Index{metric: m, points: Prepare(m, x)}
	if useTree {
		index.tree = newTree(index.points)
	}
	return index
}

// TreeIsFaster reports whether a tree would beat a scan. It prunes well only
// once there are enough rows to split along every column.
func TreeIsFaster(m Metric, x *mlref.Matrix) bool {
	return m != Cosine && x.Len()>>x.Width() >= leafSize
}

// Nearest passes visit the k nearest rows to each query, nearest first. There
// must be that many. Visit is called from several goroutines, and must not keep
// the slice.
func (ix *Index) Nearest(queries *mlref.Matrix, k int, visit func(query int, neighbors []Neighbor)) {
	ix.search(Prepare(ix.metric, queries), k, math.Inf(1), visit)
}

// Within is like [Index.Nearest] for all rows within a radius, in any order.
func (ix *Index) Within(queries *mlref.Matrix, radius float64, visit func(query int, neighbors []Neighbor)) {
	ix.search(Prepare(ix.metric, queries), 0, ix.metric.reduce(radius), visit)
}

func (ix *Index) search(queries *mlref.Matrix, k int, bound float64, visit func(int, []Neighbor)) {
	// A task takes at least this many queries, to be worth a goroutine. A scan
	// packs all the points again for each task, so its tasks are as large as the
	// cores allow, up to the most queries that stay in the cache.
	const fewestQueries, mostQueries = 64, 1024
	if ix.tree != nil {
		parallel.Blocks(queries.Len(), fewestQueries, func(from, to int) {
			w := &walk{tree: ix.tree, metric: ix.metric, closest: make([]float64, queries.Width())}
			for i := from; i < to; i++ {
				w.query = queries.Row(i)
				w.restart(k, bound)
				w.descend(0)
				visit(i, w.result())
			}
		})
		return
	}
	batch, cols := min(max(queries.Len()/runtime.GOMAXPROCS(0)+1, fewestQueries), mostQueries), queries.Width()
	parallel.Blocks(queries.Len(), batch, func(from, to int) {
		results := make([]found, to-from)
		for i := range results {
			results[i].restart(k, bound)
		}
		if rows := queries.Data()[from*cols : to*cols]; ix.metric == Euclidean && kernel.CanScreen() {
			ix.screen(rows, results)
		} else {
			ix.scan(rows, results, ix.points.Len())
		}
		var merged found
		for i, result := range results {
			// Unless the queries outnumber the rows, scikit-learn merges its heap into
			// a second one, which reorders tied neighbours.
			if k > 0 && queries.Len() <= ix.points.Len() {
				merged.restart(k, bound)
				for _, n := range result.neighbors {
					merged.offer(n.Row, n.Reduced)
				}
				result = merged
			}
			visit(from+i, result.result())
		}
	})
}

// scan measures from each query to each of the first count points.
func (ix *Index) scan(queries []float64, results []found, count int) {
	// The distances from this many queries to a block of points stay in the cache.
	const together, blockRows = 8, 128
	var (
		block     kernel.Panels
		distances [together * blockRows]float64
	)
	cols := ix.points.Width()
	for from := 0; from < count; from += blockRows {
		block.Pack(ix.points.Data()[from*cols:min(from+blockRows, count)*cols], cols)
		for first := 0; first < len(results); first += together {
			last := min(first+together, len(results))
			Reduced(ix.metric, distances[:], blockRows, queries[first*cols:last*cols], block)
			for i := range last - first {
				result := &results[first+i]
				for j, reduced := range distances[i*blockRows:][:block.Len()] {
					result.offer(from+j, reduced)
				}
			}
		}
	}
}

// screen is a scan that measures only the pairs which pass a [kernel.Screen].
// Its blocks start small, because the bounds still fall fast at first.
func (ix *Index) screen(queries []float64, results []found) {
	const firstRows, mostRows = 4 * kernel.ScreenRows, 16 * kernel.ScreenRows
	n, cols := ix.points.Dims()
	ix.scan(queries, results, min(n, firstRows))

	center := make([]float64, cols)
	for i := range results {
		kernel.Axpy(1/float64(len(results)), queries[i*cols:][:cols], center)
	}
	screen := kernel.NewScreen(queries, center)
	for from := firstRows; from < n; from += min(from, mostRows) {
		block := ix.points.Data()[from*cols : min(from+min(from, mostRows), n)*cols]
		screen.Near(block, func(i int) float64 { return results[i].bound }, func(i, j int) {
			results[i].offer(from+j, kernel.SquaredDifference.Sum(queries[i*cols:][:cols], block[j*cols:][:cols]))
		})
	}
}
