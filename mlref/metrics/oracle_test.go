package metrics_test

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/metrics"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func timed[T, P, R any](c *oracle.Case, name string, metric func(T, P) R, truth T, predicted P) R {
	return oracle.TimedValue(c, name, func() R { return metric(truth, predicted) })
}

func wantEach[T, P any](c *oracle.Case, truth T, predicted P, byName map[string]func(T, P) float64) {
	for name, metric := range byName {
		c.Want(name, timed(c, name, metric, truth, predicted))
	}
}

func reportRow(s metrics.ClassScores) []float64 {
	return []float64{s.Precision, s.Recall, s.F1, float64(s.Support)}
}

var operations = oracle.Operations{
	"binary": func(c *oracle.Case) {
		truth, predicted := c.Ints("truth"), c.Ints("predicted")
		wantEach(c, truth, predicted, map[string]func(_, _ []int) float64{
			"accuracy": metrics.Accuracy[int], "precision": metrics.Precision, "recall": metrics.Recall, "f1": metrics.F1,
		})
		o := metrics.Tally(truth, predicted)
		c.Want("cells", []int{o.TN, o.FP, o.FN, o.TP})
		c.Exact("fbeta", o.FBeta(c.Float("beta")))
		c.Exact("specificity", o.Specificity())
	},
	"multiclass": func(c *oracle.Case) {
		truth, predicted := c.Ints("truth"), c.Ints("predicted")
		wantEach(c, truth, predicted, map[string]func(_, _ []int) float64{
			"balanced_accuracy": metrics.BalancedAccuracy[int], "matthews": metrics.Matthews[int],
			"macro_f1": metrics.MacroF1[int],
		})
		confusion := oracle.TimedValue(c, "confusion", func() metrics.Confusion[int] {
			return metrics.ConfusionMatrix(truth, predicted)
		})
		c.Want("confusion", slices.Concat(confusion.Counts...))
		c.Want("chosen_confusion", slices.Concat(metrics.ConfusionMatrix(truth, predicted, c.Ints("chosen")...).Counts...))

		r := timed(c, "report", metrics.ClassificationReport[int], truth, predicted)
		c.Want("labels", r.Labels)
		c.Exact("report", slices.Concat(mlref.Map(append(r.Classes, r.Macro, r.Weighted, r.Micro), reportRow)...))
		c.Exact("averages", []float64{
			r.Accuracy, metrics.MacroPrecision(truth, predicted), metrics.MacroRecall(truth, predicted),
			metrics.WeightedPrecision(truth, predicted), metrics.WeightedF1(truth, predicted),
		})
	},
	"regression": func(c *oracle.Case) {
		wantEach(c, c.Floats("truth"), c.Floats("predicted"), map[string]func(_, _ []float64) float64{
			"mae": metrics.MAE, "mse": metrics.MSE, "rmse": metrics.RMSE, "r2": metrics.R2,
		})
	},
	"scores": func(c *oracle.Case) {
		wantEach(c, c.Ints("truth"), c.Floats("scores"), map[string]func([]int, []float64) float64{
			"log_loss": metrics.LogLoss, "brier": metrics.Brier, "auc": metrics.AUC,
			"average_precision": metrics.AveragePrecision,
		})
	},
	"percentage_error": func(c *oracle.Case) {
		c.Want("mape", timed(c, "mape", metrics.MAPE, c.Floats("truth"), c.Floats("predicted")))
	},
	"adjusted_rand": func(c *oracle.Case) {
		c.Want("index", timed(c, "index", metrics.AdjustedRand[int, int], c.Ints("truth"), c.Ints("predicted")))
	},
	"weighted": func(c *oracle.Case) {
		w, truth, scores := metrics.SampleWeights(c.Floats("weights")), c.Ints("truth"), c.Floats("scores")
		wantEach(c, mlref.Floats(truth), scores, map[string]func(_, _ []float64) float64{
			"mae": w.MAE, "mape": w.MAPE, "mse": w.MSE, "rmse": w.RMSE, "r2": w.R2,
		})
		wantEach(c, truth, scores, map[string]func([]int, []float64) float64{
			"log_loss": w.LogLoss, "brier": w.Brier, "auc": w.AUC,
		})
		wantEach(c, truth, c.Ints("predicted"), map[string]func(_, _ []int) float64{
			"accuracy": w.Accuracy, "precision": w.Precision, "recall": w.Recall, "f1": w.F1,
		})
		both := mlref.FromColumns(mlref.Map(scores, func(p float64) float64 { return 1 - p }), scores)
		c.Want("log_loss", w.MulticlassLogLoss(truth, both, c.Ints("classes")))
		_, totals := w.ConfusionMatrix(truth, c.Ints("three"))
		c.Want("confusion", totals)
		r := w.ClassificationReport(truth, c.Ints("three"))
		c.Want("averages", slices.Concat(reportRow(r.Macro)[:3], reportRow(r.Weighted)[:3], reportRow(r.Micro)[:3]))
	},
	"curves": func(c *oracle.Case) {
		truth, scores, k := c.Ints("truth"), c.Floats("scores"), c.Int("k")
		trace := metrics.FullROCCurve
		if c.Bool("drop_intermediate") {
			trace = metrics.ROCCurve
		}
		roc := timed(c, "roc", trace, truth, scores)
		c.Exact("roc", slices.Concat(roc.FPR, roc.TPR, roc.Thresholds))
		pr := timed(c, "precision_recall", metrics.PrecisionRecallCurve, truth, scores)
		c.Exact("precision_recall", slices.Concat(pr.Precision, pr.Recall, pr.Thresholds))
		c.Want("area", timed(c, "area", metrics.Area, pr.Recall, pr.Precision))
		c.Exact("at_k", []float64{metrics.PrecisionAt(truth, scores, k), metrics.RecallAt(truth, scores, k)})
	},
	"probabilities": func(c *oracle.Case) {
		truth, probabilities, classes := c.Ints("truth"), c.Matrix("probabilities"), c.Ints("classes")
		for name, metric := range map[string]func([]int, *mlref.Matrix, []int) float64{
			"log_loss": metrics.MulticlassLogLoss[int], "brier": metrics.MulticlassBrier[int],
			"auc_ovr": metrics.OneVsRestAUC[int], "auc_ovo": metrics.OneVsOneAUC[int],
			"auc_weighted": metrics.WeightedOneVsRestAUC[int],
		} {
			c.Want(name, oracle.TimedValue(c, name, func() float64 { return metric(truth, probabilities, classes) }))
		}
	},
}
