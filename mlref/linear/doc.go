// Package linear has the models whose score is a weighted sum of the features:
// scikit-learn's linear_model, LinearSVC and linear discriminant analysis.
//
// scikit-learn's iterative solvers stop short of the optimum, by enough to
// change a printed metric. Those here take the same steps and stop at the same
// one. On badly scaled features such a path amplifies rounding, and
// scikit-learn's own result changes with the last bits of its input; scale them.
// Stochastic gradient descent magnifies rounding even on scaled features, so
// while it can, it repeats scikit-learn's arithmetic bit for bit. The powers of
// the [InvScaling] schedule are the exception.
package linear
