package sklearn

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func metricFunctions() []*entry {
	const averaged = "labels pos_label average zero_division=0"
	return []*entry{
		metric("accuracy_score", "metrics.Accuracy", "sample_weight", func(o *options) any {
			truth, predicted, _ := o.labelVectors()
			return o.weights().Accuracy(truth.ints(), predicted.ints())
		}),
		metric("adjusted_rand_score", "metrics.AdjustedRand", "", func(o *options) any {
			return metrics.AdjustedRand(o.truth().vector().numbers, o.response().vector().numbers)
		}),
		labelMetric("balanced_accuracy_score", "metrics.BalancedAccuracy", metrics.BalancedAccuracy[float64]),
		labelMetric("matthews_corrcoef", "metrics.Matthews", metrics.Matthews[float64]),
		metric("precision_score", "metrics.Precision", averaged, averageOf(metrics.Outcomes.Precision)),
		metric("recall_score", "metrics.Recall", averaged, averageOf(metrics.Outcomes.Recall)),
		metric("f1_score", "metrics.F1", averaged, averageOf(metrics.Outcomes.F1)),
		metric("fbeta_score", "metrics.Outcomes.FBeta", averaged+" beta", func(o *options) any {
			return averageOf(o.fBeta)(o)
		}),
		metric("precision_recall_fscore_support", "metrics.ClassificationReport", averaged+" beta", scoresAndSupport),
		metric("confusion_matrix", "metrics.ConfusionMatrix", "labels normalize", confusionMatrix),
		metric("classification_report", "metrics.ClassificationReport",
			"labels target_names digits output_dict zero_division=0", classificationReport),

		errorMetric("mean_absolute_error", "metrics.MAE", metrics.SampleWeights.MAE),
		errorMetric("mean_absolute_percentage_error", "metrics.MAPE", metrics.SampleWeights.MAPE),
		errorMetric("root_mean_squared_error", "metrics.RMSE", metrics.SampleWeights.RMSE),
		errorMetric("r2_score", "metrics.R2", metrics.SampleWeights.R2),
		metric("mean_squared_error", "metrics.MSE", "sample_weight squared", func(o *options) any {
			if o.get("squared") == false { // before release 1.6
				return o.weights().RMSE(o.truth().floats(), o.response().floats())
			}
			return o.weights().MSE(o.truth().floats(), o.response().floats())
		}),

		metric("log_loss", "metrics.LogLoss metrics.MulticlassLogLoss", "labels", func(o *options) any {
			return metrics.MulticlassLogLoss(o.classProbabilities())
		}),
		metric("brier_score_loss", "metrics.Brier metrics.MulticlassBrier", "pos_label", func(o *options) any {
			if len(o.response().vectors()) > 1 {
				return metrics.MulticlassBrier(o.classProbabilities())
			}
			return metrics.Brier(o.binaryScores())
		}),
		metric("roc_auc_score", "metrics.AUC metrics.OneVsRestAUC metrics.OneVsOneAUC", "multi_class average", rocAUC),
		metric("average_precision_score", "metrics.AveragePrecision", "pos_label", func(o *options) any {
			return metrics.AveragePrecision(o.binaryScores())
		}),
		metric("roc_curve", "metrics.ROCCurve metrics.FullROCCurve", "pos_label drop_intermediate", func(o *options) any {
			trace := metrics.FullROCCurve
			if o.is("drop_intermediate") {
				trace = metrics.ROCCurve
			}
			curve := trace(o.binaryScores())
			return []any{curve.FPR, curve.TPR, curve.Thresholds}
		}),
		metric("precision_recall_curve", "metrics.PrecisionRecallCurve", "pos_label", func(o *options) any {
			curve := metrics.PrecisionRecallCurve(o.binaryScores())
			return []any{curve.Precision, curve.Recall, curve.Thresholds}
		}),
		function("metrics.auc", "metrics.Area", "", func(o *options) any {
			return metrics.Area(o.data("x").floats(), o.data("y").floats())
		}),

		function("metrics.silhouette_score", "cluster.Silhouette", "labels metric random_state", func(o *options) any {
			return must(cluster.Silhouette(o.samplesIn("X"), o.data("labels").ints(), o.metric()))
		}),
		function("metrics.silhouette_samples", "cluster.SilhouetteSamples", "labels metric", func(o *options) any {
			return must(cluster.SilhouetteSamples(o.samplesIn("X"), o.data("labels").ints(), o.metric()))
		}),
		function("metrics.pairwise_distances", "pairwise.Distances", "metric p", func(o *options) any {
			return distances(o.metric())(o)
		}),
		function("metrics.pairwise_distances_argmin", "pairwise.Distances", "metric", func(o *options) any {
			between := distances(o.metric())(o).(*mlref.Matrix)
			return mlref.Map(mlref.Range(between.Len()), func(i int) int { return stats.ArgMin(between.Row(i)) })
		}),
		function("metrics.pairwise.euclidean_distances", "pairwise.Distances", "", distances(pairwise.Euclidean)),
		function("metrics.pairwise.manhattan_distances", "pairwise.Distances", "", distances(pairwise.Manhattan)),
		function("metrics.pairwise.cosine_distances", "pairwise.Distances", "", distances(pairwise.Cosine)),
		function("metrics.pairwise.cosine_similarity", "pairwise.CosineSimilarity", "", func(o *options) any {
			return must(pairwise.CosineSimilarity(o.bothMatrices()))
		}),
	}
}

// These are the names that scikit-learn's metrics, in various releases, give to their first two arguments.
var (
	truthNames    = []string{"y_true", "labels_true"}
	responseNames = []string{"y_pred", "y_score", "y_proba", "y_prob", "probas_pred", "labels_pred"}
)

func metric(name, goName, listed string, call func(o *options) any) *entry {
	return function("metrics."+name, goName, listed, call)
}

func (o *options) truth() *data    { return o.firstOf(truthNames) }
func (o *options) response() *data { return o.firstOf(responseNames) }

func (o *options) firstOf(names []string) *data {
	for _, name := range names {
		if value, isGiven := o.changed[name]; isGiven {
			return toData(value)
		}
	}
	refuse("%s without %s", short(o.name), names[0])
	return nil
}

func errorMetric(name, goName string, measure func(w metrics.SampleWeights, truth, predicted []float64) float64) *entry {
	return metric(name, goName, "sample_weight", func(o *options) any {
		return measure(o.weights(), o.truth().floats(), o.response().floats())
	})
}

// weights returns the sample_weight, or ones.
func (o *options) weights() metrics.SampleWeights {
	if o.get("sample_weight") == nil {
		return slices.Repeat([]float64{1}, o.truth().Len())
	}
	return o.data("sample_weight").floats()
}

func labelMetric(name, goName string, measure func(truth, predicted []float64) float64) *entry {
	return metric(name, goName, "", func(o *options) any {
		truth, predicted, _ := o.labelVectors()
		return measure(truth.numbers, predicted.numbers)
	})
}

// labelVectors returns the true and the predicted labels, and the classes to report on.
func (o *options) labelVectors() (truth, predicted, classes *data) {
	if listed := o.optional("labels"); listed != nil {
		vectors := aligned(o.truth(), o.response(), listed)
		return vectors[0], vectors[1], vectors[2]
	}
	vectors := aligned(o.truth(), o.response())
	distinct, _ := mlref.Unique(slices.Concat(vectors[0].numbers, vectors[1].numbers))
	return vectors[0], vectors[1], vectors[0].like(distinct)
}

// tallies returns the outcomes of each class against the rest.
func (o *options) tallies() []metrics.Outcomes {
	truth, predicted, classes := o.labelVectors()
	reported := classes.numbers
	if o.get("average") == "binary" {
		reported = []float64{truth.label(o.get("pos_label"))}
	}
	return mlref.Map(reported, func(class float64) metrics.Outcomes {
		return metrics.TallyFor(class, truth.numbers, predicted.numbers)
	})
}

func (o *options) fBeta(outcomes metrics.Outcomes) float64 {
	return outcomes.FBeta(number(o.get("beta")))
}

func support(outcomes metrics.Outcomes) float64 { return float64(outcomes.TP + outcomes.FN) }

func averageOf(score func(metrics.Outcomes) float64) func(o *options) any {
	return func(o *options) any { return average(o.get("average"), o.tallies(), score) }
}

// average returns the classes' scores if how is None, and otherwise one number.
func average(how any, tallies []metrics.Outcomes, score func(metrics.Outcomes) float64) any {
	scores, supports := mlref.Map(tallies, score), mlref.Map(tallies, support)
	switch {
	case how == nil:
		return scores
	case how == "micro":
		var pooled metrics.Outcomes
		for _, t := range tallies {
			pooled.TN, pooled.FP = pooled.TN+t.TN, pooled.FP+t.FP
			pooled.FN, pooled.TP = pooled.FN+t.FN, pooled.TP+t.TP
		}
		return score(pooled)
	case how == "weighted" && stats.Sum(supports) > 0:
		return floats.Dot(scores, supports) / stats.Sum(supports)
	}
	return stats.Mean(scores)
}

func scoresAndSupport(o *options) any {
	how, tallies := o.get("average"), o.tallies()
	columns := []any{
		average(how, tallies, metrics.Outcomes.Precision), average(how, tallies, metrics.Outcomes.Recall),
		average(how, tallies, o.fBeta), nil,
	}
	if how == nil {
		columns[3] = mlref.Map(tallies, support)
	}
	return columns
}

func confusionMatrix(o *options) any {
	truth, predicted, classes := o.labelVectors()
	counts := metrics.ConfusionMatrix(truth.numbers, predicted.numbers, classes.numbers...).Counts
	if o.get("normalize") == nil {
		return counts
	}
	shares := mlref.FromRows(mlref.Map(counts, mlref.Floats)...)
	rows := mlref.Map(counts, func(row []int) float64 { return stats.Sum(mlref.Floats(row)) })
	columns := stats.ColumnSums(shares)
	for i := range rows {
		for j := range columns {
			total := map[any]float64{"true": rows[i], "pred": columns[j], "all": stats.Sum(rows)}[o.get("normalize")]
			shares.Row(i)[j] /= max(total, 1)
		}
	}
	return shares
}

// classProbabilities returns the truth, the probability of each class, and the classes.
func (o *options) classProbabilities() ([]float64, *mlref.Matrix, []float64) {
	vectors := aligned(o.truth(), cmp.Or(o.optional("labels"), o.truth()))
	classes, _ := mlref.Unique(vectors[1].numbers)
	columns := mlref.Map(o.response().vectors(), (*data).floats)
	if len(columns) == 1 {
		columns = [][]float64{mlref.Map(columns[0], func(p float64) float64 { return 1 - p }), columns[0]}
	}
	return vectors[0].numbers, mlref.FromColumns(columns...), classes
}

// binaryScores returns 1 for each sample of the positive class and 0 for the others, and the scores.
func (o *options) binaryScores() ([]int, []float64) {
	truth := o.truth().vector()
	positive := max(slices.Max(truth.numbers), 1)
	if label := o.get("pos_label"); label != nil {
		positive = truth.label(label)
	} else if short(o.name) == "roc_auc_score" {
		positive = slices.Max(truth.numbers)
	}
	isPositive := mlref.Map(truth.numbers, func(label float64) bool { return label == positive })
	return mlref.Indicator(isPositive), o.response().floats()
}

func rocAUC(o *options) any {
	if len(o.response().vectors()) == 1 {
		return metrics.AUC(o.binaryScores())
	}
	switch [2]any{o.get("multi_class"), o.get("average")} {
	case [2]any{"ovr", "macro"}:
		return metrics.OneVsRestAUC(o.classProbabilities())
	case [2]any{"ovr", "weighted"}:
		return metrics.WeightedOneVsRestAUC(o.classProbabilities())
	case [2]any{"ovo", "macro"}:
		return metrics.OneVsOneAUC(o.classProbabilities())
	}
	o.truth().vector()
	o.refuse("average")
	return nil
}

func (o *options) bothMatrices() (x, y *mlref.Matrix) {
	x = o.samplesIn("X")
	if o.get("Y") == nil {
		return x, x
	}
	return x, o.samplesIn("Y")
}

func distances(metric pairwise.Metric) func(o *options) any {
	return func(o *options) any {
		x, y := o.bothMatrices()
		return must(pairwise.Distances(x, y, metric))
	}
}
