package metrics

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A ranking holds the scores of each class of a binary problem, ascending.
type ranking struct{ negatives, positives []float64 }

// rank sorts the classes apart, which needs no index and halves each sort.
func rank(truth []int, positive int, scores []float64) ranking {
	sorted := make([]float64, len(scores))
	front, back := 0, len(scores)-1
	for i, score := range scores {
		sorted[front], sorted[back] = score, score
		isPositive := bit(truth[i] == positive)
		front, back = front+1-isPositive, back-isPositive
	}
	return ranking{stats.Sort(sorted[:front]), stats.Sort(sorted[front:])}
}

func rankBinary(n name, truth []int, scores []float64) ranking {
	n.paired(len(truth), len(scores))
	n.finite("score", scores)
	return rank(truth, n.scoredClass(truth), scores)
}

func (r ranking) len() int { return len(r.negatives) + len(r.positives) }

// A cut counts the samples that score at least a threshold.
type cut struct {
	threshold float64
	fp, tp    int
}

// cuts yields each distinct score as a threshold, from the highest down.
func (r ranking) cuts(yield func(cut) bool) {
	n, p := len(r.negatives), len(r.positives)
	for n > 0 || p > 0 {
		threshold := math.Inf(-1)
		if n > 0 {
			threshold = r.negatives[n-1]
		}
		if p > 0 {
			threshold = max(threshold, r.positives[p-1])
		}
		for n > 0 && r.negatives[n-1] == threshold {
			n--
		}
		for p > 0 && r.positives[p-1] == threshold {
			p--
		}
		if !yield(cut{threshold, len(r.negatives) - n, len(r.positives) - p}) {
			return
		}
	}
}

// PrecisionAt is the share of 1s among the k highest scores. Of equal scores,
// the earlier sample ranks higher.
func PrecisionAt(truth []int, scores []float64, k int) float64 {
	return tallyTop("PrecisionAt", truth, scores, k).Precision()
}

// RecallAt is the share of all 1s that are among the k highest scores. Of
// equal scores, the earlier sample ranks higher.
func RecallAt(truth []int, scores []float64, k int) float64 {
	return tallyTop("RecallAt", truth, scores, k).Recall()
}

func tallyTop(n name, truth []int, scores []float64, k int) Outcomes {
	n.paired(len(truth), len(scores))
	if k < 0 {
		n.refuse("k is %d, but must be at least 0", k)
	}
	n.finite("score", scores)
	n.twoLabels(truth)
	order := stats.ArgSort(mlref.Map(scores, func(score float64) float64 { return -score }))
	chosen := make([]int, len(scores))
	for _, i := range order[:min(k, len(order))] {
		chosen[i] = 1
	}
	return TallyFor(1, truth, chosen)
}
