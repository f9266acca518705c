package metrics

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// measured asks for a score to three decimals. Inputs in float32, or rounded to four decimals, move it by less than its
// noise.
func measured(name, prompt string) lessons.Question {
	return lessons.AskDecimal(name, 3, prompt).WithNoise(5e-5)
}

var twoModels = &lessons.Exercise{
	Name:  "two-models",
	Title: "Judging a forecast and a diagnosis",
	Task:  lessons.Sheet(files, "two-models"),
	Questions: []lessons.Question{
		measured("mae", "The forecast's mean absolute error."),
		measured("rmse", "Its root mean squared error."),
		measured("r2", "Its R²."),
		measured("residual_mean", "The mean of the residuals."),
		measured("residual_std", "Their standard deviation."),
		measured("residual_correlation", "Pearson's correlation of their absolute values with the temperature."),
		lessons.AskDecimal("precision", 3, "The diagnosis's precision."),
		lessons.AskDecimal("recall", 3, "Its recall."),
		lessons.AskDecimal("f1", 3, "Its F1."),
		measured("auc", "The area under its ROC curve."),
	},
	Draw: drawVariant,
	Solve: func(r *lessons.Run, v lessons.Variant) {
		days, patients := v.Tables["data.csv"], v.Tables["patients.csv"]
		judgeForecast(r, days.Floats("temperature"), days.Floats("sales"))
		judgeDiagnosis(r, patients.Ints("sick"), patients.Floats("score"))
	},
	Mistakes: []*lessons.Detour{
		arithmeticF1, mseForRMSE, wrongDivisor, swappedR2, flippedResiduals, signedCorrelation,
		lessons.SwappedScores, aucOfLabels,
	},
}

// drawVariant scatters the sales around the least-squares line of the text's six days. A patient's score comes from the
// first marker alone, so that the diagnosis makes errors of both kinds.
func drawVariant(seed uint64, _ uint32) lessons.Variant {
	const days, patients = 30, 300
	rng := random.New(seed)
	temperatures := rng.Uniform(5, 30, days)
	sales := mlref.Zip(temperatures, rng.Normal(0, 1.5, days), func(temperature, luck float64) float64 {
		return math.Round(35 - 0.68*temperature + luck)
	})
	c := drawCohort(rng, patients, 0)
	scores := mlref.Map(c.x.Col(0), func(marker float64) float64 { return 1 / (1 + math.Exp(1.5-1.6*marker)) })
	return lessons.Variant{Tables: map[string]*frame.Frame{
		"data.csv":     frame.New(frame.Floats("temperature", temperatures), frame.Floats("sales", sales)),
		"patients.csv": frame.New(frame.Floats("score", scores), frame.Ints("sick", c.sick)),
	}}
}

// A ranking is what the ROC curve is drawn from.
type ranking []float64

func judgeDiagnosis(r *lessons.Run, sick []int, scores []float64) {
	flagged, scoring := metrics.Threshold(scores, 0.5), lessons.Choose(r, lessons.BinaryScoring)
	outcomeTable(r, "patients", "model")("model", metrics.Tally(sick, flagged))
	r.Record("precision", scoring.Precision(sick, flagged))
	r.Record("recall", scoring.Recall(sick, flagged))
	r.Record("f1", scoring.F1(sick, flagged))
	r.Record("auc", metrics.AUC(sick, lessons.Choose(r, ranking(scores))))

	roundsToThreshold := func(score float64) bool { return math.Abs(score-0.5) < 1e-4 }
	r.Require(!slices.ContainsFunc(scores, roundsToThreshold), "no score lies at the threshold")
}
