package metrics

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Residuals returns truth minus prediction, for each sample.
func Residuals(truth, predicted []float64) []float64 {
	name("Residuals").paired(len(truth), len(predicted))
	return mlref.Zip(truth, predicted, func(t, p float64) float64 { return t - p })
}

// MAE is the mean absolute error.
func MAE(truth, predicted []float64) float64 {
	return meanError("MAE", truth, predicted, absoluteErrors)
}

func absoluteErrors(terms, truth, predicted []float64) {
	for i := range terms {
		terms[i] = math.Abs(truth[i] - predicted[i])
	}
}

// MSE is the mean squared error.
func MSE(truth, predicted []float64) float64 {
	return meanError("MSE", truth, predicted, squaredErrors)
}

func squaredErrors(terms, truth, predicted []float64) {
	for i := range terms {
		terms[i] = (truth[i] - predicted[i]) * (truth[i] - predicted[i])
	}
}

// RMSE is the square root of [MSE].
func RMSE(truth, predicted []float64) float64 {
	return math.Sqrt(meanError("RMSE", truth, predicted, squaredErrors))
}

// MAPE is the mean of |error| / |truth|, as a share and not a percentage. As in
// scikit-learn, a truth of zero counts as 2⁻⁵², which makes the result vast.
func MAPE(truth, predicted []float64) float64 {
	return meanError("MAPE", truth, predicted, relativeErrors)
}

func relativeErrors(terms, truth, predicted []float64) {
	for i := range terms {
		terms[i] = math.Abs(truth[i]-predicted[i]) / max(math.Abs(truth[i]), epsilon)
	}
}

// R2 is the share of the truth's variance that the predictions explain:
// 1 - Σ(y - ŷ)² / Σ(y - ȳ)². A constant truth scores 1 if predicted exactly,
// and otherwise 0. As in scikit-learn, a single sample scores NaN.
func R2(truth, predicted []float64) float64 {
	return explained(len(truth), meanError("R2", truth, predicted, squaredErrors), stats.Var(truth, 0))
}

func explained(samples int, unexplained, total float64) float64 {
	switch {
	case samples < 2:
		return math.NaN()
	case total == 0:
		return float64(bit(unexplained == 0))
	}
	return 1 - unexplained/total
}

// meanError averages the terms that fill computes, a run of samples at a time.
func meanError(n name, truth, predicted []float64, fill func(terms, truth, predicted []float64)) float64 {
	n.paired(len(truth), len(predicted))
	sum := stats.SumOf(len(truth), func(terms []float64, from int) { fill(terms, truth[from:], predicted[from:]) })
	if !(sum <= math.MaxFloat64) {
		n.finite("true value", truth)
		n.finite("prediction", predicted)
	}
	return sum / float64(len(truth))
}
