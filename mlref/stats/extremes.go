package stats

import (
	"math"
)

// Min returns the smallest value.
func Min(values []float64) float64 { return valueAt(values, ArgMin(values)) }

// Max returns the largest value.
func Max(values []float64) float64 { return valueAt(values, ArgMax(values)) }

func valueAt(values []float64, i int) float64 {
	if i < 0 {
		return math.NaN()
	}
	return values[i]
}

// ArgMin returns the position of the first NaN or else of the first smallest
// value, and -1 if there are no values.
func ArgMin[T Number](values []T) int { return argMaxOfMultiple(values, -1) }

// ArgMax returns the position of the first NaN or else of the first largest
// value, and -1 if there are no values.
func ArgMax[T Number](values []T) int { return argMaxOfMultiple(values, 1) }

func argMaxOfMultiple[T Number](values []T, sign T) int {
	if len(values) == 0 {
		return -1
	}
	at, largest := 0, sign*values[0]
	for i, v := range values {
		if v *= sign; !(v <= largest) {
			if math.IsNaN(float64(v)) {
				return i
			}
			at, largest = i, v
		}
	}
	return at
}
