package cluster

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
)

// A pool is a shrinking set of samples. Distances to them are computed when
// needed, so that no table of all distances has to be held.
type pool struct {
	metric    space.Metric
	x         *mlref.Matrix
	rows      []int
	panels    kernel.Panels
	removed   []bool
	stale     int // removed, but still in rows
	distances []float64
}

func newPool(metric space.Metric, x *mlref.Matrix) *pool {
	x = space.Prepare(metric, x)
	return &pool{metric, x, mlref.Range(x.Len()), kernel.Pack(x), make([]bool, x.Len()), 0, make([]float64, x.Len())}
}

func (p *pool) remove(row int) {
	p.removed[row] = true
	// Repacking takes a pass over the pool, so it waits until a sixteenth has been removed.
	if p.stale++; 16*p.stale > len(p.rows) {
		p.rows, p.stale = slices.DeleteFunc(p.rows, func(row int) bool { return p.removed[row] }), 0
		p.panels.PackRows(p.x, p.rows)
	}
}

// distancesFrom returns the pool's rows, ascending and with a few removed ones
// among them, and a sample's distance to each.
func (p *pool) distancesFrom(row int) (rows []int, distances []float64) {
	distances = p.distances[:len(p.rows)]
	space.Distances(p.metric, distances, p.x.Row(row), p.panels)
	return p.rows, distances
}
