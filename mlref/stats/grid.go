package stats

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// Linspace returns n evenly spaced values from start to stop, both included.
func Linspace(start, stop float64, n int) []float64 {
	values := ramp(start, (stop-start)/float64(max(n-1, 1)), n)
	if n > 1 {
		values[n-1] = stop
	}
	return values
}

// Logspace returns ten to the power of each value of [Linspace]. Whole powers
// are exact, and others agree with NumPy's within rounding.
func Logspace(start, stop float64, n int) []float64 {
	values := Linspace(start, stop, n)
	var buffer [pairwiseRun]float64
	for powers := range slices.Chunk(values, len(buffer)) {
		rests := buffer[:len(powers)]
		for i, power := range powers {
			whole := math.RoundToEven(power)
			powers[i], rests[i] = math.Pow10(int(whole)), (power-whole)*math.Ln10
		}
		kernel.Exp(rests, rests)
		for i, rest := range rests {
			powers[i] *= rest
		}
	}
	return values
}

// Arange returns start, start + step and so on, short of stop. As in NumPy,
// rounding can let in a last value that equals stop.
func Arange(start, stop, step float64) []float64 {
	return ramp(start, (start+step)-start, max(int(math.Ceil((stop-start)/step)), 0))
}

// ramp returns start + i·step for each i below n.
func ramp(start, step float64, n int) []float64 {
	values := make([]float64, n)
	parallel.Blocks(n, valuesPerTask, func(from, to int) {
		block, start, step := values[from:to], start, step
		for i := range block {
			block[i] = start + float64(float64(from+i)*step)
		}
	})
	return values
}
