package overfitting

import (
	"maps"
	"math"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Honest styles. A curve through a few listings is so steep between them that these can move its error by a hryvnia.
var alternatives = []*lessons.Detour{
	changeYears("float32", "The years were read as float32.",
		func(year float64) float64 { return float64(float32(year)) }),
	changeYears("rounded-feature", "x was rounded to four decimals.",
		func(year float64) float64 { return oldest + (stats.Round(scale(year), 4)+1)*(newest-oldest)/2 }),
}

func changeYears(name, feedback string, change func(year float64) float64) *lessons.Detour {
	return lessons.Change(name, feedback, func(v *lessons.Variant) {
		v.Tables = maps.Clone(v.Tables)
		for file, table := range v.Tables {
			v.Tables[file] = table.With(frame.Floats("year", mlref.Map(table.Floats("year"), change)))
		}
	})
}

// Mistakes, and a choice that the sheet rules out.
var (
	mseForRMSE = lessons.Change("mse-for-rmse",
		"The errors are mean squared errors. Take the square root, to get back to hryvnias.",
		func(m *errorMetric) { *m = metrics.MSE })
	maeForRMSE = lessons.Change("mae-for-rmse",
		"The errors are mean absolute errors. Square the misses, average them, and then take the root.",
		func(m *errorMetric) { *m = metrics.MAE })
	wrongDivisor = lessons.Change("wrong-ddof",
		"The squared misses were divided by n − 1, as for a sample variance. RMSE divides by n.",
		func(m *errorMetric) {
			*m = func(truth, predicted []float64) float64 {
				n := float64(len(truth))
				return math.Sqrt(metrics.MSE(truth, predicted) * n / (n - 1))
			}
		})
	chosenByTraining = lessons.Change("degree-by-training-error",
		"The degree was chosen by the training error, which always favours the highest. "+
			"Choose it on listings that the fit has not seen.",
		func(c *criterion) { *c = series.trainErrors })
	chosenByTest = lessons.Change("degree-by-test-error",
		"The degree was chosen on the test listings, which are then no longer a fair test. "+
			"Choose it on the validation listings.",
		func(p *protocol) { p.choosing = p.test })
	refitted = lessons.Change("refitted",
		"The chosen degree was refitted on the validation listings too. That is sound practice, "+
			"but the sheet tests the very fit that was validated.",
		func(p *protocol) { p.final = sampleOf(frame.Concat(p.final.table(), p.choosing.table())) })
)
