package pitfalls

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Scaling by the sample deviation, the least harmless of the harmless styles, moves the log-loss by less than
// logLossNoise, and the lead of one class over the next by less than clearance.
const logLossNoise, clearance = 1e-4, 1e-3

var soundWorkflow = &lessons.Exercise{
	Name:  "sound-workflow",
	Title: "Three uneven classes, with none of the six mistakes",
	Task:  lessons.Sheet(files, "sound-workflow"),
	Questions: []lessons.Question{
		lessons.AskDecimal("cv_macro_f1", 3, "The mean of the five folds' macro-averaged F1."),
		lessons.AskDecimal("test_accuracy", 3, "Accuracy on the test part."),
		lessons.AskDecimal("test_balanced_accuracy", 3, "Balanced accuracy on the test part."),
		lessons.AskDecimal("test_macro_f1", 3, "Macro-averaged F1 on the test part."),
		lessons.AskDecimal("test_log_loss", 3, "The log-loss of the predicted probabilities on the test part.").
			WithNoise(logLossNoise),
		lessons.AskDecimal("income_fill", 1, "The value with which the fitted pipeline fills a missing `income`.").
			WithNoise(2e-3), // This covers a sum in float32.
	},
	Draw: func(seed uint64, randomState uint32) lessons.Variant {
		return lessons.Variant{
			Tables:   map[string]*frame.Frame{"data.csv": drawCustomers(random.New(seed), 280, 80, 40)},
			Settings: map[string]any{"random_state": randomState},
		}
	},
	Solve: solveWorkflow,
	Mistakes: []*lessons.Detour{
		refitOnTest, fitOnAll, unscaledTest, lessons.NoStratify, labelEncoding, scoredOnTrain, lessons.WeightedAverage,
	},
}

// parts are the final model on the training part and on the test part.
type parts struct{ train, test judged }

func solveWorkflow(r *lessons.Run, v lessons.Variant) {
	model := mlref.Any(lessons.Choose(r, linear.Logistic{Tol: new(1e-8), MaxIter: 10_000}))
	w := lessons.Choose(r, workflow{Run: r, table: v.Tables["data.csv"], model: model, randomState: v.RandomState()})
	train, test := w.run()
	test = lessons.Choose(r, parts{train, test}).test

	f1 := lessons.Choose(r, lessons.Scoring{F1: metrics.MacroF1[int]}).F1
	lead := selection.ClassProbabilities(func(_ []int, probabilities *mlref.Matrix, _ []int) float64 {
		return narrowestLead(probabilities)
	})
	x, y := train.rows, labels(train.rows)
	folds := lessons.Must(selection.CrossValidate(w.pipeline(), x, y, w.folds(), selection.Metric(f1), lead))
	foldF1s, foldLeads := folds[0], folds[1]
	r.Record("cv_macro_f1", foldF1s.Mean())
	r.Record("test_accuracy", test.accuracy())
	r.Record("test_balanced_accuracy", test.score(metrics.BalancedAccuracy))
	r.Record("test_macro_f1", test.score(f1))
	r.Record("test_log_loss", test.logLoss())
	r.Record("income_fill", w.incomeFill())

	narrowest := min(stats.Min(foldLeads), narrowestLead(test.probabilities()))
	r.Require(narrowest > clearance, "no prediction lies between two classes")
	r.Require(test.accuracy() > test.score(metrics.BalancedAccuracy)+0.05, "accuracy flatters the model by five points")
}

// narrowestLead is how near any row's likeliest class comes to the next.
func narrowestLead(probabilities *mlref.Matrix) float64 {
	return stats.Min(mlref.Map(mlref.Range(probabilities.Len()), func(i int) float64 {
		sorted := stats.Sort(probabilities.Row(i))
		return sorted[len(sorted)-1] - sorted[len(sorted)-2]
	}))
}
