package compose_test

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/text"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"columns":             columns,
	"remainder":           remainder,
	"union":               union,
	"table_search":        tableSearch,
	"string_labels":       stringLabels,
	"selection_in_groups": selectionInGroups,
	"clusterer":           clusterer,
	"text_search":         textSearch,
	"text_column":         textColumn,
}

var categorical = []string{"model", "condition"}

func flat(scores []selection.Scores) []float64 { return slices.Concat(scores...) }

func wantSearch[X mlref.Rows[X], Y int | float64](
	c *oracle.Case, grid []compose.Pipeline[X, Y], x X, y []Y, cv selection.Splitter, scorer selection.Scorer[Y],
) *compose.PipelineModel[X, Y] {
	type result = *selection.Search[compose.Pipeline[X, Y], *compose.PipelineModel[X, Y]]
	search := oracle.Timed(c, "fit", func() (result, error) {
		return selection.GridSearch(grid, x, y, cv, scorer)
	})
	c.Want("scores", flat(search.Scores))
	c.Want("best", search.Best)
	return search.Model
}

func wantColumns(
	c *oracle.Case, table *frame.Frame, answer string, branches compose.Columns,
) (model *compose.ColumnsModel) {
	c.Want(answer, oracle.Timed(c, "fit_transform", func() (features *mlref.Matrix, err error) {
		model, features, err = branches.FitTransform(table)
		return features, err
	}))
	c.Want("names", oracle.Must(compose.FeatureNames(model)))
	return model
}

func columns(c *oracle.Case) {
	table := c.Frame("table")
	branches := append(prepare(c.Texts("numeric"), categorical), compose.Numbers(nil, preprocess.StandardScaler{}),
		compose.Passthrough("count"))
	model := wantColumns(c, table.Head(c.Int("train")), "train_features", branches)
	c.Want("features", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(table) }))
}

func tableSearch(c *oracle.Case) {
	table := c.Frame("table")
	grid := selection.Product([]float64{0.1, 1, 10}, []bool{false, true},
		func(C float64, balanced bool) compose.Pipeline[*frame.Frame, int] {
			return compose.Pipe(prepare(c.Texts("numeric"), categorical), linear.Logistic{C: C, Balanced: balanced})
		})
	cv := selection.StratifiedKFold{Shuffle: true, RandomState: c.RandomState()}
	model := wantSearch(c, grid, table, c.Ints("y"), cv, selection.Metric(metrics.F1))
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(table) }))
}

func stringLabels(c *oracle.Case) {
	x, y, cv := c.Matrix("x"), c.Texts("y"), selection.StratifiedKFold{Splits: 3}
	pipeline := compose.Labelled[string](compose.Pipe(preprocess.StandardScaler{}, linear.Logistic{C: 0.1}))
	c.Want("scores", flat(oracle.Timed(c, "validate", func() ([]selection.Scores, error) {
		logLoss := selection.ClassProbabilities(metrics.MulticlassLogLoss[string])
		return selection.CrossValidate(pipeline, x, y, cv, selection.Metric(metrics.MacroF1[string]),
			selection.Negated(logLoss))
	})))
	c.Want("predicted", oracle.Must(selection.CrossValPredict(pipeline, x, y, cv)))
	c.Want("probabilities", oracle.Must(selection.CrossValProba(pipeline, x, y, cv)))
	c.Want("decisions", oracle.Must(selection.CrossValDecisions(pipeline, x, y, cv)))
	c.Want("classes", oracle.Must(pipeline.Fit(x, y)).Classes())
}

func selectionInGroups(c *oracle.Case) {
	withSquares := compose.Func(func(x *mlref.Matrix) *mlref.Matrix {
		squares := mlref.Map(x.Data(), func(v float64) float64 { return v * v })
		return mlref.Beside(x, mlref.NewMatrix(x.Len(), x.Width(), squares))
	})
	grid := mlref.Map([]int{1, 2, 4}, func(k int) compose.Pipeline[*mlref.Matrix, float64] {
		best := preprocess.SelectKBest[float64]{Score: preprocess.FRegression, K: &k}
		return compose.Pipe(withSquares, compose.PipeSupervised(best, linear.Regression{}))
	})
	x, cv := c.Matrix("x"), selection.GroupKFold{Groups: c.Ints("groups"), Splits: 3}
	model := wantSearch(c, grid, x, c.Floats("y"), cv, selection.Metric(metrics.R2))
	c.Want("predicted", oracle.Must(model.Predict(x)))
}

func clusterer(c *oracle.Case) {
	x, kMeans := c.Matrix("x"), cluster.KMeans{Clusters: 3, Init: cluster.Random, Starts: 1, RandomState: c.RandomState()}
	c.Want("centers", oracle.Must(compose.Then(preprocess.MinMaxScaler{}, kMeans).Fit(x)).Second.Centers)
	model := oracle.Must(compose.Pipe(preprocess.MinMaxScaler{}, mlref.Unsupervised[int](kMeans)).Fit(x, nil))
	c.Want("predicted", oracle.Must(model.Predict(x)))
}

func textSearch(c *oracle.Case) {
	documents := mlref.List[string](c.Texts("documents"))
	grid := selection.Product([]float64{0.1, 1}, []int{1, 2},
		func(alpha float64, words int) compose.Pipeline[mlref.List[string], int] {
			return compose.Pipe(text.TfidfVectorizer{NGramRange: [2]int{1, words}}, bayes.MultinomialNB{Alpha: &alpha})
		})
	logLoss := selection.Negated(selection.Probability(metrics.LogLoss))
	model := wantSearch(c, grid, documents, c.Ints("y"), selection.StratifiedKFold{Splits: 3}, logLoss)
	c.Want("probabilities", oracle.Must(model.PredictProba(documents)))
}

func textColumn(c *oracle.Case) {
	wantColumns(c, c.Frame("table"), "features", compose.Columns{
		compose.Text("title", text.CountVectorizer{}), compose.Numbers([]string{"price"}, preprocess.StandardScaler{}),
	})
}

func remainder(c *oracle.Case) {
	rest := compose.Passthrough()
	if c.Bool("scaled") {
		rest = compose.Numbers(nil, preprocess.MinMaxScaler{})
	}
	wantColumns(c, c.Frame("table"), "features", compose.Columns{
		compose.Numbers([]string{"x1"}, preprocess.StandardScaler{}), compose.Drop(categorical...), compose.Remainder(rest),
	})
}

func union(c *oracle.Case) {
	x, y := c.Matrix("x"), c.Floats("y")
	plain := compose.Union(preprocess.StandardScaler{}, preprocess.PolynomialFeatures{Degree: new(1)})
	best := preprocess.SelectKBest[float64]{Score: preprocess.FRegression, K: new(1)}
	both := compose.UnionSupervised(mlref.Unsupervised[float64](plain), best)
	model := oracle.Timed(c, "fit", func() (*compose.UnionModel[*mlref.Matrix], error) { return both.Fit(x, y) })
	c.Want("features", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(x) }))
	c.Want("names", oracle.Must(compose.FeatureNames(model, c.Texts("inputs")...)))
}
