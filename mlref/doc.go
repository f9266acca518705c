// Package mlref is a machine-learning library that gives the digits of NumPy,
// pandas and scikit-learn. This package holds what its subjects share: the
// [Matrix], and the interfaces that let any estimator into a pipeline, a
// cross-validation or a search.
//
// An estimator is a plain struct of settings, and its zero value is
// scikit-learn's default. Where zero is itself a legal setting, such as a
// ridge penalty, the field is a pointer and nil means the default:
// Ridge{Alpha: new(0.0)}. A RandomState field is always a seed, zero included;
// nothing here is unseeded.
//
// Fit leaves the estimator and its inputs alone and returns a separate model,
// which is safe for concurrent use.
//
// Class labels are ints, in any range; compose.Labelled adapts a classifier
// to other labels. A missing number is NaN.
//
// One build gives the same bits on every run and at any GOMAXPROCS.
//
// # Errors
//
// What the Python libraries refuse, mlref refuses too, with a message of the
// form "package.Name: cause". A function that returns an error returns that
// one. A function that returns a plain value, such as a metric or an operation
// on a table, panics with it. Such a panic inside a fallible call, such as a
// metric's in a cross-validation, comes back as that call's error, and a lesson
// reports either kind with the step that it ended.
//
// A result is NaN only where the Python library's is NaN too, such as the AUC
// of a single class. The exception is package stats, where a minimum, maximum
// or quantile of no values is NaN as their mean is.
package mlref
