package cluster

import (
	"slices"
	"sort"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A merger holds the clusters of the nearest-neighbour chain algorithm. Each
// is known by the row of its last sample, and ties fall as in SciPy.
type merger struct {
	linkage Linkage
	singles *pool
	alive   []int   // ascending
	unions  []union // those of more than one sample, oldest first
	links   []link

	// These have an entry for each cluster.
	sizes     []float64
	distances [][]float64 // to each living cluster, or nil if not yet needed
	updated   []int       // the distances are right for the unions born by then

	spare   [][]float64
	scratch []float64
}

type union struct {
	cluster   int
	born      int // after this many merges
	distances []float64
}

// chainLinks follows nearest neighbours until two are each other's, merges
// them, and carries on from what is left of the chain.
func chainLinks(singles *pool, linkage Linkage) []link {
	n := singles.x.Len()
	m := &merger{
		linkage: linkage, singles: singles, alive: mlref.Range(n), sizes: slices.Repeat([]float64{1}, n),
		distances: make([][]float64, n), updated: make([]int, n), scratch: make([]float64, n),
	}
	var chain []int
	for len(m.alive) > 1 {
		if len(chain) == 0 {
			chain = append(chain, m.alive[0])
		}
		tip, previous := chain[len(chain)-1], chain[max(len(chain)-2, 0)]
		if next := m.nearest(tip, previous); next != previous {
			chain = append(chain, next)
		} else {
			m.merge(min(tip, next), max(tip, next))
			// Among ties, rounding can lead the chain back to a cluster that it holds.
			chain = chain[:min(slices.Index(chain, tip), slices.Index(chain, next))]
		}
	}
	return m.links
}

// nearest prefers the previous cluster of the chain, if that is not the tip
// itself, and then the lowest.
func (m *merger) nearest(tip, previous int) int {
	distances, best := m.distancesFrom(tip), previous
	if best == tip {
		best = m.alive[1]
	}
	least := distances[best]
	for _, other := range m.alive {
		if distances[other] < least && other != tip {
			best, least = other, distances[other]
		}
	}
	return best
}

// distancesFrom returns the distances from a cluster to all the others. It
// first copies in those to the unions that were born since it was last asked.
func (m *merger) distancesFrom(i int) []float64 {
	own := m.distances[i]
	if own == nil {
		own = m.allocate()
		rows, distances := m.singles.distancesFrom(i)
		for k, row := range rows {
			own[row] = distances[k]
		}
	}
	for _, u := range m.unions[m.firstBornAfter(m.updated[i]):] {
		own[u.cluster] = u.distances[i]
	}
	m.distances[i], m.updated[i] = own, len(m.links)
	return own
}

// allocate returns room for a row of distances, from slabs of 64 rows. A row is
// an odd number of cache lines long: if all rows were aligned alike, the entries
// of one column would evict each other from the cache.
func (m *merger) allocate() []float64 {
	if len(m.spare) == 0 {
		length := (len(m.sizes)+15)&^15 + 8
		m.spare = slices.Collect(slices.Chunk(make([]float64, 64*length), length))
	}
	row := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	return row
}

func (m *merger) firstBornAfter(merges int) int {
	return sort.Search(len(m.unions), func(k int) bool { return m.unions[k].born > merges })
}

// merge turns cluster b into the union of a and b.
func (m *merger) merge(a, b int) {
	fromA, fromB := m.distancesFrom(a), m.distancesFrom(b)
	at, _ := slices.BinarySearch(m.alive, a)
	m.alive, m.links = slices.Delete(m.alive, at, at+1), append(m.links, link{[2]int{a, b}, fromA[b]})
	m.combine(fromA, fromB, m.sizes[a], m.sizes[b], fromA[b])

	for _, i := range [...]int{a, b} {
		if m.sizes[i] == 1 {
			m.singles.remove(i)
		} else {
			at := slices.IndexFunc(m.unions, func(u union) bool { return u.cluster == i })
			m.unions = slices.Delete(m.unions, at, at+1)
		}
	}
	m.unions, m.spare = append(m.unions, union{b, len(m.links), fromB}), append(m.spare, fromA)
	m.sizes[b], m.updated[b] = m.sizes[a]+m.sizes[b], len(m.links)
}

// combine sets fromB to the distances from the union, by the formulas of Lance
// and Williams.
func (m *merger) combine(fromA, fromB []float64, sizeA, sizeB, apart float64) {
	switch m.linkage {
	case Ward:
		sizes, roots := m.sizes, m.scratch[:len(m.alive)]
		for k, i := range m.alive {
			p, q, size := fromA[i], fromB[i], sizes[i]
			t := 1 / (sizeA + sizeB + size)
			roots[k] = float64((size+sizeA)*t*p*p) + float64((size+sizeB)*t*q*q) - float64(size*t*apart*apart)
		}
		kernel.Sqrt(roots, roots)
		for k, i := range m.alive {
			fromB[i] = roots[k]
		}
	case Average:
		for _, i := range m.alive {
			fromB[i] = (float64(sizeA*fromA[i]) + float64(sizeB*fromB[i])) / (sizeA + sizeB)
		}
	default:
		for _, i := range m.alive {
			fromB[i] = max(fromA[i], fromB[i])
		}
	}
}
