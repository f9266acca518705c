package metrics

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// Outcomes are the four cells of a binary confusion matrix: true and false
// negatives and positives.
type Outcomes struct{ TN, FP, FN, TP int }

// Tally counts the outcomes of two classes, with 1 as the positive one. For one
// class among several, see [TallyFor].
func Tally(truth, predicted []int) Outcomes { return tally("Tally", truth, predicted) }

func tally(n name, truth, predicted []int) Outcomes {
	n.binary(truth, predicted)
	return TallyFor(1, truth, predicted)
}

// TallyFor counts the outcomes of one class against all the others.
func TallyFor[L comparable](positive L, truth, predicted []L) Outcomes {
	name("TallyFor").paired(len(truth), len(predicted))
	var actual, called, both int
	for i, label := range truth {
		a, c := bit(label == positive), bit(predicted[i] == positive)
		actual, called, both = actual+a, called+c, both+a&c
	}
	return Outcomes{TN: len(truth) - actual - called + both, FP: called - both, FN: actual - both, TP: both}
}

// Total returns the number of samples.
func (o Outcomes) Total() int { return o.TN + o.FP + o.FN + o.TP }

// Accuracy is (TP + TN) / total.
func (o Outcomes) Accuracy() float64 { return ratio(o.TP+o.TN, o.Total()) }

// Precision is TP / (TP + FP).
func (o Outcomes) Precision() float64 { return ratio(o.TP, o.TP+o.FP) }

// Recall is TP / (TP + FN), the true positive rate.
func (o Outcomes) Recall() float64 { return ratio(o.TP, o.TP+o.FN) }

// Specificity is TN / (TN + FP), the recall of the negative class.
func (o Outcomes) Specificity() float64 { return ratio(o.TN, o.TN+o.FP) }

// F1 is the harmonic mean of precision and recall: 2TP / (2TP + FP + FN).
func (o Outcomes) F1() float64 { return o.FBeta(1) }

// FBeta is the harmonic mean in which recall weighs β² times as much as
// precision. A β of 0 gives the precision, and an infinite one the recall.
func (o Outcomes) FBeta(beta float64) float64 {
	if !(beta >= 0) {
		name("FBeta").refuse("beta is %v, but must be at least 0", beta)
	}
	weight := float64(beta * beta)
	if math.IsInf(weight, 1) {
		return o.Recall()
	}
	return ratio((1+weight)*float64(o.TP), float64(weight*float64(o.TP+o.FN))+float64(o.TP+o.FP))
}

// Accuracy is the share of predictions that are right, for any number of
// classes.
func Accuracy[L comparable](truth, predicted []L) float64 {
	name("Accuracy").paired(len(truth), len(predicted))
	areClasses("Accuracy", truth, predicted)
	right := 0
	for i, label := range truth {
		right += bit(label == predicted[i])
	}
	return float64(right) / float64(len(truth))
}

// Precision is the share of predicted 1s that are right.
func Precision(truth, predicted []int) float64 {
	return tally("Precision", truth, predicted).Precision()
}

// Recall is the share of true 1s that were found.
func Recall(truth, predicted []int) float64 { return tally("Recall", truth, predicted).Recall() }

// F1 is the harmonic mean of [Precision] and [Recall]. For more than two
// classes, see [MacroF1].
func F1(truth, predicted []int) float64 { return tally("F1", truth, predicted).F1() }

// Threshold turns scores into predictions: 1 where a score is at least the
// threshold, and 0 elsewhere.
func Threshold(scores []float64, threshold float64) []int {
	return mlref.Map(scores, func(score float64) int { return bit(score >= threshold) })
}

// ratio is a/b, or 0 if b is 0.
func ratio[T int | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// bit is 1 for true and 0 for false. Counting with it needs no branch, which
// the processor would mispredict on shuffled labels.
func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
