package selection

import (
	"cmp"

	"github.com/coursecheck/coursecheck/mlref/metrics"
)

// These functions are ready [Scorer]s, each the one that scikit-learn calls by
// the name in its comment. Pass them as they are: CrossValScore(…, Accuracy).

// Accuracy is "accuracy".
func Accuracy[Y comparable](trial *Trial[Y]) (float64, error) {
	return Metric(metrics.Accuracy[Y])(trial)
}

// BalancedAccuracy is "balanced_accuracy".
func BalancedAccuracy[Y cmp.Ordered](trial *Trial[Y]) (float64, error) {
	return Metric(metrics.BalancedAccuracy[Y])(trial)
}

// Precision is "precision".
func Precision(trial *Trial[int]) (float64, error) { return Metric(metrics.Precision)(trial) }

// Recall is "recall".
func Recall(trial *Trial[int]) (float64, error) { return Metric(metrics.Recall)(trial) }

// F1 is "f1".
func F1(trial *Trial[int]) (float64, error) { return Metric(metrics.F1)(trial) }

// MacroF1 is "f1_macro".
func MacroF1[Y cmp.Ordered](trial *Trial[Y]) (float64, error) {
	return Metric(metrics.MacroF1[Y])(trial)
}

// WeightedF1 is "f1_weighted".
func WeightedF1[Y cmp.Ordered](trial *Trial[Y]) (float64, error) {
	return Metric(metrics.WeightedF1[Y])(trial)
}

// AUC is "roc_auc".
func AUC(trial *Trial[int]) (float64, error) { return Ranking(metrics.AUC)(trial) }

// AveragePrecision is "average_precision".
func AveragePrecision(trial *Trial[int]) (float64, error) {
	return Ranking(metrics.AveragePrecision)(trial)
}

// NegLogLoss is "neg_log_loss".
func NegLogLoss[Y cmp.Ordered](trial *Trial[Y]) (float64, error) {
	return Negated(ClassProbabilities(metrics.MulticlassLogLoss[Y]))(trial)
}

// R2 is "r2".
func R2(trial *Trial[float64]) (float64, error) { return Metric(metrics.R2)(trial) }

// NegMAE is "neg_mean_absolute_error".
func NegMAE(trial *Trial[float64]) (float64, error) { return Loss(metrics.MAE)(trial) }

// NegMSE is "neg_mean_squared_error".
func NegMSE(trial *Trial[float64]) (float64, error) { return Loss(metrics.MSE)(trial) }

// NegRMSE is "neg_root_mean_squared_error".
func NegRMSE(trial *Trial[float64]) (float64, error) { return Loss(metrics.RMSE)(trial) }
