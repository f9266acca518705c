package metrics

import (
	"cmp"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Report holds the figures of scikit-learn's classification_report.
type Report[L cmp.Ordered] struct {
	Labels   []L           // every true or predicted label, sorted
	Classes  []ClassScores // of each label against the rest
	Accuracy float64
	Macro    ClassScores // the plain mean over classes
	Weighted ClassScores // the mean weighted by support
	Micro    ClassScores // from pooled counts, so each equals the accuracy
}

// ClassScores are one row of a [Report].
type ClassScores struct {
	Precision, Recall, F1 float64
	Support               int // true samples
}

// ClassificationReport scores each class and averages the scores.
func ClassificationReport[L cmp.Ordered](truth, predicted []L) Report[L] {
	return report("ClassificationReport", truth, predicted)
}

func report[L cmp.Ordered](n name, truth, predicted []L) Report[L] {
	labels, outcomes := tallyEach(n, truth, predicted)
	var pooled Outcomes
	for _, o := range outcomes {
		pooled.TP, pooled.FP, pooled.FN = pooled.TP+o.TP, pooled.FP+o.FP, pooled.FN+o.FN
	}
	classes := mlref.Map(outcomes, classScores)
	return Report[L]{
		Labels:   labels,
		Classes:  classes,
		Accuracy: pooled.Recall(),
		Macro:    average(classes, slices.Repeat([]float64{1}, len(classes))),
		Weighted: average(classes, mlref.Map(classes, func(c ClassScores) float64 { return float64(c.Support) })),
		Micro:    classScores(pooled),
	}
}

func classScores(o Outcomes) ClassScores {
	return ClassScores{o.Precision(), o.Recall(), o.F1(), o.TP + o.FN}
}

func average(classes []ClassScores, weights []float64) ClassScores {
	mean := func(score func(ClassScores) float64) float64 { return weightedMean(mlref.Map(classes, score), weights) }
	return ClassScores{
		Precision: mean(func(c ClassScores) float64 { return c.Precision }),
		Recall:    mean(func(c ClassScores) float64 { return c.Recall }),
		F1:        mean(func(c ClassScores) float64 { return c.F1 }),
		Support:   stats.Sum(mlref.Map(classes, func(c ClassScores) int { return c.Support })),
	}
}

func weightedMean(values, weights []float64) float64 {
	return stats.Sum(mlref.Zip(values, weights, func(v, w float64) float64 { return v * w })) / stats.Sum(weights)
}

// MacroPrecision is the mean precision of the classes.
func MacroPrecision[L cmp.Ordered](truth, predicted []L) float64 {
	return report("MacroPrecision", truth, predicted).Macro.Precision
}

// MacroRecall is the mean recall of the classes.
func MacroRecall[L cmp.Ordered](truth, predicted []L) float64 {
	return report("MacroRecall", truth, predicted).Macro.Recall
}

// MacroF1 is the mean F1 of the classes.
func MacroF1[L cmp.Ordered](truth, predicted []L) float64 {
	return report("MacroF1", truth, predicted).Macro.F1
}

// WeightedPrecision is the mean precision of the classes, weighted by support.
func WeightedPrecision[L cmp.Ordered](truth, predicted []L) float64 {
	return report("WeightedPrecision", truth, predicted).Weighted.Precision
}

// WeightedF1 is the mean F1 of the classes, weighted by support. Weighted
// recall and the micro averages all equal [Accuracy].
func WeightedF1[L cmp.Ordered](truth, predicted []L) float64 {
	return report("WeightedF1", truth, predicted).Weighted.F1
}

// BalancedAccuracy is the mean recall of the classes that occur in the truth.
func BalancedAccuracy[L cmp.Ordered](truth, predicted []L) float64 {
	_, outcomes := tallyEach("BalancedAccuracy", truth, predicted)
	outcomes = slices.DeleteFunc(outcomes, func(o Outcomes) bool { return o.TP+o.FN == 0 })
	return stats.Mean(mlref.Map(outcomes, Outcomes.Recall))
}

// Matthews is the correlation between true and predicted classes, from -1 to
// 1, and 0 if either never varies (Gorodkin, 2004, for more than two).
func Matthews[L cmp.Ordered](truth, predicted []L) float64 {
	_, outcomes := tallyEach("Matthews", truth, predicted)
	n := len(truth)
	covariance, trueSpread, predictedSpread := 0, n*n, n*n
	for _, o := range outcomes {
		actual, called := o.TP+o.FN, o.TP+o.FP
		covariance += o.TP*n - actual*called
		trueSpread -= actual * actual
		predictedSpread -= called * called
	}
	return ratio(float64(covariance), math.Sqrt(float64(trueSpread)*float64(predictedSpread)))
}
