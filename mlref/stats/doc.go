// Package stats has NumPy's reductions, order statistics, rounding and grids.
//
// Sums follow NumPy's order of additions, so they have its bits on every
// machine. No function changes its input. A NaN among the values makes the
// result NaN, except in the functions whose names start with NaN, which skip
// it. What is undefined, such as the mean of nothing, is NaN.
package stats

// A Number is an element of a numeric array.
type Number interface{ int | float64 }
