package metrics

import (
	"cmp"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A ROC curve gives the false and true positive rates of calling every score
// from Thresholds[i] up positive. It starts at (0, 0), with an infinite
// threshold.
type ROC struct{ FPR, TPR, Thresholds []float64 }

// ROCCurve traces the curve from scores for the greater of two labels. Like
// roc_curve, it drops a point midway between two equal steps.
func ROCCurve(truth []int, scores []float64) ROC {
	return rankBinary("ROCCurve", truth, scores).roc(true)
}

// FullROCCurve is [ROCCurve] with a point for every distinct score.
func FullROCCurve(truth []int, scores []float64) ROC {
	return rankBinary("FullROCCurve", truth, scores).roc(false)
}

func (r ranking) roc(dropIntermediate bool) ROC {
	var curve ROC
	add := func(c cut) {
		curve.FPR = append(curve.FPR, float64(c.fp)/float64(len(r.negatives)))
		curve.TPR = append(curve.TPR, float64(c.tp)/float64(len(r.positives)))
		curve.Thresholds = append(curve.Thresholds, c.threshold)
	}
	before, last, seen := cut{}, cut{threshold: math.Inf(1)}, 0
	for c := range r.cuts {
		midway := seen >= 2 && c.fp-last.fp == last.fp-before.fp && c.tp-last.tp == last.tp-before.tp
		if !midway || !dropIntermediate {
			add(last)
		}
		before, last, seen = last, c, seen+1
	}
	add(last)
	return curve
}

// AUC is the area under the ROC curve, from scores for the greater of two
// labels: the chance that a positive sample outscores a negative one, with a
// tie counting half. As in scikit-learn, it is NaN unless both classes occur.
func AUC(truth []int, scores []float64) float64 { return rankBinary("AUC", truth, scores).auc() }

func (r ranking) auc() float64 {
	twiceArea, last := 0, cut{}
	for c := range r.cuts {
		twiceArea += (c.fp - last.fp) * (c.tp + last.tp)
		last = c
	}
	return float64(twiceArea) / float64(2*last.fp*last.tp)
}

// Area is the area under any curve by the trapezoid rule. It needs two points,
// and an x that only rises or only falls.
func Area(x, y []float64) float64 {
	name("Area").paired(len(x), len(y))
	rises, falls := false, false
	for i := 1; i < len(x); i++ {
		rises, falls = rises || x[i] > x[i-1], falls || x[i] < x[i-1]
	}
	switch {
	case len(x) < 2:
		name("Area").refuse("a curve needs at least two points")
	case rises && falls:
		name("Area").refuse("x both rises and falls")
	case falls:
		return -stats.Trapezoid(y, x)
	}
	return stats.Trapezoid(y, x)
}

// OneVsRestAUC is the mean [AUC] of each class against the rest, from a
// model's PredictProba and Classes.
func OneVsRestAUC[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) float64 {
	areas, _ := oneVsRest("OneVsRestAUC", truth, probabilities, classes)
	return stats.Mean(areas)
}

// WeightedOneVsRestAUC is [OneVsRestAUC] with classes weighted by support.
func WeightedOneVsRestAUC[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) float64 {
	return weightedMean(oneVsRest("WeightedOneVsRestAUC", truth, probabilities, classes))
}

func oneVsRest[L cmp.Ordered](
	n name, truth []L, probabilities *mlref.Matrix, classes []L,
) (areas, supports []float64) {
	columns := trueColumns(n, truth, probabilities, classes)
	n.rowsAddUp(probabilities)
	areas, supports = make([]float64, len(classes)), make([]float64, len(classes))
	parallel.For(len(classes), func(k int) {
		r := rank(columns, k, probabilities.Col(k))
		areas[k], supports[k] = r.auc(), float64(len(r.positives))
	})
	return areas, supports
}

// OneVsOneAUC is the mean [AUC] over all ordered pairs of classes, from a
// model's PredictProba and Classes (Hand and Till, 2001).
func OneVsOneAUC[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) float64 {
	columns := trueColumns("OneVsOneAUC", truth, probabilities, classes)
	name("OneVsOneAUC").rowsAddUp(probabilities)
	members := make([][]int, len(classes))
	for i, k := range columns {
		members[k] = append(members[k], i)
	}
	areas := make([][]float64, len(classes))
	parallel.For(len(classes), func(k int) {
		if len(members[k]) == 0 {
			return
		}
		scores := probabilities.Col(k)
		positives := stats.Sort(mlref.Take(scores, members[k]))
		for other, rows := range members {
			if other != k && len(rows) > 0 {
				areas[k] = append(areas[k], ranking{stats.Sort(mlref.Take(scores, rows)), positives}.auc())
			}
		}
	})
	return stats.Mean(slices.Concat(areas...))
}
