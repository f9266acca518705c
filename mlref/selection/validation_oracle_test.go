package selection_test

import (
	"slices"
	"strconv"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

var accuracy = selection.Accuracy[int]

func flat(scores []selection.Scores) []float64 { return slices.Concat(scores...) }

func crossValidate(c *oracle.Case) {
	x, y, cv, estimator := c.Matrix("x"), c.Ints("y"), selection.StratifiedKFold(kFold(c)), tree.Classifier{MaxDepth: 3}
	cost := func(truth, predicted []int) float64 {
		outcomes := metrics.Tally(truth, predicted)
		return float64(5*outcomes.FN + outcomes.FP)
	}
	scorers := append(selection.Metrics(metrics.F1, metrics.Accuracy),
		selection.Loss(cost), selection.Ranking(metrics.AUC), selection.Negated(selection.Probability(metrics.LogLoss)),
		selection.Negated(selection.ClassProbabilities(metrics.MulticlassBrier[int])),
	)
	scorers = append(scorers, mlref.Map(scorers, selection.OnTraining)...)
	scores := oracle.Timed(c, "twelve_scores", func() ([]selection.Scores, error) {
		return selection.CrossValidate(estimator, x, y, cv, scorers...)
	})
	c.Want("scores", flat(scores))
	one := oracle.Timed(c, "one_score", func() (selection.Scores, error) {
		return selection.CrossValScore(estimator, x, y, cv, accuracy)
	})
	c.Exact("summary", []float64{one.Mean(), one.Std()})
}

func crossValPredict(c *oracle.Case) {
	x, y, cv, estimator := c.Matrix("x"), c.Ints("y"), kFold(c), tree.Classifier{MaxDepth: 3}
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) {
		return selection.CrossValPredict(estimator, x, y, cv)
	}))
	c.Want("probabilities", oracle.Timed(c, "proba", func() (*mlref.Matrix, error) {
		return selection.CrossValProba(estimator, x, y, cv)
	}))
}

func search(c *oracle.Case) {
	type pipeline = compose.Pipeline[*mlref.Matrix, int]
	x, y, cv := c.Matrix("x"), c.Ints("y"), selection.StratifiedKFold(kFold(c))
	trees := selection.Product(c.Ints("depths"), c.Ints("leaves"), func(depth, leaf int) tree.Classifier {
		return tree.Classifier{MaxDepth: depth, MinSamplesLeaf: leaf}
	})
	grid := selection.Product([]preprocess.Strategy{preprocess.Constant, preprocess.Median}, trees,
		func(s preprocess.Strategy, t tree.Classifier) pipeline {
			return compose.Pipe(preprocess.Imputer{Strategy: s}, t)
		})
	if c.Has("n_iter") {
		grid = selection.Sample(grid, c.Int("n_iter"), uint32(c.Int("sample_state")))
	}
	found := oracle.Timed(c, "fit", func() (*selection.Search[pipeline, *compose.PipelineModel[*mlref.Matrix, int]],
		error) {
		return selection.GridSearch(grid, x, y, cv, accuracy)
	})
	c.Exact("scores", flat(found.Scores))
	c.Want("best", found.Best)
	c.Exact("best_score", found.BestScore())
	c.Want("predicted", oracle.Must(found.Model.Predict(x)))
	if c.Bool("nested") {
		c.Exact("nested", []float64(oracle.Must(selection.CrossValScore(selection.Tuned(grid, cv, accuracy), x, y,
			selection.StratifiedKFold{Splits: 2}, accuracy))))
	}
}

func curves(c *oracle.Case) {
	x, y, cv, rmse := c.Matrix("x"), c.Floats("y"), kFold(c), selection.Loss(metrics.RMSE)
	sizes := selection.TrainSizes{Shuffle: c.Has("sizes_state"), RandomState: uint32(c.Int("sizes_state"))}
	if c.Has("shares") {
		sizes.Shares = c.Floats("shares")
	} else if c.Has("counts") {
		sizes.Counts = c.Ints("counts")
	}
	learning := oracle.Timed(c, "learning", func() (selection.Curve, error) {
		return selection.LearningCurve(tree.Regressor{MaxDepth: 2}, x, y, cv, rmse, sizes)
	})
	c.Want("sizes", learning.Sizes)
	c.Want("learning", flat(append(learning.Train, learning.Test...)))

	trees := mlref.Map([]int{1, 2, 3}, func(depth int) tree.Regressor { return tree.Regressor{MaxDepth: depth} })
	validation := oracle.Timed(c, "validation", func() (selection.Curve, error) {
		return selection.ValidationCurve(trees, x, y, cv, rmse)
	})
	c.Want("validation", flat(append(validation.Train, validation.Test...)))
}

func readyScorers(c *oracle.Case) {
	x, y, amounts, cv := c.Matrix("x"), c.Ints("y"), c.Floats("amounts"), selection.StratifiedKFold{Splits: 3}
	classifier, regressor := tree.Classifier{MaxDepth: 2}, tree.Regressor{MaxDepth: 2}
	c.Want("classifier", flat(oracle.Must(selection.CrossValidate(classifier, x, y, cv,
		selection.Accuracy, selection.BalancedAccuracy, selection.Precision, selection.Recall, selection.F1,
		selection.MacroF1, selection.WeightedF1, selection.AUC, selection.AveragePrecision, selection.NegLogLoss))))
	c.Want("regressor", flat(oracle.Must(selection.CrossValidate(regressor, x, amounts, selection.KFold{Splits: 3},
		selection.R2, selection.NegMAE, selection.NegMSE, selection.NegRMSE))))
	c.Want("accuracy", oracle.Must(metrics.Score(oracle.Must(classifier.Fit(x, y)), x, y)))
	c.Want("r2", oracle.Must(metrics.Score(oracle.Must(regressor.Fit(x, amounts)), x, amounts)))
}

func distributions(c *oracle.Case) {
	n, seed, loc, scale := c.Int("n_iter"), c.RandomState(), c.Float("loc"), c.Float("scale")
	c.Want("settings", slices.Concat(oracle.TimedValue(c, "draw", func() [][]float64 {
		return selection.Draw(n, seed, func(s selection.Sampler) []float64 {
			return []float64{
				s.Expon(loc, scale), selection.OneOf(s, 1.0, 2, 5), s.LogUniform(1e-3, scale),
				s.Norm(loc, scale), float64(s.RandInt(-2, 11)), s.Uniform(loc, scale),
			}
		})
	})...))
}

func permutationImportance(c *oracle.Case) {
	x, y := c.Matrix("x"), c.Ints("y")
	settings := selection.Permutations{Repeats: c.Int("n_repeats"), RandomState: c.RandomState()}
	model := oracle.Must(tree.Classifier{MaxDepth: 3}.Fit(x, y))
	c.Exact("importances", flat(oracle.Timed(c, "importances", func() ([]selection.Scores, error) {
		return selection.PermutationImportance(model, x, y, accuracy, settings)
	})))

	table := frame.FromMatrix(x, mlref.Map(mlref.Range(x.Width()), strconv.Itoa)...)
	pipeline := compose.Pipe(compose.Columns{compose.Remainder(compose.Passthrough())}, tree.Classifier{MaxDepth: 3})
	onTable := oracle.Must(pipeline.Fit(table, y))
	c.Exact("importances", flat(oracle.Must(selection.PermutationImportance(onTable, table, y, accuracy, settings))))
}
