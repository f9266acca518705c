package cluster

import (
	"math"
	"slices"
)

// spanningTree is Prim's algorithm. Each link joins a sample to the one that
// came before it, which gives the same merges as the tree's own edges.
func spanningTree(outside *pool) (links []link) {
	n := outside.x.Len()
	gaps := slices.Repeat([]float64{math.Inf(1)}, n)
	for last := 0; len(links) < n-1; {
		outside.remove(last)
		gaps[last] = math.NaN() // NaN fails every comparison, so this sample is never chosen again.
		rows, distances := outside.distancesFrom(last)
		next, nearest := -1, math.Inf(1)
		for k, row := range rows {
			if distances[k] < gaps[row] {
				gaps[row] = distances[k]
			}
			if gaps[row] < nearest || next < 0 && gaps[row] == nearest {
				next, nearest = row, gaps[row]
			}
		}
		links, last = append(links, link{[2]int{last, next}, nearest}), next
	}
	return links
}
