// Package metrics scores predictions against the truth, as sklearn.metrics
// does.
//
// A metric takes the truth first and returns a plain value. It panics with an
// error that names the cause where scikit-learn refuses the data: slices of
// different lengths, no samples, a NaN, a probability outside [0, 1], or three
// classes for a binary metric. Package mlref describes where that error goes.
//
// A ratio of counts with nothing to divide by is 0, as with zero_division=0.
package metrics
