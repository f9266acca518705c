package stats

import "math"

// DropNaN returns the values that are not NaN.
func DropNaN(values []float64) []float64 {
	kept, n := make([]float64, len(values)), 0
	for _, v := range values {
		kept[n] = v
		n += oneIf(!math.IsNaN(v))
	}
	return kept[:n]
}

// NaNSum is [Sum] with zero in the place of each NaN.
func NaNSum(values []float64) float64 {
	sum, _ := sumPresent(values)
	return sum
}

// NaNMean is [Mean] skipping NaN.
func NaNMean(values []float64) float64 {
	sum, present := sumPresent(values)
	return sum / float64(present)
}

// NaNVar is [Var] skipping NaN.
func NaNVar(values []float64, ddof int) float64 {
	sum, present := sumPresent(values)
	mean := sum / float64(present)
	squares := SumOf(len(values), func(terms []float64, from int) {
		for i, v := range values[from:][:len(terms)] {
			terms[i] = keepIf((v-mean)*(v-mean), !math.IsNaN(v))
		}
	})
	return perDegree(squares, present-ddof)
}

// NaNStd is [Std] skipping NaN.
func NaNStd(values []float64, ddof int) float64 { return math.Sqrt(NaNVar(values, ddof)) }

// NaNMin is [Min] skipping NaN.
func NaNMin(values []float64) float64 { return Min(DropNaN(values)) }

// NaNMax is [Max] skipping NaN.
func NaNMax(values []float64) float64 { return Max(DropNaN(values)) }

// NaNMedian is [Median] skipping NaN.
func NaNMedian(values []float64) float64 { return MedianInPlace(DropNaN(values)) }

// NaNQuantile is [Quantile] skipping NaN.
func NaNQuantile(values []float64, q float64) float64 { return QuantilesInPlace(DropNaN(values), q)[0] }

// sumPresent adds zeros for the NaNs, since dropping them would regroup the sum.
func sumPresent(values []float64) (sum float64, present int) {
	sum = SumOf(len(values), func(terms []float64, from int) {
		count := 0
		for i, v := range values[from:][:len(terms)] {
			terms[i] = keepIf(v, !math.IsNaN(v))
			count += oneIf(!math.IsNaN(v))
		}
		present += count
	})
	return sum, present
}

// keepIf returns v or zero, without a branch.
func keepIf(v float64, keep bool) float64 {
	return math.Float64frombits(math.Float64bits(v) & -uint64(oneIf(keep)))
}
