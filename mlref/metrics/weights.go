package metrics

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// SampleWeights gives the metrics a sample_weight: SampleWeights(w).MAE(truth,
// predicted). Each method is the function of the same name, with sample i
// counted w[i] times.
type SampleWeights []float64

func (w SampleWeights) check(samples int) {
	if w == nil {
		w = SampleWeights{} // To package check, nil would mean equal weights.
	}
	if err := check.Weights(samples, w); err != nil {
		name("SampleWeights").refuse("%w", err)
	}
}

func (w SampleWeights) mean(terms []float64) float64 {
	w.check(len(terms))
	return weightedMean(terms, w)
}

func (w SampleWeights) meanError(n name, truth, predicted []float64, fill func(_, _, _ []float64)) float64 {
	n.paired(len(truth), len(predicted))
	n.finite("true value", truth)
	n.finite("prediction", predicted)
	terms := make([]float64, len(truth))
	fill(terms, truth, predicted)
	return w.mean(terms)
}

// MAE is the weighted [MAE].
func (w SampleWeights) MAE(truth, predicted []float64) float64 {
	return w.meanError("MAE", truth, predicted, absoluteErrors)
}

// MAPE is the weighted [MAPE].
func (w SampleWeights) MAPE(truth, predicted []float64) float64 {
	return w.meanError("MAPE", truth, predicted, relativeErrors)
}

// MSE is the weighted [MSE].
func (w SampleWeights) MSE(truth, predicted []float64) float64 {
	return w.meanError("MSE", truth, predicted, squaredErrors)
}

// RMSE is the weighted [RMSE].
func (w SampleWeights) RMSE(truth, predicted []float64) float64 {
	return math.Sqrt(w.MSE(truth, predicted))
}

// R2 is the weighted [R2].
func (w SampleWeights) R2(truth, predicted []float64) float64 {
	unexplained := w.meanError("R2", truth, predicted, squaredErrors)
	return explained(len(truth), unexplained, w.MSE(truth, slices.Repeat([]float64{w.mean(truth)}, len(truth))))
}

// LogLoss is the weighted [LogLoss].
func (w SampleWeights) LogLoss(truth []int, probability []float64) float64 {
	return w.mean(binaryLogLosses(truth, probability))
}

// MulticlassLogLoss is the weighted [MulticlassLogLoss].
func (w SampleWeights) MulticlassLogLoss(truth []int, probabilities *mlref.Matrix, classes []int) float64 {
	return w.mean(multiclassLogLosses(truth, probabilities, classes))
}

// Brier is the weighted [Brier].
func (w SampleWeights) Brier(truth []int, probability []float64) float64 {
	return w.mean(brierLosses(truth, probability))
}

// AUC is the weighted [AUC].
func (w SampleWeights) AUC(truth []int, scores []float64) float64 {
	n := name("AUC")
	n.paired(len(truth), len(scores))
	n.finite("score", scores)
	w.check(len(truth))
	positive, order := n.scoredClass(truth), stats.ArgSort(scores)
	// Each distinct score, from the highest down, adds a point to the curve.
	fps, tps, sums := []float64{0}, []float64{0}, [2]float64{}
	for k, i := range slices.Backward(order) {
		sums[bit(truth[i] == positive)] += w[i]
		if k == 0 || scores[order[k-1]] != scores[i] {
			fps, tps = append(fps, sums[0]), append(tps, sums[1])
		}
	}
	return stats.Trapezoid(tps, fps) / (sums[0] * sums[1])
}

// ConfusionMatrix returns the labels that occur, sorted, and the total weight
// of the samples of each true class (a row) and predicted class (a column).
func (w SampleWeights) ConfusionMatrix(truth, predicted []int) (labels []int, totals *mlref.Matrix) {
	labels, trueCodes, predictedCodes := encode("ConfusionMatrix", truth, predicted)
	w.check(len(truth))
	totals = mlref.NewMatrix(len(labels), len(labels), nil)
	for i, code := range trueCodes {
		totals.Row(code)[predictedCodes[i]] += w[i]
	}
	return labels, totals
}

// ClassificationReport is the weighted [ClassificationReport], which has the
// macro and weighted averages. Its supports still count samples.
func (w SampleWeights) ClassificationReport(truth, predicted []int) Report[int] {
	r := ClassificationReport(truth, predicted)
	_, totals := w.ConfusionMatrix(truth, predicted)
	actual, called, right := make([]float64, len(r.Labels)), stats.ColumnSums(totals), 0.0
	for k := range r.Classes {
		hits, c := totals.At(k, k), &r.Classes[k]
		actual[k], right = stats.Sum(totals.Row(k)), right+hits
		c.Precision, c.Recall, c.F1 = ratio(hits, called[k]), ratio(hits, actual[k]), ratio(2*hits, actual[k]+called[k])
	}
	r.Accuracy = right / stats.Sum(actual)
	r.Micro = ClassScores{r.Accuracy, r.Accuracy, r.Accuracy, len(truth)}
	r.Macro, r.Weighted = average(r.Classes, slices.Repeat([]float64{1}, len(actual))), average(r.Classes, actual)
	return r
}

// Accuracy is the weighted [Accuracy].
func (w SampleWeights) Accuracy(truth, predicted []int) float64 {
	name("Accuracy").paired(len(truth), len(predicted))
	return w.mean(mlref.Zip(truth, predicted, func(t, p int) float64 { return float64(bit(t == p)) }))
}

// Precision is the weighted [Precision].
func (w SampleWeights) Precision(truth, predicted []int) float64 {
	return w.ofOnes("Precision", truth, predicted).Precision
}

// Recall is the weighted [Recall].
func (w SampleWeights) Recall(truth, predicted []int) float64 {
	return w.ofOnes("Recall", truth, predicted).Recall
}

// F1 is the weighted [F1].
func (w SampleWeights) F1(truth, predicted []int) float64 { return w.ofOnes("F1", truth, predicted).F1 }

// ofOnes returns the scores of the class 1 in a binary problem.
func (w SampleWeights) ofOnes(n name, truth, predicted []int) ClassScores {
	n.binary(truth, predicted)
	r := w.ClassificationReport(truth, predicted)
	if k := slices.Index(r.Labels, 1); k >= 0 {
		return r.Classes[k]
	}
	return ClassScores{}
}
