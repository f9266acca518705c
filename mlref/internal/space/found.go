package space

import (
	"cmp"
	"math"
	"slices"
)

// A Neighbor is a row of the indexed matrix and its reduced distance.
type Neighbor struct {
	Row     int
	Reduced float64
}

// found collects one query's neighbours: the k nearest, or, if k is 0, all
// those within the bound.
//
// The k nearest are a heap with the farthest on top, whose distance is the
// bound. Which of several equally distant rows survive depends on every move
// in that heap, so it moves exactly as scikit-learn's does.
type found struct {
	neighbors []Neighbor
	k         int
	bound     float64
}

// restart empties f for another query. A heap starts full of infinitely distant rows.
func (f *found) restart(k int, bound float64) {
	f.neighbors, f.k, f.bound = slices.Grow(f.neighbors[:0], k)[:k], k, bound
	for i := range f.neighbors {
		f.neighbors[i].Reduced = math.Inf(1)
	}
}

func (f *found) offer(row int, reduced float64) {
	if reduced <= f.bound {
		f.add(Neighbor{row, reduced})
	}
}

func (f *found) add(n Neighbor) {
	if f.k == 0 {
		f.neighbors = append(f.neighbors, n)
		return
	}
	if n.Reduced == f.bound {
		return
	}
	heap, i := f.neighbors, 0
	for child := 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].Reduced > heap[child].Reduced {
			child++
		}
		if n.Reduced >= heap[child].Reduced {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = n
	f.bound = heap[0].Reduced
}

// result returns the k nearest in order, or those within the bound in any order.
func (f *found) result() []Neighbor {
	if f.k > 0 {
		slices.SortStableFunc(f.neighbors, func(a, b Neighbor) int { return cmp.Compare(a.Reduced, b.Reduced) })
	}
	return f.neighbors
}

// Sort puts the nearest first, and the lower row first among equals.
func Sort(neighbors []Neighbor) {
	slices.SortFunc(neighbors, func(a, b Neighbor) int {
		if a.Reduced == b.Reduced {
			return a.Row - b.Row
		}
		return int(math.Copysign(1, a.Reduced-b.Reduced))
	})
}
