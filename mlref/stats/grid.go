package stats

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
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
	return mlref.Map(Linspace(start, stop, n), func(power float64) float64 {
		whole := math.RoundToEven(power)
		return math.Pow10(int(whole)) * libm.Exp((power-whole)*math.Ln10)
	})
}

// Arange returns start, start + step and so on, short of stop. As in NumPy,
// rounding can let in a last value that equals stop.
func Arange(start, stop, step float64) []float64 {
	return ramp(start, (start+step)-start, max(int(math.Ceil((stop-start)/step)), 0))
}

// ramp returns start + i·step for each i below n.
func ramp(start, step float64, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = start + float64(float64(i)*step)
	}
	return values
}
