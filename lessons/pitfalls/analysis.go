package pitfalls

import (
	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// repeats is how many splits are drawn to show the spread that luck alone gives.
const repeats = 12

var logistic = mlref.Any(linear.Logistic{MaxIter: 1000})

func analyse(r *lessons.Run) {
	r.Step("data")
	rng := random.New(seed.Of(r))
	draw := func(name string, counts ...int) workflow {
		table := drawCustomers(rng, counts...)
		r.Data(name, table)
		return workflow{Run: r, table: table, model: logistic, randomState: randomState.Of(r)}
	}
	even, small := draw("even", 200, 200, 200), draw("small", 80, 80, 40)
	spam, skewed := draw("spam", 940, 60), draw("skewed", 800, 150, 50)
	const rows, columns = 100, 500
	noise := mlref.NewMatrix(rows, columns, rng.Normal(0, 1, rows*columns))

	r.Step("logistic-leakage")
	compare(r, "preparation", even,
		way{"right", func(*workflow) {}},
		way{"fit_on_all", func(w *workflow) { w.fitOnAll = true }},
		way{"refit_on_test", func(w *workflow) { w.refitOnTest = true }})
	selectFromNoise(r, noise, even.folds())

	r.Step("forest-gap")
	gaps(r, even)

	r.Step("stratification")
	shares(r, small)
	nearestNeighbours(r, small)

	r.Step("logistic-encoding")
	compare(r, "encodings", even,
		way{"one_hot", func(*workflow) {}},
		way{"ordinal", func(w *workflow) { w.encoding = inOrder }},
		way{"label", func(w *workflow) { w.encoding = alphabetical }})
	unseenCategory(r, even.table)

	r.Step("logistic-cross-validation")
	splitOrFolds(r, small)

	r.Step("logistic-imbalance")
	imbalance(r, "spam", spam)
	imbalance(r, "skewed", skewed)
}

type way struct {
	name   string
	change func(*workflow)
}

// compare scores each way on the test part, against the first.
func compare(r *lessons.Run, name string, base workflow, ways ...way) {
	table := r.Table(name, "way", "accuracy", "accuracy_change", "log_loss").Loosen(golden.Tolerance{
		Column: "log_loss", Relative: 1e-7, Reason: "L-BFGS amplifies last-bit noise along its path",
	})
	tests := mlref.Map(ways, func(way way) judged {
		w := base
		way.change(&w)
		return w.test()
	})
	for i, test := range tests {
		table.Add(ways[i].name, test.accuracy(), test.accuracy()-tests[0].accuracy(), test.logLoss())
	}
}

// selectFromNoise shows leakage at its worst: a transformer that sees the
// labels, on features that say nothing of them.
func selectFromNoise(r *lessons.Run, noise *mlref.Matrix, folds selection.Splitter) {
	coins := mlref.Map(mlref.Range(noise.Len()), func(i int) int { return i % 2 })
	best := preprocess.SelectKBest[int]{K: new(20)}
	score := func(pipeline compose.Pipeline[*mlref.Matrix, int]) float64 {
		return lessons.Must(selection.CrossValScore(pipeline, noise, coins, folds, selection.Accuracy)).Mean()
	}
	r.Table("selection", "way", "cv_accuracy").
		Add("right", score(compose.PipeSupervised(best, logistic))).
		Add("fit_on_all", score(compose.Pipe(compose.Frozen(lessons.Must(best.Fit(noise, coins))), logistic)))
}

// diagnose reads two accuracies as the text does, with bounds taken from its examples.
func diagnose(train, test float64) string {
	switch gap := train - test; {
	case gap < 0:
		return "test above training"
	case gap > 0.4:
		return "check the test set"
	case gap > 0.1:
		return "overfit"
	case train < 0.7:
		return "underfit"
	}
	return "good"
}

func gaps(r *lessons.Run, w workflow) {
	table := r.Table("gaps", "forest", "train", "test", "gap", "diagnosis")
	add := func(name string, depth int) {
		w.model = mlref.Any(ensemble.ForestClassifier{Trees: 30, MaxDepth: depth, RandomState: w.randomState})
		onTrain, onTest := w.run()
		train, test := onTrain.accuracy(), onTest.accuracy()
		table.Add(name, train, test, train-test, diagnose(train, test))
	}
	add("depth_1", 1)
	add("depth_3", 3)
	add("unlimited", 0)
	w.unscaledTest = true
	add("unscaled_test", 0)
}

func shares(r *lessons.Run, w workflow) {
	train, test := w.split()
	w.unstratified = true
	plainTrain, plainTest := w.split()
	table := r.Table("shares", "class", "all", "stratified_train", "stratified_test", "plain_train", "plain_test")
	for class := range 3 {
		share := func(part *frame.Frame) float64 {
			return float64(mlref.Count(labels(part), class)) / float64(part.Len())
		}
		table.Add(class, share(w.table), share(train), share(test), share(plainTrain), share(plainTest))
	}
}

// repeated runs a workflow on other splits, and returns its accuracies.
func repeated(w workflow) (train, test []float64) {
	for range repeats {
		w.randomState++
		onTrain, onTest := w.run()
		train, test = append(train, onTrain.accuracy()), append(test, onTest.accuracy())
	}
	return train, test
}

func testAboveTrain(train, test []float64) float64 {
	return stats.Share(mlref.Zip(train, test, func(train, test float64) bool { return test > train }))
}

func nearestNeighbours(r *lessons.Run, w workflow) {
	w.model = mlref.Any(neighbors.Classifier{Neighbors: 15})
	table := r.Table("neighbours", "split", "train", "test", "test_std", "test_above_train")
	for _, name := range []string{"stratified", "plain"} {
		w.unstratified = name == "plain"
		train, test := repeated(w)
		table.Add(name, stats.Mean(train), stats.Mean(test), stats.Std(test, 0), testAboveTrain(train, test))
	}
}

func unseenCategory(r *lessons.Run, table *frame.Frame) {
	known, unseen := table.Select("region"), frame.New(frame.Texts("region", []string{"abroad"}))
	_, err := lessons.Must(preprocess.Ordinal{}.Fit(known)).Transform(unseen)
	r.Record("ordinal_ignores_unseen", err == nil)
	lenient := lessons.Must(preprocess.Ordinal{UnknownValue: new(-1.0)}.Fit(known))
	r.Record("unseen_code", lessons.Must(lenient.Transform(unseen)).At(0, 0))
}

func splitOrFolds(r *lessons.Run, w workflow) {
	train, test := repeated(w)
	folded := mlref.Map(mlref.Range(repeats), func(int) float64 {
		w.randomState++
		folds := lessons.Must(selection.CrossValScore(w.pipeline(), w.table, labels(w.table), w.folds(), selection.Accuracy))
		return folds.Mean()
	})
	table := r.Table("repeats", "way", "mean", "std", "min", "max")
	add := func(way string, scores []float64) {
		table.Add(way, stats.Mean(scores), stats.Std(scores, 0), stats.Min(scores), stats.Max(scores))
	}
	add("one_split", test)
	add("cross_validation", folded)
	r.Record("honest_test_above_train", testAboveTrain(train, test))

	r.Plot(func() lessons.Plot {
		splits := stats.Linspace(1, repeats, repeats)
		return lessons.Plot{
			Title: "The same model and data, split anew", X: "split", Y: "accuracy",
			Series: []lessons.Series{
				{Name: "one split", Style: lessons.LineWithPoints, X: splits, Y: test},
				{Name: "cross-validation", Style: lessons.LineWithPoints, X: splits, Y: folded},
			},
		}
	})
}

func imbalance(r *lessons.Run, name string, w workflow) {
	fitted := w.test()
	table := r.Table(name+"_scores", "model", "accuracy", "balanced_accuracy", "macro_f1", "weighted_f1")
	add := func(model string, j judged) {
		table.Add(model, j.accuracy(), j.score(metrics.BalancedAccuracy),
			j.score(metrics.MacroF1), j.score(metrics.WeightedF1))
	}
	w.model = mlref.Any(dummy.Classifier{Strategy: dummy.MostFrequent})
	add("lazy", w.test())
	add("logistic", fitted)

	report := metrics.ClassificationReport(labels(fitted.rows), lessons.Must(fitted.model.Predict(fitted.rows)))
	classes := r.Table(name+"_report", "class", "precision", "recall", "f1", "support")
	for i, c := range report.Classes {
		classes.Add(report.Labels[i], c.Precision, c.Recall, c.F1, c.Support)
	}
}
