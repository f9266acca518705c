package metrics

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A name is that of the metric that the user called, for its refusals.
type name string

func (n name) refuse(format string, args ...any) { check.Refuse("metrics."+string(n), format, args...) }

// paired refuses anything but one prediction for each of at least one sample.
func (n name) paired(truth, predicted int) {
	switch {
	case truth != predicted:
		n.refuse("%d true values but %d predictions", truth, predicted)
	case truth == 0:
		n.refuse("no samples")
	}
}

func (n name) finite(what string, values []float64) {
	for i, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			n.refuse("%s %d is %v", what, i, v)
		}
	}
}

func (n name) probabilities(values []float64) {
	for _, p := range values {
		if !(p >= 0 && p <= 1) {
			n.refuse("%v is not a probability", p)
		}
	}
}

// rowsAddUp refuses a row whose sum is not 1, by the test of numpy.allclose.
func (n name) rowsAddUp(probabilities *mlref.Matrix) {
	for i := range probabilities.Len() {
		if sum := stats.Sum(probabilities.Row(i)); math.Abs(1-sum) > 1e-8+1e-5*sum {
			n.refuse("the probabilities of row %d add up to %v, not 1", i, sum)
		}
	}
}

// areClasses refuses labels that are fractions or not finite, such as a
// regressor's predictions.
func areClasses[L any](n name, lists ...[]L) {
	for _, list := range lists {
		numbers, _ := any(list).([]float64)
		for _, v := range numbers {
			if v != math.Trunc(v) || math.IsInf(v, 0) {
				n.refuse("the label %v is not a class", v)
			}
		}
	}
}

// twoLabels returns the lowest and highest label, and refuses any third.
func (n name) twoLabels(lists ...[]int) (low, high int) {
	low, high = math.MaxInt, math.MinInt
	for _, labels := range lists {
		for _, label := range labels {
			low, high = min(low, label), max(high, label)
		}
	}
	if high-low == 1 {
		return low, high
	}
	others := 0
	for _, labels := range lists {
		for _, label := range labels {
			others += bit(label != low) & bit(label != high)
		}
	}
	if others > 0 {
		classes, _ := mlref.Unique(slices.Concat(lists...))
		n.refuse("it is for two classes, but there are %d: use a metric that averages over classes", len(classes))
	}
	return low, high
}

// binary refuses anything but pairs of labels from one class, or from 1 and another.
func (n name) binary(truth, predicted []int) {
	n.paired(len(truth), len(predicted))
	if low, high := n.twoLabels(truth, predicted); low != high && low != 1 && high != 1 {
		n.refuse("the positive class is 1, but the labels are %d and %d: use TallyFor", low, high)
	}
}

// scoredClass returns the class that a binary classifier's score stands for:
// the greater of two labels, or 1 if the truth has only one.
func (n name) scoredClass(truth []int) int {
	if low, high := n.twoLabels(truth); low != high {
		return high
	}
	return 1
}
