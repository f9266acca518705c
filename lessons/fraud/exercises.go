package fraud

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func drawVariant(seed uint64, randomState uint32) lessons.Variant {
	rng := random.New(seed)
	dirty, _ := drawBoard(rng, publishedListings).spoil(rng)
	return lessons.Variant{
		Tables:   map[string]*frame.Frame{"data.csv": dirty},
		Settings: map[string]any{"random_state": randomState},
	}
}

func publishedVariant() lessons.Variant { return drawVariant(publishedSeed, publishedSeed) }

// prepare does what every sheet starts with, and records the counts by which an instructor can tell where a student
// went astray.
func prepare(r *lessons.Run, v lessons.Variant) *project {
	p := split(r, clean(r, v.Tables["data.csv"]), v.RandomState())
	p.balance("classes", part{"train", p.train}, part{"test", p.test})
	p.addFeatures()
	return p
}

// A convergedFit is the sheets' detector, fitted on the training part. Unlike the text's, its solver runs to the optimum,
// so no answer depends on where it stops.
type convergedFit struct {
	trial
	name     string
	settings linear.Logistic
}

func (p *project) converge(name string, c float64, numbers, categories []string) convergedFit {
	settings := lessons.Choose(p.Run, linear.Logistic{C: c, Tol: new(1e-8), MaxIter: 10_000})
	return convergedFit{p.detector(mlref.Any(settings), numbers, categories).fit(name), name, settings}
}

// validate cross-validates the detector. Any solver finds the same optimum, so the folds take the quickest, unless
// a detour has left Tol at its default.
func (f convergedFit) validate() validation {
	if f.settings.Tol != nil {
		f.model = mlref.Any(linear.NewtonLogistic{C: f.settings.C, Start: f.fitted.Final.(*linear.LogisticModel)})
	}
	return f.crossValidate(f.name)
}

// These margins cover harmless styles: scaling by the sample deviation, features rounded to four decimals, and float32.
const (
	// Those styles moved the test log-loss by at most 2.5e-5 on 40 variants.
	logLossNoise = 5e-5
	// float32, the worst of them, stops L-BFGS early. That moves a probability near the threshold by about 1e-4, and
	// one in a thousand by 9e-4.
	clearance = 1e-3
	// In float32, a probability closer than this to 0 or 1 has too few digits left for its logarithm.
	saturation = 1e-5
)

// requireClear keeps a variant from students if a harmless style could flip one of its predictions.
func requireClear(r *lessons.Run, p predictions, threshold float64) {
	touches := func(probability float64) bool { return math.Abs(probability-threshold) < clearance }
	r.Require(!slices.ContainsFunc(p.probabilities, touches), "no probability lies at a threshold")
}

// requireUnsaturated keeps a variant from students if float32 would change its log-loss.
func requireUnsaturated(r *lessons.Run, p predictions) {
	misses := mlref.Zip(p.truth, p.probabilities, func(truth int, probability float64) float64 {
		return math.Abs(float64(truth) - probability)
	})
	r.Require(stats.Max(misses) < 1-saturation, "no prediction is both wrong and all but certain")
}

var (
	priceFill   = lessons.AskDecimal("price_fill", 1, "The value with which the fitted pipeline fills a missing `price`.")
	testLogLoss = lessons.AskDecimal("test_log_loss", 3, "The log-loss of the predicted probabilities on the test part.").
			WithNoise(logLossNoise)

	detectorMistakes = []*lessons.Detour{
		fitOnAll, refitOnTest, lessons.NoStratify, leakedColumn, lessons.AccuracyForF1, labelEncoding, scoredOnTrain,
	}
)

var finalModel = &lessons.Exercise{
	Name:  "final-model",
	Title: "A fraud detector, from a dirty table to its final test",
	Task:  lessons.Sheet(files, "data", "detector", "final-model"),
	Questions: []lessons.Question{
		lessons.AskDecimal("cv_f1", 3, "The mean of the five folds' F1."),
		lessons.AskDecimal("test_f1", 3, "F1 on the test part."),
		lessons.AskDecimal("test_precision", 3, "Precision on the test part."),
		lessons.AskDecimal("test_recall", 3, "Recall on the test part."),
		testLogLoss,
		priceFill,
	},
	Draw:         drawVariant,
	Published:    publishedVariant,
	Solve:        solveFinalModel,
	Mistakes:     detectorMistakes,
	Alternatives: []*lessons.Detour{typicalPerFold},
	RuledOut:     []*lessons.Detour{duplicatesKept, groupsOnAll, signedDeviation, gapsAsZeros, pooledF1},
}

func solveFinalModel(r *lessons.Run, v lessons.Variant) {
	final := prepare(r, v).converge("final", 10, engineered, categories)
	if !r.Takes(lessons.Preview) { // Cross-validation takes most of the time.
		folds := lessons.Choose(r, final.validate())
		r.Record("cv_f1", folds.mean(lessons.Choose(r, lessons.BinaryScoring)).f1)
		requireClear(r, folds.predictions, 0.5)
	}

	tested := final.predict()
	test := tested.score(lessons.Choose(r, lessons.BinaryScoring))
	recordConfusion(r, "test_confusion", tested.outcomesAt(0.5))
	r.Record("test_f1", test.f1)
	r.Record("test_precision", test.precision)
	r.Record("test_recall", test.recall)
	r.Record("test_log_loss", test.logLoss)
	r.Record("price_fill", final.priceFill())
	r.Require(test.f1 > 0.5, "the detector works")
	requireClear(r, tested, 0.5)
	requireUnsaturated(r, tested)
}

var homeworkThresholds = []float64{0.3, 0.5, 0.7}

func atThreshold(name string, cut float64) string { return fmt.Sprintf("%s_at_%.0f", name, 100*cut) }

func thresholdQuestions() (questions []lessons.Question) {
	for _, cut := range homeworkThresholds {
		at := fmt.Sprintf(" at the threshold %v.", cut)
		questions = append(questions,
			lessons.AskDecimal(atThreshold("f1", cut), 3, "F1"+at),
			lessons.AskDecimal(atThreshold("precision", cut), 3, "Precision"+at),
			lessons.AskDecimal(atThreshold("recall", cut), 3, "Recall"+at),
			lessons.Ask(atThreshold("missed", cut), lessons.Whole, "The frauds missed"+at),
			lessons.Ask(atThreshold("false_alarms", cut), lessons.Whole, "The honest listings flagged"+at),
		)
	}
	choice := lessons.Ask("choice", lessons.Written, "Which threshold would you give the board, and why?")
	return append(questions, testLogLoss, priceFill, choice)
}

var thresholdsHomework = &lessons.Exercise{
	Name:      "thresholds",
	Title:     "What three thresholds cost on the test part",
	Task:      lessons.Sheet(files, "data", "detector", "thresholds"),
	Questions: thresholdQuestions(),
	Draw:      drawVariant,
	Published: publishedVariant,
	Solve:     solveThresholds,
	Mistakes:  detectorMistakes,
	RuledOut:  []*lessons.Detour{duplicatesKept, groupsOnAll, signedDeviation, gapsAsZeros},
}

func solveThresholds(r *lessons.Run, v lessons.Variant) {
	p := prepare(r, v)
	final := p.converge("final", 10, engineered, categories)
	tested := final.predict()
	scoring := lessons.Choose(r, lessons.BinaryScoring)
	outcomes := p.thresholds("test_thresholds", tested, homeworkThresholds)
	for i, cut := range homeworkThresholds {
		flagged := metrics.Threshold(tested.probabilities, cut)
		r.Record(atThreshold("f1", cut), scoring.F1(tested.truth, flagged))
		r.Record(atThreshold("precision", cut), scoring.Precision(tested.truth, flagged))
		r.Record(atThreshold("recall", cut), scoring.Recall(tested.truth, flagged))
		r.Record(atThreshold("missed", cut), outcomes[i].FN)
		r.Record(atThreshold("false_alarms", cut), outcomes[i].FP)
		requireClear(r, tested, cut)
	}
	r.Record("test_log_loss", scoring.LogLoss(tested.truth, tested.probabilities))
	r.Record("price_fill", final.priceFill())

	low, high := outcomes[0], outcomes[len(outcomes)-1]
	r.Require(low.FN < high.FN && low.FP > high.FP, "the threshold trades missed frauds for false alarms")
	requireUnsaturated(r, tested)
}

var groupSizeHomework = &lessons.Exercise{
	Name:  "group-size",
	Title: "Does the size of a listing's group help?",
	Task:  lessons.Sheet(files, "data", "detector", "group-size"),
	Questions: []lessons.Question{
		lessons.AskDecimal("mean_group_size", 2, "The mean of `group_size` over the training part.").WithNoise(1e-4),
		lessons.AskDecimal("cv_f1_before", 3, "The mean of the five folds' F1 without `group_size`."),
		lessons.AskDecimal("cv_f1_after", 3, "The same with `group_size`."),
		lessons.AskDecimal("cv_log_loss_after", 3, "The mean of the five folds' log-loss with `group_size`.").
			WithNoise(logLossNoise),
		lessons.Ask("verdict", lessons.Written,
			"Did the feature work? Say what you would conclude from a difference of this size."),
	},
	Draw:      drawVariant,
	Published: publishedVariant,
	Solve:     solveGroupSize,
	Mistakes: []*lessons.Detour{
		pricedGroupSize, groupsOnAll, lessons.NoStratify, leakedColumn, lessons.AccuracyForF1, labelEncoding,
	},
	Alternatives: []*lessons.Detour{typicalPerFold, sizePerFold},
	RuledOut:     []*lessons.Detour{duplicatesKept, signedDeviation, gapsAsZeros, pooledF1},
}

func solveGroupSize(r *lessons.Run, v lessons.Variant) {
	p := prepare(r, v)
	after := p.converge("after", 10, with(engineered, "group_size"), categories).validate()
	scoring := lessons.Choose(r, lessons.BinaryScoring)
	r.Record("mean_group_size", stats.Mean(p.train.Floats("group_size")))
	if !r.Takes(lessons.Preview) {
		before := p.converge("before", 10, engineered, categories).validate()
		r.Record("cv_f1_before", lessons.Choose(r, before).mean(scoring).f1)
		requireClear(r, before.predictions, 0.5)
	}
	r.Record("cv_f1_after", lessons.Choose(r, after).mean(scoring).f1)
	r.Record("cv_log_loss_after", after.mean(scoring).logLoss)
	requireClear(r, after.predictions, 0.5)
	requireUnsaturated(r, after.predictions)
}

var aboveTypicalHomework = &lessons.Exercise{
	Name:  "above-typical",
	Title: "The whole project again: is a price above the typical one?",
	Task:  lessons.Sheet(files, "data", "above-typical"),
	Questions: []lessons.Question{
		lessons.Ask("train_above", lessons.Whole, "How many listings of the training part have the target 1."),
		lessons.AskDecimal("baseline_accuracy", 3,
			"The test accuracy of always answering the training part's commoner class."),
		lessons.AskDecimal("cv_accuracy", 3, "The mean of the five folds' accuracy."),
		lessons.AskDecimal("test_accuracy", 3, "Accuracy on the test part."),
		testLogLoss,
		lessons.Ask("leaks", lessons.Written,
			"For each of `price`, `complaints`, `fraud` and the deviation from the typical price, say why it is left out."),
	},
	Draw:      drawVariant,
	Published: publishedVariant,
	Solve:     solveAboveTypical,
	Mistakes:  []*lessons.Detour{tiesAreAbove, groupsOnAll, priceAsFeature, keptUnpriced, scoredOnTrain},
	RuledOut:  []*lessons.Detour{duplicatesKept, gapsAsZeros},
}

func solveAboveTypical(r *lessons.Run, v lessons.Variant) {
	p := prepare(r, v).aboveTypical()
	baseline := p.detector(alwaysCommonest, priceBlind, categories).fit("baseline")
	final := p.converge("final", 1, priceBlind, with(categories, "memory_gb"))
	r.Record("train_above", stats.Sum(p.labels(p.train)))
	if !r.Takes(lessons.Preview) {
		folds := final.validate()
		r.Record("cv_accuracy", folds.mean(lessons.BinaryScoring).accuracy)
		requireClear(r, folds.predictions, 0.5)
	}

	tested := final.predict()
	test := tested.score(lessons.Choose(r, lessons.BinaryScoring))
	guessed := baseline.predict().score(lessons.BinaryScoring)
	r.Record("baseline_accuracy", guessed.accuracy)
	r.Record("test_accuracy", test.accuracy)
	r.Record("test_log_loss", test.logLoss)
	r.Require(test.accuracy > guessed.accuracy+0.05, "the model beats the baseline by five points")
	requireClear(r, tested, 0.5)
}
