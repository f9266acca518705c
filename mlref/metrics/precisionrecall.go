package metrics

// A PrecisionRecall curve gives both scores of calling every score from
// Thresholds[i] up positive. Thresholds ascend, and one last point without a
// threshold has precision 1 and recall 0.
type PrecisionRecall struct{ Precision, Recall, Thresholds []float64 }

// PrecisionRecallCurve traces the curve from scores for the class 1.
func PrecisionRecallCurve(truth []int, scores []float64) PrecisionRecall {
	r := rankOnes("PrecisionRecallCurve", truth, scores)
	n := r.len()
	precision, recall, thresholds := make([]float64, n+1), make([]float64, n+1), make([]float64, n)
	precision[n] = 1
	for c := range r.cuts {
		n--
		precision[n], recall[n], thresholds[n] = ratio(c.tp, c.tp+c.fp), 1, c.threshold
		if len(r.positives) > 0 {
			recall[n] = ratio(c.tp, len(r.positives))
		}
	}
	return PrecisionRecall{precision[n:], recall[n:], thresholds[n:]}
}

// AveragePrecision is the mean precision over the thresholds, each weighted by
// the recall that it adds. The scores are for the class 1, which must be the
// greater label.
func AveragePrecision(truth []int, scores []float64) float64 {
	r := rankOnes("AveragePrecision", truth, scores)
	sum, found := 0.0, 0
	for c := range r.cuts {
		sum += float64((c.tp-found)*c.tp) / float64(c.tp+c.fp)
		found = c.tp
	}
	return ratio(sum, float64(found))
}

// rankOnes refuses labels such as 1 and 2, where scikit-learn's positive class
// is not the one that a classifier scores.
func rankOnes(n name, truth []int, scores []float64) ranking {
	n.paired(len(truth), len(scores))
	if positive := n.scoredClass(truth); positive != 1 {
		n.refuse("the greater label must be 1, but is %d", positive)
	}
	return rankBinary(n, truth, scores)
}
