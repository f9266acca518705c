package cluster

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// plusPlus returns the rows of k centres. For each after the first it draws a
// few samples in proportion to their squared distance from the centres so far,
// and keeps the one that leaves the least inertia.
func plusPlus(s samples, first, k int, rng *random.Legacy) (chosen []int) {
	trials := 2 + int(math.Log(float64(k))) // This is scikit-learn's number.
	closest, cumulative := slices.Repeat([]float64{math.Inf(1)}, s.Len()), make([]float64, s.Len())
	outcomes := mlref.NewMatrix(trials, s.Len(), nil)
	for candidates := []int{first}; ; {
		s.tryCenters(candidates, closest, outcomes)
		inertias := mlref.Map(mlref.Range(len(candidates)), func(t int) float64 { return stats.Sum(outcomes.Row(t)) })
		best := stats.ArgMin(inertias)
		if chosen = append(chosen, candidates[best]); len(chosen) == k {
			return chosen
		}
		copy(closest, outcomes.Row(best))
		total := 0.0
		for i, distance := range closest {
			total += distance
			cumulative[i] = total
		}
		candidates = mlref.Map(rng.Rand(trials), func(u float64) int {
			row, _ := slices.BinarySearch(cumulative, u*inertias[best])
			return min(row, s.Len()-1)
		})
	}
}

// tryCenters sets a row of outcomes to what closest would be with each candidate added.
func (s samples) tryCenters(candidates []int, closest []float64, outcomes *mlref.Matrix) {
	var panels kernel.Panels
	panels.PackRows(s.Matrix, candidates)
	n, cols, dst := s.Len(), s.Width(), outcomes.Data()
	parallel.Blocks(n, blockRows, func(from, to int) {
		eachBatch(kernel.Product, s.Data()[from*cols:to*cols], panels, func(first, end int, products []float64) {
			squares, closest := s.squares[from+first:from+end], closest[from+first:from+end]
			for t, row := range candidates {
				outcome, square := dst[t*n+from+first:], s.squares[row]
				for i, before := range closest {
					outcome[i] = min(max(square-2*products[i*len(candidates)+t]+squares[i], 0), before)
				}
			}
		})
	})
}
