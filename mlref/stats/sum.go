package stats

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
	if len(values) > pairwiseRun {
		half := pairwiseHalf(len(values))
		return sumFloats(values[:half]) + sumFloats(values[half:])
	}
	var a, b, c, d, e, f, g, h float64
	for ; len(values) >= lanes; values = values[lanes:] {
		a, b, c, d = a+values[0], b+values[1], c+values[2], d+values[3]
		e, f, g, h = e+values[4], f+values[5], g+values[6], h+values[7]
	}
	sum := ((a + b) + (c + d)) + ((e + f) + (g + h))
	for _, v := range values {
		sum += v
	}
	return sum
}

func pairwiseHalf(n int) int { return n / 2 &^ (lanes - 1) }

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
	return sumFloats(buffer[:n])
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
	for i := range steps {
		steps[i] = values[i+1] - values[i]
	}
	return steps
}

// Trapezoid integrates y over x by the trapezoidal rule. The arguments are in
// the order of numpy.trapezoid.
func Trapezoid(y, x []float64) float64 {
	mustPair("stats.Trapezoid", y, x)
	return SumOf(max(len(x)-1, 0), func(areas []float64, from int) {
		x, y := x[from:], y[from:]
		for i := range areas {
			areas[i] = (x[i+1] - x[i]) * (y[i+1] + y[i]) / 2
		}
	})
}
