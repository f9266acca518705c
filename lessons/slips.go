package lessons

import (
	"fmt"
	"maps"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// commonSlips are the slips that students make in any exercise. Each changes a type of choice, and so applies to every
// exercise that passes such a choice through [Choose]. The exported ones can be listed among an exercise's Mistakes,
// to have its variants screened for them.
var commonSlips = []*Detour{
	FixedSeed(42), defaultTestSize, NoStratify, stratified, unshuffledFolds,
	defaultStrategy, dropFirst, defaultC, defaultTol,
	SwappedScores, AccuracyForF1, WeightedAverage, macroAverage, microAverage, logLossOfLabels, negativeLogLoss,
	indexForValue,
}

// FixedSeed is the slip of using one random_state, such as the lesson's, in place of the student's own. The seed 42 is
// tried in every exercise that hands out a random_state.
func FixedSeed(seed uint32) *Detour {
	return Change(fmt.Sprint("random-state-", seed),
		fmt.Sprintf("The rows were shuffled with random_state=%d. Use your own, from variant.json.", seed),
		func(v *Variant) {
			if _, given := v.Settings["random_state"]; given {
				v.Settings = maps.Clone(v.Settings)
				v.Settings["random_state"] = seed
			}
		})
}

// Slips in splitting the rows.
var (
	// NoStratify drops stratify= from a split.
	NoStratify = Change("no-stratify",
		"The split was not stratified, so the two parts have different shares of each class. "+
			"Pass stratify= to train_test_split.",
		func(h *selection.Holdout) { h.Stratify = false })
	stratified = Change("stratified",
		"The split was stratified. That is sound practice, but it draws other rows than the sheet's plain split.",
		func(h *selection.Holdout) { h.Stratify = true })
	defaultTestSize = Change("default-test-size",
		"A quarter of the rows was set aside, which is the default. Pass the sheet's test_size to train_test_split.",
		func(h *selection.Holdout) {
			if h.TestSize != 0 {
				h.TestSize = 0.25
			}
		})
	unshuffledFolds = either("unshuffled-folds",
		"The folds were not shuffled, as happens with cv=5. Pass the sheet's folds, with shuffle=True.",
		on(func(k *selection.KFold) { k.Shuffle, k.RandomState = false, 0 }),
		on(func(k *selection.StratifiedKFold) { k.Shuffle, k.RandomState = false, 0 }))
)

// Slips in the settings of a model or a transformer.
var (
	defaultStrategy = Change("default-strategy",
		"Gaps were filled with the mean, which is SimpleImputer's default. Pass the sheet's strategy.",
		func(i *preprocess.Imputer) { i.Strategy = preprocess.Mean })
	dropFirst = Change("drop-first",
		"The first category of each column was dropped, which changes a regularised fit. Keep every category.",
		func(o *preprocess.OneHot) { o.Drop = preprocess.DropFirst })
	defaultC = Change("default-c",
		"C was left at its default. Pass the sheet's C to LogisticRegression.",
		func(l *linear.Logistic) {
			if l.C != 0 {
				l.C = 1
			}
		})
	defaultTol = either("default-tol",
		"tol was left at its default, so the solver stopped short of the best fit. Pass the sheet's tol.",
		on(func(l *linear.Logistic) { l.Tol = nil }),
		on(func(l *linear.Lasso) { l.Tol = nil }),
		on(func(e *linear.ElasticNet) { e.Tol = nil }))
)

// Scoring is the choice of the functions that score a classifier.
type Scoring struct {
	Precision, Recall, F1 func(truth, predicted []int) float64
	LogLoss               func(truth []int, probabilities []float64) float64
}

// BinaryScoring scores the class 1, as scikit-learn does by default.
var BinaryScoring = Scoring{metrics.Precision, metrics.Recall, metrics.F1, metrics.LogLoss}

// Slips in scoring.
var (
	// SwappedScores gives precision for recall, and recall for precision.
	SwappedScores = Change("precision-recall-swapped",
		"Precision and recall are swapped, as happens when the predictions are passed first. The truth comes first.",
		func(s *Scoring) { s.Precision, s.Recall = s.Recall, s.Precision })
	// AccuracyForF1 gives accuracy for F1.
	AccuracyForF1 = Change("accuracy-for-f1",
		"Accuracy was given in place of F1. It is what a classifier scores by default, and on a rare class it "+
			"flatters. Ask for F1 by name.",
		func(s *Scoring) { s.F1 = metrics.Accuracy })
	// WeightedAverage scores with average="weighted", under which recall is accuracy.
	WeightedAverage = Change("weighted-average",
		`The scores were averaged over the classes with average="weighted", which hides a rare class. `+
			"Score the classes as the sheet asks.",
		func(s *Scoring) {
			s.Precision, s.Recall, s.F1 = metrics.WeightedPrecision, metrics.Accuracy, metrics.WeightedF1
		})
	macroAverage = Change("macro-average",
		`The scores were averaged over the classes with average="macro". Score the positive class alone.`,
		func(s *Scoring) {
			s.Precision, s.Recall, s.F1 = metrics.MacroPrecision, metrics.MacroRecall, metrics.MacroF1
		})
	microAverage = Change("micro-average",
		`The scores were taken with average="micro", which turns each of them into accuracy. `+
			"Score the classes as the sheet asks.",
		func(s *Scoring) { s.Precision, s.Recall, s.F1 = metrics.Accuracy, metrics.Accuracy, metrics.Accuracy })
	logLossOfLabels = Change("log-loss-of-labels",
		"The log-loss was computed from the predicted labels. Give log_loss the probabilities from predict_proba.",
		func(s *Scoring) {
			s.LogLoss = func(truth []int, probabilities []float64) float64 {
				return metrics.LogLoss(truth, mlref.Floats(metrics.Threshold(probabilities, 0.5)))
			}
		})
	negativeLogLoss = Change("negative-log-loss",
		"The log-loss has the minus sign of scikit-learn's neg_log_loss. Take its absolute value.",
		func(s *Scoring) {
			s.LogLoss = func(truth []int, probabilities []float64) float64 { return -metrics.LogLoss(truth, probabilities) }
		})
)

// A pick is the choice of what to report of the best candidate.
type pick struct {
	value    any
	position int
}

// Pick returns the candidate at a position, such as the degree that argmin found.
func Pick[T any](r *Run, candidates []T, position int) any {
	return Choose(r, pick{candidates[position], position}).value
}

var indexForValue = Change("index-for-value",
	"The best candidate's position, counted from 0 as argmin and argmax count, was given in place of its value. "+
		"Look the value up at that position.",
	func(p *pick) { p.value = p.position })
