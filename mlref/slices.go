package mlref

import (
	"fmt"
)

// Map returns f of each value: what NumPy writes as arithmetic on an array.
func Map[T, U any](values []T, f func(T) U) []U {
	mapped := make([]U, len(values))
	for i, v := range values {
		mapped[i] = f(v)
	}
	return mapped
}

// Zip returns f of each pair of values. The slices must be equally long.
func Zip[S, T, U any](a []S, b []T, f func(S, T) U) []U {
	sameLength("mlref.Zip", len(a), len(b))
	zipped := make([]U, len(a))
	for i := range a {
		zipped[i] = f(a[i], b[i])
	}
	return zipped
}

// Take returns the values at the given positions: NumPy's values[rows].
func Take[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for to, from := range rows {
		taken[to] = values[from]
	}
	return taken
}

// Where returns the positions at which mask is true.
func Where(mask []bool) []int {
	rows := make([]int, 0, Count(mask, true))
	for i, set := range mask {
		if set {
			rows = append(rows, i)
		}
	}
	return rows
}

// Filter returns the values at which mask is true: NumPy's values[mask].
func Filter[T any](values []T, mask []bool) []T {
	sameLength("mlref.Filter", len(values), len(mask))
	return Take(values, Where(mask))
}

// Not inverts a mask.
func Not(mask []bool) []bool { return Map(mask, func(set bool) bool { return !set }) }

// Count returns how many values equal wanted.
func Count[T comparable](values []T, wanted T) int {
	count := 0
	for _, v := range values {
		if v == wanted {
			count++
		}
	}
	return count
}

// Floats converts whole numbers to floats.
func Floats(values []int) []float64 { return Map(values, func(v int) float64 { return float64(v) }) }

// Indicator converts a mask to labels: 1 for true and 0 for false.
func Indicator(mask []bool) []int {
	return Map(mask, func(set bool) int {
		if set {
			return 1
		}
		return 0
	})
}

// Range returns 0, 1, … n-1.
func Range(n int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = i
	}
	return values
}

// A List is a slice of samples, such as documents, as [Rows].
type List[T any] []T

// Len returns the number of samples.
func (l List[T]) Len() int { return len(l) }

// Take returns the given samples, in that order.
func (l List[T]) Take(rows []int) List[T] { return Take(l, rows) }

func sameLength(name string, a, b int) {
	if a != b {
		panic(fmt.Sprintf("%s: slices of lengths %d and %d", name, a, b))
	}
}
