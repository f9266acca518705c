package scoring

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
)

func analyse(r *lessons.Run) {
	theory(r)
	table := load(r)

	r.Step("split")
	plain := newDesign(r, table.Drop("purpose"), randomState.Of(r))
	r.Data("train", table.Take(plain.TrainRows))
	r.Data("test", table.Take(plain.TestRows))
	classes := r.Table("classes", "part", "refused", "granted")
	count := func(part string, target []float64) {
		classes.Add(part, mlref.Count(target, 0), mlref.Count(target, 1))
	}
	count("all", table.Floats("target"))
	count("train", plain.TrainY)
	count("test", plain.TestY)

	r.Step("without-purpose")
	withoutPurpose := plain.report("without_purpose")
	plotWeights(r, plain.weights())

	r.Step("one-hot")
	full := newDesign(r, table.Dummies("purpose"), randomState.Of(r))
	oneHot := full.report("one_hot")

	r.Step("label-encoded")
	_, codes := mlref.Unique(table.Texts("purpose"))
	labelEncoded := newDesign(r, table.With(frame.Ints("purpose", codes)), randomState.Of(r)).report("label_encoded")

	r.Step("thresholds")
	plotThresholds(r, withoutPurpose.curve())
	best := r.Table("best_thresholds", "design", "threshold", "f1")
	for i, f := range []fit{withoutPurpose, oneHot, labelEncoded} {
		threshold := thresholds[f.bestThreshold()]
		best.Add([]string{"without_purpose", "one_hot", "label_encoded"}[i], threshold, f.at(threshold).F1())
	}

	r.Step("regularisation")
	for _, f := range families {
		plain.tune(f)
	}
}

func load(r *lessons.Run) (table *frame.Frame) {
	r.Step("data")
	if file := data.Of(r); file != "" {
		table = lessons.Must(read(file, encoding.Of(r)))
	} else {
		table = generate(seed.Of(r))
	}
	r.Data("applications", table)
	r.Record("purposes", table.GroupBy("purpose").Len())
	return table
}

// report fits least squares, and grants a loan above one half.
func (d design) report(name string) fit {
	f, model := d.leastSquares()
	o := f.at(0.5)
	d.Table(name+"_design", "count", "value").Add("features", d.all.Width()).Add("rank", model.Rank)
	d.Table(name, "score", "value").
		Add("accuracy", o.Accuracy()).Add("precision", o.Precision()).Add("recall", o.Recall()).
		Add("f1", o.F1()).Add("rmse", f.rmse())
	d.Table(name+"_confusion", "truth", "said_refused", "said_granted").
		Add("refused", o.TN, o.FP).Add("granted", o.FN, o.TP)
	return f
}

// weights records the least-squares weights, from the most negative up.
func (d design) weights() *frame.Frame {
	_, model := d.leastSquares()
	weights := frame.New(frame.Texts("feature", featureNames), frame.Floats("weight", model.Coef)).SortBy("weight")
	d.Frame("weights", weights)
	return weights
}

func (f fit) curve() *frame.Frame {
	outcomes := mlref.Map(thresholds, f.at)
	curve := frame.New(
		frame.Floats("threshold", thresholds),
		frame.Floats("precision", mlref.Map(outcomes, metrics.Outcomes.Precision)),
		frame.Floats("recall", mlref.Map(outcomes, metrics.Outcomes.Recall)),
		frame.Floats("f1", mlref.Map(outcomes, metrics.Outcomes.F1)),
	)
	f.Frame("thresholds", curve)
	return curve
}

func plotWeights(r *lessons.Run, weights *frame.Frame) {
	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "Weights of the scaled features", Y: "weight", Categories: weights.Texts("feature"),
			Series: []lessons.Series{{Style: lessons.Bars, Y: weights.Floats("weight")}},
		}
	})
}

func plotThresholds(r *lessons.Run, curve *frame.Frame) {
	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "Scores against the threshold", X: "threshold", Y: "score",
			Series: mlref.Map(curve.Names()[1:], func(name string) lessons.Series {
				return lessons.Series{Name: name, Style: lessons.LineWithPoints, X: thresholds, Y: curve.Floats(name)}
			}),
		}
	})
}
