package frame

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// CorrWith returns Pearson's correlation of each column with other, over the
// rows where neither is missing.
func (f *Frame) CorrWith(other []float64) []float64 {
	if len(other) != f.rows {
		check.Refuse("frame.CorrWith", "%d values to correlate with %d rows", len(other), f.rows)
	}
	return eachColumn(f.columns, f.rows, func(c Column) float64 {
		values := c.numbers()
		if corr := stats.Corr(other, values); !math.IsNaN(corr) {
			return corr
		}
		rows := completeRows(f.rows, []Column{c, {floats: other}})
		return stats.Corr(mlref.Take(other, rows), mlref.Take(values, rows))
	})
}

// Corr returns Pearson's correlation of each pair of columns, over the rows
// where both are finite. It is NaN where either is constant. Like pandas, it
// accumulates by Welford's method.
func (f *Frame) Corr() *mlref.Matrix {
	columns := mlref.Map(f.columns, Column.numbers)
	whole := mlref.Map(columns, func(column []float64) bool { return !slices.ContainsFunc(column, unusable) })
	rank := make([]int, len(columns)) // among the whole columns
	for k, j := range mlref.Where(whole) {
		rank[j] = k
	}
	products := coMoments(f.rows, mlref.Filter(columns, whole))

	width := len(columns)
	corr := make([]float64, width*width)
	eachColumn(mlref.Range(width), f.rows*width, func(j int) (_ struct{}) {
		for k := range j + 1 {
			if a, b := rank[j], rank[k]; whole[j] && whole[k] {
				corr[j*width+k] = pearson(products[a][b], products[a][a], products[b][b])
			} else {
				corr[j*width+k] = pairCorr(columns[j], columns[k])
			}
			corr[k*width+j] = corr[j*width+k]
		}
		return
	})
	return mlref.NewMatrix(width, width, corr)
}

// unusable reports whether v is NaN or infinite.
func unusable(v float64) bool { return math.IsNaN(v - v) }

func pearson(xy, xx, yy float64) float64 {
	divisor := math.Sqrt(xx * yy)
	if divisor == 0 {
		return math.NaN()
	}
	return max(-1, min(1, xy/divisor))
}

func pairCorr(xs, ys []float64) float64 {
	var count, meanX, meanY, xx, yy, xy float64
	for i, x := range xs {
		y := ys[i]
		if unusable(x) || unusable(y) {
			continue
		}
		count++
		dx, dy, share := x-meanX, y-meanY, 1/count
		meanX += float64(share * dx)
		meanY += float64(share * dy)
		xx += float64((x - meanX) * dx)
		yy += float64((y - meanY) * dy)
		xy += float64((x - meanX) * dy)
	}
	return pearson(xy, xx, yy)
}

// coMoments returns the lower triangle of pairCorr's sums for columns with no
// gaps, whose running means are the same in every pair.
func coMoments(rows int, columns [][]float64) [][]float64 {
	// Four rows at a time, so that a sum is loaded and stored once for four products.
	const block = 4
	products := make([][]float64, len(columns))
	for j := range products {
		products[j] = make([]float64, j+1)
	}
	means, before := make([]float64, len(columns)), make([][block]float64, len(columns))
	for from := 0; from < rows; from += block {
		var shares [block]float64
		for i := range shares {
			shares[i] = 1 / float64(from+i+1)
		}
		for j, column := range columns {
			var after [block]float64
			before[j] = after
			for i, v := range column[from:min(from+block, rows)] {
				before[j][i] = v - means[j]
				means[j] += float64(shares[i] * before[j][i])
				after[i] = v - means[j]
			}
			sums := products[j]
			for k := range before[:len(sums)] {
				d := &before[k]
				sums[k] = sums[k] + float64(after[0]*d[0]) + float64(after[1]*d[1]) +
					float64(after[2]*d[2]) + float64(after[3]*d[3])
			}
		}
	}
	return products
}
