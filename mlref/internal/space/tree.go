package space

import (
	"math"
	"math/bits"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

const (
	// This is scikit-learn's default. A leaf has up to about twice as many rows.
	leafSize = 30
	// Building a smaller subtree is not worth waking another core for.
	rowsPerTask = 2048
)

// A tree is a k-d tree (Bentley, 1975), built and searched in the order of
// scikit-learn's KDTree. It is complete: node i has children 2i+1 and 2i+2.
type tree struct {
	lows, highs *mlref.Matrix // the corners of the box around each node's rows
	leaves      []leaf        // the last nodes
}

type leaf struct {
	rows   []int
	panels kernel.Panels
}

func newTree(x *mlref.Matrix) *tree {
	leaves := 1 << (bits.Len(uint(max(1, (x.Len()-1)/leafSize))) - 1)
	corners := func() *mlref.Matrix { return mlref.NewMatrix(2*leaves-1, x.Width(), nil) }
	t := &tree{corners(), corners(), make([]leaf, leaves)}
	t.build(x, 0, mlref.Range(x.Len()), make([]keyedRow, x.Len()))
	return t
}

// leaf returns a node's leaf, or nil if it has children.
func (t *tree) leaf(node int) *leaf {
	if first := len(t.leaves) - 1; node >= first {
		return &t.leaves[node-first]
	}
	return nil
}

// build halves a node's rows at the median of their widest column.
func (t *tree) build(x *mlref.Matrix, node int, rows []int, scratch []keyedRow) {
	lows, highs := t.lows.Row(node), t.highs.Row(node)
	for j := range lows {
		lows[j], highs[j] = math.Inf(1), math.Inf(-1)
	}
	data, cols := x.Data(), x.Width()
	for _, row := range rows {
		for j, v := range data[row*cols:][:cols] {
			if v < lows[j] {
				lows[j] = v
			}
			if v > highs[j] {
				highs[j] = v
			}
		}
	}
	if leaf := t.leaf(node); leaf != nil {
		leaf.rows = rows
		leaf.panels.PackRows(x, rows)
		return
	}

	widest, half := 0, len(rows)/2
	for j := range lows {
		if highs[j]-lows[j] > highs[widest]-lows[widest] {
			widest = j
		}
	}
	for i, row := range rows {
		scratch[i] = keyedRow{data[row*cols+widest], row}
	}
	selectNth(scratch, half)
	for i := range rows {
		rows[i] = scratch[i].row
	}

	edges := [...]int{0, half, len(rows)}
	child := func(i int) { t.build(x, 2*node+1+i, rows[edges[i]:edges[i+1]], scratch[edges[i]:edges[i+1]]) }
	if half >= rowsPerTask {
		parallel.For(2, child)
		return
	}
	child(0)
	child(1)
}

// A walk searches a tree, for one query after another.
type walk struct {
	*tree
	found
	metric    Metric
	query     []float64
	closest   []float64 // room for a point
	distances [3 * leafSize]float64
}

// descend searches the nearer child first, and skips one whose box is too far away.
func (w *walk) descend(node int) {
	if leaf := w.leaf(node); leaf != nil {
		Reduced(w.metric, w.distances[:], 0, w.query, leaf.panels)
		for i, row := range leaf.rows {
			w.offer(row, w.distances[i])
		}
		return
	}
	near, far := 2*node+1, 2*node+2
	toNear, toFar := w.toBox(near), w.toBox(far)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear <= w.bound {
		w.descend(near)
	}
	if toFar <= w.bound {
		w.descend(far)
	}
}

// toBox returns the reduced distance to the closest point of a node's box.
func (w *walk) toBox(node int) float64 {
	lows, highs := w.lows.Row(node), w.highs.Row(node)
	for j, v := range w.query {
		w.closest[j] = min(max(v, lows[j]), highs[j])
	}
	return w.metric.between(w.query, w.closest)
}
