package scoring

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// withoutPurpose completes an exercise that is solved on the design without purpose, which has full rank.
func withoutPurpose(e lessons.Exercise, solve func(design)) *lessons.Exercise {
	e.Task = lessons.Sheet(files, "data", e.Name)
	e.Draw = func(seed uint64, randomState uint32) lessons.Variant {
		return lessons.Variant{
			Tables:   map[string]*frame.Frame{"data.csv": generate(seed)},
			Settings: map[string]any{"random_state": randomState},
		}
	}
	e.Solve = func(r *lessons.Run, v lessons.Variant) {
		solve(newDesign(r, v.Tables["data.csv"].Drop("purpose"), v.RandomState()))
	}
	e.Alternatives = []*lessons.Detour{sampleDeviation}
	e.RuledOut = []*lessons.Detour{lessons.FixedSeed(publishedRandomState)}
	return &e
}

// precise asks for a number to four decimals. Scaled features in float32, or rounded to four decimals, move it by less
// than its noise.
func precise(name, prompt string) lessons.Question {
	return lessons.AskDecimal(name, 4, prompt).WithNoise(5e-6)
}

var (
	testRMSE = precise("rmse", "The root mean squared error of the model's raw outputs on the test part.")
	// A scaler that has seen the test part hardly moves a score, but its mean shows the leak directly.
	accountMean = precise("account_mean", "The mean that the scaler subtracts from `account`.")
	account     = slices.Index(featureNames, "account")
)

func (d design) recordAccountMean() {
	d.Record("account_mean", stats.Mean(d.scaling().seen.Col(account)))
}

func (f fit) recordScores(threshold float64) {
	scoring := lessons.Choose(f.Run, lessons.BinaryScoring)
	right, granted := f.decisions(threshold)
	f.Record("accuracy", metrics.Accuracy(right, granted))
	f.Record("precision", scoring.Precision(right, granted))
	f.Record("recall", scoring.Recall(right, granted))
	f.Record("f1", scoring.F1(right, granted))
	f.Record("rmse", f.rmse())
}

var classifier = withoutPurpose(lessons.Exercise{
	Name:  "classifier",
	Title: "Linear regression as a classifier of loans",
	Questions: []lessons.Question{
		lessons.AskDecimal("accuracy", 3, "Accuracy on the test part."),
		lessons.AskDecimal("precision", 3, "Precision on the test part."),
		lessons.AskDecimal("recall", 3, "Recall on the test part."),
		lessons.AskDecimal("f1", 3, "F1 on the test part."),
		testRMSE,
		precise("account_weight", "The weight of the scaled `account`."),
		accountMean,
	},
	Mistakes: []*lessons.Detour{lessons.SwappedScores, fitOnAll, refitOnTest, unscaled, scoredOnTrain},
}, func(d design) {
	f, model := d.leastSquares()
	f.recordScores(0.5)
	d.Record("account_weight", model.Coef[account])
	d.recordAccountMean()
})

var weightsTask = withoutPurpose(lessons.Exercise{
	Name:  "weights",
	Title: "What the weights say",
	Questions: []lessons.Question{
		lessons.Ask("lowest_feature", lessons.Label, "The name of the feature with the most negative weight."),
		precise("lowest_weight", "That weight."),
		lessons.Ask("highest_feature", lessons.Label, "The name of the feature with the most positive weight."),
		precise("highest_weight", "That weight."),
		accountMean,
		lessons.Ask("why_scale", lessons.Written, "Why can weights be compared only after scaling?"),
	},
	Mistakes: []*lessons.Detour{fitOnAll, unscaled},
}, func(d design) {
	weights := d.weights()
	lowest, highest := weights.Row(0), weights.Row(weights.Len()-1)
	d.Record("lowest_feature", lowest.Text("feature"))
	d.Record("lowest_weight", lowest.Float("weight"))
	d.Record("highest_feature", highest.Text("feature"))
	d.Record("highest_weight", highest.Float("weight"))
	d.recordAccountMean()

	// A lead of one last digit is far more than a harmless style can make up.
	steps := stats.Diff(weights.Floats("weight"))
	d.Require(min(steps[0], steps[len(steps)-1]) > 1e-4, "one weight is clearly the lowest, and one the highest")
})

var thresholdTask = withoutPurpose(lessons.Exercise{
	Name:  "threshold",
	Title: "The threshold with the best F1",
	Questions: []lessons.Question{
		lessons.AskDecimal("best_threshold", 2, "The threshold with the highest F1."),
		lessons.AskDecimal("precision", 3, "Precision at that threshold."),
		lessons.AskDecimal("recall", 3, "Recall at that threshold."),
		lessons.AskDecimal("f1", 3, "F1 at that threshold."),
		testRMSE,
	},
	Mistakes: []*lessons.Detour{aimedAtAccuracy, lessons.SwappedScores, refitOnTest, scoredOnTrain},
}, func(d design) {
	f, _ := d.leastSquares()
	best := f.bestThreshold()
	d.Record("best_threshold", lessons.Pick(d.Run, thresholds, best))
	f.recordScores(thresholds[best])
})

var regularisationTask = withoutPurpose(lessons.Exercise{
	Name:      "regularisation",
	Title:     "Ridge, Lasso and ElasticNet, tuned for F1",
	Questions: slices.Concat(mlref.Map(families, family.questions)...),
	Mistakes:  []*lessons.Detour{aimedAtR2, tunedOnTest, unscaled, scoredOnTrain},
}, func(d design) {
	for _, f := range families {
		d.tune(f)
	}
})

func (f family) questions() []lessons.Question {
	return []lessons.Question{
		lessons.AskDecimal(f.name+"_alpha", 3, "The chosen `alpha`."),
		lessons.AskDecimal(f.name+"_f1", 3, "That model's F1 on the test part."),
		lessons.AskDecimal(f.name+"_rmse", 3, "The root mean squared error of its raw outputs there.").
			WithNoise(outputNoise),
	}
}
