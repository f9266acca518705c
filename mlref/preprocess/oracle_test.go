package preprocess_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func fitAndTransform[X, Z any, M mlref.Transformer[X, Z]](
	c *oracle.Case, learner mlref.Learner[X, M], train, test X,
) (M, Z) {
	model := oracle.Timed(c, "fit", func() (M, error) { return learner.Fit(train) })
	return model, oracle.Timed(c, "transform", func() (Z, error) { return model.Transform(test) })
}

func inputNames(x *mlref.Matrix) []string {
	return mlref.Map(mlref.Range(x.Width()), func(j int) string { return fmt.Sprint("x", j) })
}

// wantMatrix fits on the first rows, and compares the features of all.
func wantMatrix[M mlref.Transformer[*mlref.Matrix, *mlref.Matrix]](
	c *oracle.Case, learner mlref.Learner[*mlref.Matrix, M],
) (M, *mlref.Matrix) {
	x := c.Matrix("x")
	model, features := fitAndTransform(c, learner, x.Take(mlref.Range(c.Int("train"))), x)
	c.Want("features", features)
	c.Want("names", oracle.Must(compose.FeatureNames(model, inputNames(x)...)))
	return model, features
}

func wantEncoded[M mlref.Transformer[*frame.Frame, *mlref.Matrix]](c *oracle.Case, encoder mlref.Learner[*frame.Frame, M]) {
	table := c.Frame("table")
	train := table.Head(c.Int("train"))
	model, err := encoder.Fit(train)
	if err == nil {
		_, err = model.Transform(table)
	}
	if err != nil {
		c.Want("refused", true)
		return
	}
	model, features := fitAndTransform(c, encoder, train, table)
	c.Exact("features", features)
	c.Want("names", oracle.Must(compose.FeatureNames(model)))
}

func givenCategories(c *oracle.Case) map[string][]string {
	if !c.Has("order") {
		return nil
	}
	return map[string][]string{"c0": c.Texts("order")}
}

func wantSelection[Y int | float64](c *oracle.Case, test preprocess.FeatureTest[Y], y []Y) {
	x, fit := c.Matrix("x"), preprocess.SelectKBest[Y]{Score: test, K: new(c.Int("k"))}.Fit
	if c.Has("percentile") {
		fit = preprocess.SelectPercentile[Y]{Score: test, Percentile: new(c.Float("percentile"))}.Fit
	}
	model := oracle.Timed(c, "fit", func() (*preprocess.Selection, error) { return fit(x, y) })
	c.Want("scores", model.Scores)
	if _, regression := any(y).([]float64); regression && slices.Contains(model.Scores, 0) {
		c.Within("pvalues", model.PValues, 1e-6, "a feature is constant, and scikit-learn scores its rounding noise")
	} else {
		c.Want("pvalues", model.PValues)
	}
	c.Want("kept", model.Kept)
	c.Want("names", model.Names(inputNames(x)...))
	c.Exact("features", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(x) }))
}

func imputer(c *oracle.Case) {
	strategies := map[string]preprocess.Strategy{
		"mean": preprocess.Mean, "median": preprocess.Median, "most_frequent": preprocess.MostFrequent,
		"constant": preprocess.Constant,
	}
	model, _ := wantMatrix(c, preprocess.Imputer{
		Strategy: strategies[c.Text("strategy")], FillValue: c.Float("fill_value"),
		KeepEmpty: c.Bool("keep_empty_features"), AddIndicator: c.Bool("add_indicator"),
	})
	c.Want("statistics", model.Statistics)
}

// selectByModel runs both selectors that ask a model.
func selectByModel[Y any](c *oracle.Case, estimator mlref.Estimator[*mlref.Matrix, Y], y []Y) {
	x, selector := c.Matrix("x"), preprocess.SelectFromModel[Y]{Estimator: estimator, MaxFeatures: c.Int("max_features")}
	if c.Has("threshold") {
		selector.Threshold = stats.Median
	}
	c.Want("selected", oracle.Timed(c, "from_model",
		func() (*preprocess.Selection, error) { return selector.Fit(x, y) }).Kept)
	rfe := preprocess.RFE[Y]{Estimator: estimator, FeaturesToSelect: c.Int("n_features_to_select"), Step: c.Int("step")}
	model := oracle.Timed(c, "rfe", func() (*preprocess.RFEModel[Y], error) { return rfe.Fit(x, y) })
	c.Want("ranking", model.Ranking)
	c.Want("predicted", oracle.Must(model.Model.Predict(oracle.Must(model.Transform(x)))))
}

func partialFits(c *oracle.Case) {
	var (
		standard *preprocess.StandardScalerModel
		minMax   *preprocess.MinMaxScalerModel
	)
	x := c.Matrix("x")
	for rows := range slices.Chunk(mlref.Range(x.Len()), c.Int("batch")) {
		standard = oracle.Must(preprocess.StandardScaler{}.PartialFit(standard, x.Take(rows)))
		minMax = oracle.Must(preprocess.MinMaxScaler{}.PartialFit(minMax, x.Take(rows)))
	}
	c.Want("standard", oracle.Must(standard.Transform(x)))
	c.Want("min_max", oracle.Must(minMax.Transform(x)))
}

func dictVectorizer(c *oracle.Case) {
	records := mlref.Map(c.Texts("records"), func(text string) (record preprocess.Record) {
		if err := json.Unmarshal([]byte(text), &record); err != nil {
			c.Fatal(err)
		}
		return record
	})
	model, features := fitAndTransform(c, preprocess.DictVectorizer{},
		mlref.List[preprocess.Record](records[:len(records)/2]), records)
	c.Exact("features", features)
	c.Want("names", model.Names())
}

var operations = oracle.Operations{
	"partial_fits":    partialFits,
	"dict_vectorizer": dictVectorizer,
	"max_abs_scaler":  func(c *oracle.Case) { wantMatrix(c, preprocess.MaxAbsScaler{}) },
	"binarizer":       func(c *oracle.Case) { wantMatrix(c, preprocess.Binarizer{Threshold: c.Float("threshold")}) },
	"normalizer": func(c *oracle.Case) {
		norms := map[string]preprocess.Norm{"l1": preprocess.L1, "max": preprocess.MaxNorm}
		wantMatrix(c, preprocess.Normalizer{Norm: norms[c.Text("norm")]})
	},
	"select_by_model": func(c *oracle.Case) {
		switch c.Text("estimator") {
		case "ridge":
			selectByModel(c, mlref.Any(linear.Ridge{}), c.Floats("y"))
		case "lasso":
			selectByModel(c, mlref.Any(linear.Lasso{Alpha: new(0.05)}), c.Floats("y"))
		case "logistic":
			selectByModel(c, mlref.Any(linear.Logistic{}), c.Ints("y"))
		default:
			selectByModel(c, mlref.Any(tree.Classifier{MaxDepth: 3}), c.Ints("y"))
		}
	},
	"imputer":        imputer,
	"median_imputer": imputer,
	"standard_scaler": func(c *oracle.Case) {
		model, features := wantMatrix(c, preprocess.StandardScaler{NoMean: !c.Bool("with_mean"),
			NoStd: !c.Bool("with_std")})
		c.Want("mean", model.Mean)
		c.Want("var", model.Var)
		c.Want("restored", oracle.Must(model.InverseTransform(features.Take([]int{0, 1}))))
	},
	"min_max_scaler": func(c *oracle.Case) {
		model, features := wantMatrix(c, preprocess.MinMaxScaler{Range: [2]float64(c.Floats("feature_range")),
			Clip: c.Bool("clip")})
		c.Exact("learned", slices.Concat(model.DataMin, model.DataMax, model.Scale, model.Min))
		c.Want("restored", oracle.Must(model.InverseTransform(features.Take([]int{0, 1}))))
	},
	"robust_scaler": func(c *oracle.Case) {
		model, features := wantMatrix(c, preprocess.RobustScaler{
			QuantileRange: [2]float64(c.Floats("quantile_range")), NoCentering: !c.Bool("with_centering"),
			NoScaling: !c.Bool("with_scaling"),
		})
		c.Want("restored", oracle.Must(model.InverseTransform(features.Take([]int{0, 1}))))
	},
	"function": func(c *oracle.Case) {
		functions := map[string]func(float64) float64{"log1p": math.Log1p, "sqrt": math.Sqrt, "cos": math.Cos}
		x, transformer := c.Matrix("x"), preprocess.FunctionTransformer{Func: functions[c.Text("func")]}
		c.Want("features", oracle.Timed(c, "fit_transform", func() (*mlref.Matrix, error) {
			_, features, err := compose.FitTransform(transformer, x)
			return features, err
		}))
	},
	"select_for_classes": func(c *oracle.Case) {
		tests := map[string]preprocess.FeatureTest[int]{"f_classif": nil, "chi2": preprocess.Chi2[int]}
		wantSelection(c, tests[c.Text("score_func")], c.Ints("y"))
	},
	"select_for_numbers": func(c *oracle.Case) { wantSelection(c, preprocess.FRegression, c.Floats("y")) },
	"polynomial": func(c *oracle.Case) {
		model, features := wantMatrix(c, preprocess.PolynomialFeatures{
			Degree: new(c.Int("degree")), InteractionOnly: c.Bool("interaction_only"), NoBias: !c.Bool("include_bias"),
		})
		c.Exact("features", features)
		c.Want("powers", slices.Concat(model.Powers()...))
	},
	"category_imputer": func(c *oracle.Case) {
		table := c.Frame("table")
		_, filled := fitAndTransform(c, preprocess.CategoryImputer{FillValue: c.Text("fill_value")},
			table.Head(c.Int("train")), table)
		c.ExactFrame("filled", filled)
	},
	"one_hot": func(c *oracle.Case) {
		drops := map[string]preprocess.Drop{"first": preprocess.DropFirst, "if_binary": preprocess.DropIfBinary}
		encoder := preprocess.OneHot{
			Categories: givenCategories(c), Drop: drops[c.Text("drop")],
			IgnoreUnknown: c.Text("handle_unknown") == "ignore",
		}
		wantEncoded(c, encoder)
	},
	"ordinal": func(c *oracle.Case) {
		encoder := preprocess.Ordinal{Categories: givenCategories(c)}
		if c.Has("unknown_value") {
			encoder.UnknownValue = new(c.Float("unknown_value"))
		}
		wantEncoded(c, encoder)
	},
	"label_encoder": func(c *oracle.Case) {
		labels := c.Texts("labels")
		model, codes := fitAndTransform(c, preprocess.LabelEncoder[string]{}, labels, labels[len(labels)/2:])
		c.Want("classes", model.Classes)
		c.Want("codes", codes)
		c.Want("restored", oracle.Must(model.InverseTransform(codes[:5])))
	},
}
