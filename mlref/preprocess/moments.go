package preprocess

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
)

const epsilon = 0x1p-52

// presentMeans returns the mean and the count of each column's numbers.
func presentMeans(x *mlref.Matrix) (means, counts []float64, err error) {
	totals, err := addUp(x, check.SamplesWithMissing, 2, func(totals, block *mlref.Matrix, _ int) {
		sums, gaps := totals.Row(0), make([]int, block.Width())
		if sparse := block.Sparse(); sparse != nil {
			for k, j := range sparse.Columns {
				sums[j] += orElse(sparse.Values[k], 0)
				gaps[j] += oneIfNaN(sparse.Values[k])
			}
		} else if leastsq.Finite(block.Data()) { // Without NaN to look out for, a scaler's fit is twice as fast.
			for row := range slices.Chunk(block.Data(), len(sums)) {
				kernel.Axpy(1, row, sums)
			}
		} else {
			addPresent(sums, gaps, block.Data())
		}
		for j, missing := range gaps {
			totals.Row(1)[j] = float64(block.Len() - missing)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	counts = totals.Row(1)
	return mlref.Zip(totals.Row(0), counts, func(sum, count float64) float64 { return sum / count }), counts, nil
}

func addPresent(sums []float64, gaps []int, rows []float64) {
	gaps = gaps[:len(sums)]
	for ; len(rows) > 0; rows = rows[len(sums):] {
		for j, v := range rows[:len(sums)] {
			sums[j] += orElse(v, 0)
			gaps[j] += oneIfNaN(v)
		}
	}
}

// presentVariances returns the variance of each column's numbers, by the
// corrected two-pass algorithm (Chan, Golub and LeVeque, "Algorithms for
// computing the sample variance", 1983).
func presentVariances(x *mlref.Matrix, means, counts []float64) ([]float64, error) {
	complete := slices.Min(counts) == float64(x.Len())
	totals, err := addUp(x, check.Shape, 3, func(totals, block *mlref.Matrix, _ int) {
		if block.Sparse() != nil {
			addSparseDeviations(totals.Row(0), totals.Row(1), means, block)
		} else if complete {
			for row := range slices.Chunk(block.Data(), len(means)) {
				kernel.AddMoments(totals.Row(0), totals.Row(1), totals.Row(2), row, means, 0)
			}
		} else {
			addDeviations(totals.Row(0), totals.Row(1), means, block.Data())
		}
	})
	if err != nil {
		return nil, err
	}
	drifts, variances := totals.Row(0), totals.Row(1)
	for j, n := range counts {
		variances[j] = (variances[j] - drifts[j]*drifts[j]/n) / n
	}
	return variances, nil
}

// onlyRounding reports whether a variance is within that algorithm's error.
func onlyRounding(variance, mean, n float64) bool {
	meanError := n * mean * epsilon
	return variance <= float64(n*epsilon*variance)+float64(meanError*meanError)
}

func addDeviations(drifts, squares, means, rows []float64) {
	drifts, squares = drifts[:len(means)], squares[:len(means)]
	for ; len(rows) > 0; rows = rows[len(means):] {
		for j, v := range rows[:len(means)] {
			deviation := orElse(v-means[j], 0)
			drifts[j] += deviation
			squares[j] += float64(deviation * deviation)
		}
	}
}

func addSparseDeviations(drifts, squares, means []float64, x *mlref.Matrix) {
	sparse, zeros := x.Sparse(), slices.Repeat([]float64{float64(x.Len())}, x.Width())
	for k, j := range sparse.Columns {
		deviation := orElse(sparse.Values[k]-means[j], 0)
		drifts[j] += deviation
		squares[j] += float64(deviation * deviation)
		zeros[j]--
	}
	for j, mean := range means {
		drifts[j] -= float64(zeros[j] * mean)
		squares[j] += float64(zeros[j] * mean * mean)
	}
}

// orElse returns v, or fill if v is NaN. A choice between integers needs no
// branch, which the processor would mispredict on scattered gaps.
func orElse(v, fill float64) float64 {
	chosen, other := math.Float64bits(v), math.Float64bits(fill)
	if isNaN(chosen) {
		chosen = other
	}
	return math.Float64frombits(chosen)
}

func oneIfNaN(v float64) int {
	if isNaN(math.Float64bits(v)) {
		return 1
	}
	return 0
}

// isNaN takes the bits of a float: without its sign, NaN is above infinity.
func isNaN(bits uint64) bool { return bits<<1 > 0x7ff<<53 }
