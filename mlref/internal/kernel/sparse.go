package kernel

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// sparseProducts sets each row of dst to the products of a sparse row with the
// rows of p, for the sparse rows from one up to another.
func (p Panels) sparseProducts(dst []float64, s *mlref.Sparse, from, to int) {
	const together = 3 * PanelRows // The sums of this many rows fit in the registers.
	for first := 0; first < p.rows; first += together {
		group := p.Slice(first, min(first+together, p.rows))
		if count := wholePanels(group.rows) / PanelRows; useAVX2 {
			sparseTilesAVX2(dst[first:], p.rows, s.Starts[from:to+1], s.Columns, s.Values,
				group.data, p.stride, p.step, count, group.rows-(count-1)*PanelRows)
			continue
		}
		for i := range to - from {
			columns, values := s.Row(from + i)
			for j := range group.rows {
				sum, lane := 0.0, group.from(j)
				for k, column := range columns {
					sum = math.FMA(values[k], lane[int(column)*p.step], sum)
				}
				dst[i*p.rows+first+j] = sum
			}
		}
	}
}
