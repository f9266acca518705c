package sklearn

import (
	"math"
	"reflect"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func selectors() []*entry {
	return []*entry{
		class("feature_selection.SelectKBest", "score_func k", func(o *options, c *preprocess.SelectKBest[float64]) {
			if c.Score = o.featureTest(); o.get("k") == "all" {
				o.changed["k"] = math.MaxInt32
			}
		}),
		class("feature_selection.SelectPercentile", "score_func percentile",
			func(o *options, c *preprocess.SelectPercentile[float64]) { c.Score = o.featureTest() }),
		featureTest("f_classif", "preprocess.FClassif"),
		featureTest("f_regression", "preprocess.FRegression"),
		featureTest("chi2", "preprocess.Chi2"),
		{python: "feature_selection.RFE", goName: "preprocess.RFE", options: "estimator n_features_to_select step",
			fit: fitByModel(eliminate[int], eliminate[float64])},
		{python: "feature_selection.SelectFromModel", goName: "preprocess.SelectFromModel",
			options: "estimator threshold max_features", fit: fitByModel(selectFromModel[int], selectFromModel[float64])},
		function("inspection.permutation_importance", "selection.PermutationImportance",
			"estimator scoring n_repeats random_state", permutationImportance),
	}
}

var featureTests = map[string]preprocess.FeatureTest[float64]{
	"f_classif": preprocess.FClassif[float64], "f_regression": preprocess.FRegression, "chi2": preprocess.Chi2[float64],
}

func (o *options) featureTest() preprocess.FeatureTest[float64] {
	given := as[*object](o.take("score_func"))
	test := featureTests[short(given.name)]
	if test == nil {
		o.refuseValue("score_func", given)
	}
	return test
}

func featureTest(name, goName string) *entry {
	return function("feature_selection."+name, goName, "", func(o *options) any {
		tested := must(featureTests[name](o.samplesIn("X"), o.data("y").vector().numbers))
		return []any{tested.Scores, tested.PValues}
	})
}

// fitByModel picks the fit of a selector by whether its estimator is a classifier.
func fitByModel(ofClasses, ofNumbers func(*options, samples) *model) func(*options, samples) *model {
	return func(o *options, s samples) *model {
		if isClassifier(as[*object](o.get("estimator"))) {
			return ofClasses(o, s)
		}
		return ofNumbers(o, s)
	}
}

func eliminate[Y int | float64](o *options, s samples) *model {
	var config preprocess.RFE[Y]
	o.configure(reflect.ValueOf(&config).Elem())
	selector := o.fitConfig(config, s)
	inner := newModel(o.name, selector.fitted.(*preprocess.RFEModel[Y]).Model, s.y)
	joined := chain([]*model{selector, inner})
	joined.attributes = selector.attributes
	predict := joined.apply
	joined.apply = func(r *run, method string, x *data) any {
		if method == "transform" {
			return selector.apply(r, method, x)
		}
		return predict(r, method, x)
	}
	return joined
}

func selectFromModel[Y int | float64](o *options, s samples) *model {
	var config preprocess.SelectFromModel[Y]
	switch threshold := o.get("threshold").(type) {
	case int, float64:
		config.Threshold = func([]float64) float64 { return number(threshold) }
		o.take("threshold")
	default:
		config.Threshold = choose(o, "threshold", map[any]func([]float64) float64{
			nil: nil, "mean": stats.Mean[float64], "median": stats.Median,
		})
	}
	o.configure(reflect.ValueOf(&config).Elem())
	return o.fitConfig(config, s)
}

func permutationImportance(o *options) any {
	s, m, score := o.givenSamples(), o.model(as[*object](o.get("estimator"))), scorerOf(o.get("scoring"))
	settings := selection.Permutations{Repeats: as[int](o.get("n_repeats")), RandomState: o.seed(true)}
	judge := func(x any) float64 { return score(o.run, m, samples{x: toData(x), y: s.y}) }
	if s.x.hasText() {
		return results{"importances": importances(judge, s.x.frame(), settings)}
	}
	return results{"importances": importances(judge, s.x.matrix(), settings)}
}

func importances[X interface {
	*mlref.Matrix | *frame.Frame
	Len() int
	Width() int
}](judge scoreOf[X], x X, settings selection.Permutations) []selection.Scores {
	predicted := selection.Metric(func(_, score []float64) float64 { return score[0] })
	return must(selection.PermutationImportance(judge, x, make([]float64, x.Len()), predicted, settings))
}

// scoreOf is a model that predicts one number, the score of a Python model on the samples.
type scoreOf[X any] func(x any) float64

func (s scoreOf[X]) Predict(x X) ([]float64, error) { return []float64{s(x)}, nil }
