package stats

import (
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// NumPy adds runs of up to pairwiseRun values in eight interleaved lanes, and
// halves anything longer.
const (
	pairwiseRun = 128
	lanes       = 8
)

// Sum adds the values pairwise, in the order of numpy.sum (Higham, "The
// accuracy of floating point summation", 1993).
func Sum[T Number](values []T) (sum T) {
	if floats, ok := any(values).([]float64); ok {
		return T(sumFloats(floats))
	}
	for _, v := range values {
		sum += v
	}
	return sum
}

func sumFloats(values []float64) float64 {
	switch {
	case len(values) > valuesPerTask:
		return addHalves(len(values), func(from, to int) float64 { return sumFloats(values[from:to]) })
	case len(values) > pairwiseRun:
		half := pairwiseHalf(len(values))
		return sumFloats(values[:half]) + sumFloats(values[half:])
	}
	return kernel.SumRun(values)
}

func pairwiseHalf(n int) int { return n / 2 &^ (lanes - 1) }

// addHalves halves a long sum as [Sum] does, and gives each half to a core.
func addHalves(n int, sum func(from, to int) float64) float64 {
	ends, sums := [3]int{0, pairwiseHalf(n), n}, make([]float64, 2)
	parallel.For(2, func(i int) { sums[i] = sum(ends[i], ends[i+1]) })
	return sums[0] + sums[1]
}

// SumOf is the [Sum] of n terms that are never all in memory. It calls fill to
// compute the terms from position from onwards into a short buffer.
func SumOf(n int, fill func(terms []float64, from int)) float64 {
	return sumOf(0, n, make([]float64, min(n, pairwiseRun)), fill)
}

func sumOf(from, n int, buffer []float64, fill func([]float64, int)) float64 {
	if n > len(buffer) {
		half := pairwiseHalf(n)
		return sumOf(from, half, buffer, fill) + sumOf(from+half, n-half, buffer, fill)
	}
	fill(buffer[:n], from)
	return kernel.SumRun(buffer[:n])
}

// CumSum returns the running totals.
func CumSum[T Number](values []T) []T {
	totals := make([]T, len(values))
	var total T
	for i, v := range values {
		total += v
		totals[i] = total
	}
	return totals
}

// Diff returns each value minus the one before it.
func Diff[T Number](values []T) []T {
	steps := make([]T, max(len(values)-1, 0))
	parallel.Blocks(len(steps), valuesPerTask, func(from, to int) {
		steps := steps[from:to]
		before, after := values[from:][:len(steps)], values[min(from+1, len(values)):][:len(steps)]
		if floats, ok := any(steps).([]float64); ok {
			kernel.Subtract(floats, any(after).([]float64), any(before).([]float64))
			return
		}
		for i := range steps {
			steps[i] = after[i] - before[i]
		}
	})
	return steps
}

// Trapezoid integrates y over x by the trapezoidal rule. The arguments are in
// the order of numpy.trapezoid.
func Trapezoid(y, x []float64) float64 {
	mustPair(y, x)
	return SumOf(max(len(x)-1, 0), func(areas []float64, from int) {
		x, y := x[from:], y[from:]
		for i := range areas {
			areas[i] = (x[i+1] - x[i]) * (y[i+1] + y[i]) / 2
		}
	})
}
