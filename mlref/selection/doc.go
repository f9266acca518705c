// Package selection splits samples, cross-validates estimators and searches
// among them, drawing the same rows as sklearn.model_selection for the same
// RandomState.
//
// A function takes any samples that are [mlref.Rows], targets of any ordered
// type, and any estimator of those. It never guesses a splitter or a scorer:
// where scikit-learn has cv=5, write StratifiedKFold{} for a classifier and
// KFold{} otherwise. A fit that fails, or a metric that refuses a fold, is an
// error and not a score of NaN.
//
// Folds and candidates run in parallel, so an estimator, a scorer or a metric
// of your own must be safe for concurrent use.
package selection
