package metrics

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
)

var (
	mseForRMSE = lessons.Change("mse-for-rmse",
		"The mean squared error was given as RMSE. Take its square root, to get back to pizzas.",
		func(f *formulas) { f.rmse = metrics.MSE })
	wrongDivisor = lessons.Change("wrong-ddof",
		"The deviation was divided by n − 1, as pandas does by default. The sheet asks for n: pass ddof=0.",
		func(f *formulas) { f.ddof = 1 })
	swappedR2 = lessons.Change("r2-arguments-swapped",
		"r2_score was given the forecast first. R² is not symmetric: the true values come first.",
		func(f *formulas) { f.r2 = swapped(metrics.R2) })
	flippedResiduals = lessons.Change("residual-sign",
		"The residuals were taken as forecast minus sales. A residual is what happened minus what was forecast.",
		func(f *formulas) { f.residuals = swapped(metrics.Residuals) })
	signedCorrelation = lessons.Change("signed-residuals",
		"Temperature was correlated with the residuals themselves. To ask whether errors grow, take their absolute values.",
		func(f *formulas) { f.size = func(residual float64) float64 { return residual } })
	arithmeticF1 = lessons.Change("arithmetic-f1",
		"F1 was taken as the plain average of precision and recall. It is their harmonic mean.",
		func(s *lessons.Scoring) {
			s.F1 = func(truth, flagged []int) float64 {
				return (metrics.Precision(truth, flagged) + metrics.Recall(truth, flagged)) / 2
			}
		})
	aucOfLabels = lessons.Change("auc-of-labels",
		"AUC was computed from the flags, which leaves one point of the curve. Give roc_auc_score the scores.",
		func(scores *ranking) { *scores = mlref.Floats(metrics.Threshold(*scores, 0.5)) })
)

func swapped[T any](metric func(truth, predicted []float64) T) func(truth, predicted []float64) T {
	return func(truth, predicted []float64) T { return metric(predicted, truth) }
}
