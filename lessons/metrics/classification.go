package metrics

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// hundredPatients is the text's confusion matrix.
var hundredPatients = metrics.Outcomes{TP: 8, FP: 5, FN: 2, TN: 85}

func outcomeTable(r *lessons.Run, name, key string) (add func(key any, o metrics.Outcomes)) {
	table := r.Table(name, key, "tp", "fp", "fn", "tn", "sick", "healthy", "flagged",
		"accuracy", "precision", "recall", "miss_rate", "fpr", "f1")
	return func(key any, o metrics.Outcomes) {
		table.Add(key, o.TP, o.FP, o.FN, o.TN, o.TP+o.FN, o.FP+o.TN, o.TP+o.FP,
			o.Accuracy(), o.Precision(), o.Recall(), 1-o.Recall(), 1-o.Specificity(), o.F1())
	}
}

// withErrors returns the same hundred patients, misjudged so many times each way.
func withErrors(falseAlarms, misses int) metrics.Outcomes {
	o := hundredPatients
	return metrics.Outcomes{TP: o.TP + o.FN - misses, FP: falseAlarms, FN: misses, TN: o.TN + o.FP - falseAlarms}
}

func patients(r *lessons.Run) {
	r.Step("patients")
	o, add := hundredPatients, outcomeTable(r, "patients", "model")
	add("model", o)
	add("lazy", withErrors(0, o.TP+o.FN))
	add("no_misses", withErrors(o.FP, 0))
	add("no_false_alarms", withErrors(0, o.FN))
	add("one_sure_case", metrics.Outcomes{TP: 1, FN: 99, TN: 900})

	// The model's errors, shared out in every way between the two kinds.
	add = outcomeTable(r, "error_shares", "misses")
	for misses := range o.FP + o.FN + 1 {
		add(misses, withErrors(o.FP+o.FN-misses, misses))
	}
}

func harmonicMean(a, b float64) float64 { return 2 * a * b / (a + b) }

func means(r *lessons.Run) {
	r.Step("means")
	table := r.Table("means", "case", "precision", "recall", "arithmetic", "harmonic")
	add := func(name string, precision, recall float64) {
		table.Add(name, precision, recall, (precision+recall)/2, harmonicMean(precision, recall))
	}
	add("model", hundredPatients.Precision(), hundredPatients.Recall())
	add("rounded_first", stats.Round(hundredPatients.Precision(), 3), hundredPatients.Recall())
	add("lopsided", 1, 0.1)
}

func twoClassifiers(r *lessons.Run) {
	r.Step("two-classifiers")
	table := r.Table("classifiers", "model", "accuracy", "f1", "implied_prevalence")
	add := func(name string, accuracy, precision, recall float64) {
		errorsPerPositive := 1 - recall + recall*(1/precision-1)
		table.Add(name, accuracy, harmonicMean(precision, recall), (1-accuracy)/errorsPerPositive)
	}
	add("A", 0.95, 0.60, 0.40)
	add("B", 0.92, 0.85, 0.80)
}

func fivePointROC(r *lessons.Run) {
	r.Step("five-point-roc")
	r.Record("five_point_area", metrics.Area([]float64{0, 0.01, 0.05, 0.30, 1}, []float64{0, 0.50, 0.80, 0.95, 1}))
}
