package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
)

// Noise is the label of a sample that [DBSCAN] puts in no cluster.
const Noise = -1

// DBSCAN calls a sample core if enough samples lie within Eps of it. Core
// samples within Eps of each other share a cluster, and any other sample joins the
// first cluster with a core sample in reach (Ester, Kriegel, Sander and Xu, 1996).
type DBSCAN struct {
	Eps        float64         // 0 means 0.5
	MinSamples int             // counting the sample itself; 0 means 5
	Metric     pairwise.Metric // 0 means Euclidean
}

// A DBSCANModel is the result of a [DBSCAN]. Clusters are numbered in the order
// of their first core samples.
type DBSCANModel struct {
	Labels      []int
	CoreSamples []int // their rows, ascending
}

// Fit clusters the rows of x.
func (d DBSCAN) Fit(x *mlref.Matrix) (_ *DBSCANModel, err error) {
	defer check.Named("cluster.DBSCAN", &err)
	d.Eps, d.MinSamples = cmp.Or(d.Eps, 0.5), cmp.Or(d.MinSamples, 5)
	if err := cmp.Or(check.Samples(x), space.Check(d.Metric)); err != nil {
		return nil, err
	}
	if !(d.Eps > 0) || d.MinSamples < 0 {
		return nil, fmt.Errorf("both Eps (%v) and MinSamples (%d) must be positive", d.Eps, d.MinSamples)
	}
	core, linked, reach := d.connect(x)

	model := &DBSCANModel{slices.Repeat([]int{Noise}, x.Len()), mlref.Where(core)}
	clusters := 0
	for _, i := range model.CoreSamples {
		if first := linked.root(i); first != i {
			model.Labels[i] = model.Labels[first]
		} else {
			model.Labels[i], clusters = clusters, clusters+1
		}
	}
	for i, rows := range reach {
		for _, j := range rows {
			if core[j] && (model.Labels[i] == Noise || model.Labels[j] < model.Labels[i]) {
				model.Labels[i] = model.Labels[j]
			}
		}
	}
	return model, nil
}

// connect links neighbouring core samples under the lowest of them, and lists
// the neighbours of the rest. Those lists are short, so memory stays linear.
// Two core samples are linked by whichever is visited second, in any order.
func (d DBSCAN) connect(x *mlref.Matrix) (core []bool, linked forest, reach [][]int) {
	core, linked, reach = make([]bool, x.Len()), mlref.Range(x.Len()), make([][]int, x.Len())
	var linking sync.Mutex
	space.NewIndex(d.Metric, x, space.TreeIsFaster(d.Metric, x)).Within(x, d.Eps, func(i int, neighbors []space.Neighbor) {
		count := len(neighbors)
		// Under the cosine metric, a row of zeros is not near itself.
		isSelf := func(n space.Neighbor) bool { return n.Row == i }
		if d.Metric == pairwise.Cosine && !slices.ContainsFunc(neighbors, isSelf) {
			count++
		}
		if count < d.MinSamples {
			reach[i] = mlref.Map(neighbors, func(n space.Neighbor) int { return n.Row })
			return
		}
		linking.Lock()
		defer linking.Unlock()
		core[i] = true
		ours := i
		for _, n := range neighbors {
			if linked[n.Row] != ours && core[n.Row] {
				theirs := linked.root(n.Row)
				linked[max(ours, theirs)], ours = min(ours, theirs), min(ours, theirs)
			}
		}
	})
	return core, linked, reach
}
