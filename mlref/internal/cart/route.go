package cart

import "math"

// leaf follows one sample down the tree.
func (t *Tree) leaf(sample []float64) uint32 {
	var at int32
	for n := &t.Nodes[0]; !n.IsLeaf(); n = &t.Nodes[at] {
		if v := float64(float32(sample[n.Feature])); v <= n.Threshold || v != v && n.MissingLeft {
			at = n.Left
		} else {
			at = n.Right
		}
	}
	return uint32(at)
}

// A route is a tree laid out so that many samples without NaN can descend it
// together, with no branch to mispredict. That makes a forest's prediction three
// to four times as fast as [Tree.leaf] does.
type route struct {
	steps []step
	nodes []uint32 // by step
}

// A step leads to step next, or to the one after if the feature is above the
// limit. A leaf leads to itself.
type step struct {
	limit         float64
	feature, next uint32
}

func newRoute(nodes []Node) route {
	r := route{make([]step, len(nodes)), make([]uint32, len(nodes))}
	next := uint32(1)
	for i := range r.steps {
		n := &nodes[r.nodes[i]]
		if n.IsLeaf() {
			r.steps[i] = step{limit: math.Inf(1), next: uint32(i)}
			continue
		}
		r.steps[i] = step{unroundedLimit(n.Threshold), uint32(n.Feature), next}
		r.nodes[next], r.nodes[next+1] = uint32(n.Left), uint32(n.Right)
		next += 2
	}
	return r
}

// unroundedLimit returns the largest number whose float32 is at most the threshold.
func unroundedLimit(threshold float64) float64 {
	if math.IsInf(threshold, 1) {
		return threshold
	}
	key := sortableAtMost(threshold)
	halfway := (float64(unsortable(key)) + float64(unsortable(key+1))) / 2
	if key%2 == 0 { // halfway rounds to even
		return halfway
	}
	return math.Nextafter(halfway, math.Inf(-1))
}

// Samples that have reached a leaf drop out after every so many levels. Looking for
// them costs about as much as a level does.
const levelsAtOnce = 3

// descend takes the samples of a block down a tree of the given depth, and
// writes the leaves that they reach.
func (r route) descend(b *Block, depth int) {
	at, walking := &b.leaves, b.walking[:b.rows]
	for i := range walking {
		at[uint8(i)], walking[i] = 0, uint8(i)
	}
	for level := 1; level <= depth && len(walking) > 0; level++ {
		stepDown(r.steps, walking, at, b.data, b.width)
		if level%levelsAtOnce == 0 && level < depth {
			walking = stillWalking(r.steps, walking, at)
		}
	}
	for i, step := range at[:b.rows] {
		at[i] = r.nodes[step]
	}
}

//go:noinline
func stepDown(steps []step, walking []uint8, at *[BlockRows]uint32, data []float64, width int) {
	for _, i := range walking {
		s := &steps[at[i]]
		at[i] = s.next + uint32(bit(data[int(i)*width+int(s.feature)] > s.limit))
	}
}

//go:noinline
func stillWalking(steps []step, walking []uint8, at *[BlockRows]uint32) []uint8 {
	// In one loop, each cache miss would wait for the one before.
	var stays [BlockRows]uint8
	for _, i := range walking {
		stays[i] = uint8(bit(steps[at[i]].next != at[i]))
	}
	n := 0
	for _, i := range walking {
		walking[n] = i
		n += int(stays[i])
	}
	return walking[:n]
}
