package cluster

import (
	"cmp"
	"container/heap"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/space"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
)

// A Linkage is a distance between clusters.
type Linkage int

// The linkages.
const (
	Ward     Linkage = iota // √(2 × the rise in inertia from merging them)
	Complete                // the largest distance between their samples
	Average                 // the mean distance
	Single                  // the smallest distance
)

// Agglomerative is scikit-learn's AgglomerativeClustering. It starts with each
// sample alone, and merges the two nearest clusters until one is left (Müllner,
// "Modern hierarchical, agglomerative clustering algorithms", 2011).
type Agglomerative struct {
	Clusters  int             // where to cut the tree; 0 means 2, unless there is a Threshold
	Threshold *float64        // if not nil, clusters this far apart or more stay apart
	Linkage   Linkage         // 0 means Ward
	Metric    pairwise.Metric // 0 means Euclidean, which Ward requires
}

// An AgglomerativeModel is a tree of merges, and a cut through it.
type AgglomerativeModel struct {
	Labels   []int
	Clusters int
	// Merge i joins two nodes at Distances[i]. Of n samples, a node below n is
	// a sample, and node n+i is the result of merge i.
	Children  [][2]int
	Distances []float64
}

// A link joins the clusters that hold two samples.
type link struct {
	ends     [2]int
	distance float64
}

// Fit clusters the rows of x.
func (a Agglomerative) Fit(x *mlref.Matrix) (_ *AgglomerativeModel, err error) {
	defer check.Named("cluster.Agglomerative", &err)
	if err := a.check(x); err != nil {
		return nil, err
	}
	var links []link
	if a.Linkage == Single {
		links = spanningTree(newPool(a.Metric, x))
	} else {
		links = chainLinks(newPool(a.Metric, x), a.Linkage)
	}
	slices.SortStableFunc(links, func(p, q link) int { return cmp.Compare(p.distance, q.distance) })
	if math.IsNaN(links[0].distance) || math.IsInf(links[len(links)-1].distance, 0) {
		return nil, errOverflow
	}

	n, model := x.Len(), &AgglomerativeModel{Clusters: cmp.Or(a.Clusters, 2)}
	nodes := forest(mlref.Range(2*n - 1))
	for i, l := range links {
		left, right := nodes.root(l.ends[0]), nodes.root(l.ends[1])
		nodes[left], nodes[right] = n+i, n+i
		// scikit-learn orders each pair, except where it merges without SciPy.
		if left > right && (a.Linkage != Single || a.Metric == pairwise.Cosine) {
			left, right = right, left
		}
		model.Children, model.Distances = append(model.Children, [2]int{left, right}), append(model.Distances, l.distance)
	}
	if a.Threshold != nil {
		model.Clusters = n - sort.SearchFloat64s(model.Distances, *a.Threshold)
	}
	model.Labels = cut(model.Children, model.Clusters)
	return model, nil
}

func (a Agglomerative) check(x *mlref.Matrix) error {
	if err := cmp.Or(check.Samples(x), space.Check(a.Metric)); err != nil {
		return err
	}
	switch {
	case x.Len() < 2:
		return errors.New("only one sample")
	case a.Clusters < 0 || a.Clusters > x.Len():
		return fmt.Errorf("cannot make %d clusters of %d samples", a.Clusters, x.Len())
	case a.Threshold != nil && a.Clusters != 0:
		return errors.New("both Clusters and Threshold are set")
	case a.Threshold != nil && !(*a.Threshold >= 0):
		return fmt.Errorf("the Threshold is %v, and must not be negative", *a.Threshold)
	case a.Linkage < Ward || a.Linkage > Single:
		return fmt.Errorf("unknown Linkage %d", a.Linkage)
	case a.Linkage == Ward && a.Metric != pairwise.Euclidean:
		return fmt.Errorf("the Ward linkage needs the Euclidean metric, not %v", a.Metric)
	}
	for i := 0; a.Metric == pairwise.Cosine && i < x.Len(); i++ {
		if mlref.Count(x.Row(i), 0) == x.Width() {
			return fmt.Errorf("row %d is all zeros, and has no cosine with any other", i)
		}
	}
	return nil
}

// cut undoes the last merges. scikit-learn numbers the clusters by their places
// in the heap that it uses for this.
func cut(children [][2]int, clusters int) []int {
	n := len(children) + 1
	tops := &latestFirst{sort.IntSlice{2*n - 2}}
	for range clusters - 1 {
		pair := children[tops.IntSlice[0]-n]
		heap.Push(tops, pair[0])
		tops.IntSlice[0] = pair[1]
		heap.Fix(tops, 0)
	}
	labels := make([]int, 2*n-1)
	for label, node := range tops.IntSlice {
		labels[node] = label
	}
	for i := n - clusters - 1; i >= 0; i-- {
		labels[children[i][0]], labels[children[i][1]] = labels[n+i], labels[n+i]
	}
	return labels[:n:n]
}

type latestFirst struct{ sort.IntSlice }

func (h *latestFirst) Less(i, j int) bool { return h.IntSlice[i] > h.IntSlice[j] }
func (h *latestFirst) Push(node any)      { h.IntSlice = append(h.IntSlice, node.(int)) }
func (h *latestFirst) Pop() any           { panic("unreachable") }
