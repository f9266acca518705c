package scoring

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A family is a regularised regression, and the strengths to try.
type family struct {
	name   string
	alphas []float64
	build  func(r *lessons.Run, alpha float64) mlref.Regressor
}

const (
	// tightTolerance takes coordinate descent to the optimum, where library versions agree, in at most 16 steps or so.
	tightTolerance = 1e-10
	// maxSteps is low for the sake of float32, which never meets that tolerance. Each further step there adds up to
	// 6e-8 of rounding to the outputs, and the sum must stay below outputNoise.
	maxSteps = 100
)

var sparseAlphas = []float64{0.001, 0.003, 0.01, 0.03, 0.1}

var families = []family{
	{"ridge", []float64{1, 10, 100, 1000, 10000}, func(_ *lessons.Run, alpha float64) mlref.Regressor {
		return mlref.Any(linear.Ridge{Alpha: &alpha})
	}},
	{"lasso", sparseAlphas, func(r *lessons.Run, alpha float64) mlref.Regressor {
		return mlref.Any(lessons.Choose(r, linear.Lasso{Alpha: &alpha, Tol: new(tightTolerance), MaxIter: maxSteps}))
	}},
	{"elastic_net", sparseAlphas, func(r *lessons.Run, alpha float64) mlref.Regressor {
		return mlref.Any(lessons.Choose(r, linear.ElasticNet{Alpha: &alpha, Tol: new(tightTolerance), MaxIter: maxSteps}))
	}},
}

// A tuning is a way to rate the candidates of a family: by what score, and on which rows.
type tuning struct {
	design
	aim  func(truth, scores []float64) float64
	rate func(t tuning, models []mlref.Regressor) []float64
}

// tune chooses the strength by cross-validated F1 on the training part, and only then opens the test part.
func (d design) tune(f family) {
	scoring := lessons.Choose(d.Run, lessons.BinaryScoring)
	f1 := func(truth, scores []float64) float64 { return scoring.F1(decide(truth, scores, 0.5)) }
	t := lessons.Choose(d.Run, tuning{d, f1, tuning.crossValidate})
	models := mlref.Map(f.alphas, func(alpha float64) mlref.Regressor { return f.build(d.Run, alpha) })
	ratings := t.rate(t, models)
	d.Frame(f.name+"_search", frame.New(frame.Floats("alpha", f.alphas), frame.Floats("cv_f1", ratings)))

	best := winner(d.Run, ratings)
	tested := d.fit(models[best])
	d.Record(f.name+"_alpha", lessons.Pick(d.Run, f.alphas, best))
	d.Record(f.name+"_f1", scoring.F1(tested.decisions(0.5)))
	d.Record(f.name+"_rmse", tested.rmse())
}

// crossValidate returns each model's mean score over the folds. It also rates each with its outputs nudged towards the
// truth and away from it, to tell whether a harmless style could change the winner.
func (t tuning) crossValidate(models []mlref.Regressor) []float64 {
	folds := lessons.Must(selection.Folds(t.folds(), t.TrainY))
	outputs := mlref.Map(models, func(model mlref.Regressor) []float64 {
		pipeline := t.scaling().pipeline(model)
		return lessons.Must(selection.CrossValPredict(pipeline, t.TrainX, t.TrainY, selection.Predefined(folds)))
	})
	rate := func(nudge float64) []float64 {
		return mlref.Map(outputs, func(scores []float64) float64 {
			scores = mlref.Zip(scores, t.TrainY, func(score, truth float64) float64 { return score + nudge*(2*truth-1) })
			return stats.Mean(mlref.Map(folds, func(f selection.Fold) float64 {
				return t.aim(mlref.Take(t.TrainY, f.Test), mlref.Take(scores, f.Test))
			}))
		})
	}
	ratings, atBest := rate(0), rate(+outputNoise)
	best := stats.ArgMax(ratings)
	atBest[best] = rate(-outputNoise)[best]
	t.Require(stats.ArgMax(atBest) == best, "no output at the threshold could change the best setting")
	return ratings
}

func (d design) folds() selection.KFold {
	return lessons.Choose(d.Run, selection.KFold{Splits: 5, Shuffle: true, RandomState: d.randomState})
}
