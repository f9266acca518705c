package ensemble_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func baggingClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	bagging := ensemble.BaggingClassifier{
		Estimator: map[string]mlref.Classifier{
			"stump":      mlref.Any(tree.Classifier{MaxDepth: 2, MaxFeatures: tree.Count(1)}),
			"neighbors":  mlref.Any(neighbors.Classifier{}),
			"perceptron": mlref.Any(linear.Perceptron{}),
		}[c.Text("estimator")],
		Estimators: c.Int("estimators"),
		MaxSamples: carttest.Subset(c, "max_samples"), MaxFeatures: carttest.Subset(c, "max_features"),
		NoBootstrap: !c.Bool("bootstrap"), BootstrapFeatures: c.Bool("bootstrap_features"),
		OOBScore: c.Bool("oob_score"), RandomState: c.RandomState(),
	}
	model := carttest.Fit(c, bagging, x, c.Ints("y"))
	wantMembers(c, model.Members, x.Width())
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	if c.Text("estimator") == "perceptron" {
		c.Want("decisions", oracle.Must(model.DecisionFunction(query)))
	}
	if bagging.OOBScore {
		c.Want("oob", model.OOBProba)
		c.Want("oob_score", model.OOBScore)
	}
}

func baggingRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	bagging := ensemble.BaggingRegressor{
		Estimator: map[string]mlref.Regressor{
			"stump":     mlref.Any(tree.Regressor{MaxDepth: 2, MaxFeatures: tree.Count(1)}),
			"neighbors": mlref.Any(neighbors.Regressor{}),
		}[c.Text("estimator")],
		Estimators: c.Int("estimators"),
		MaxSamples: carttest.Subset(c, "max_samples"), MaxFeatures: carttest.Subset(c, "max_features"),
		NoBootstrap: !c.Bool("bootstrap"), BootstrapFeatures: c.Bool("bootstrap_features"),
		OOBScore: c.Bool("oob_score"), RandomState: c.RandomState(),
	}
	model := carttest.Fit(c, bagging, x, c.Floats("y"))
	wantMembers(c, model.Members, x.Width())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	if bagging.OOBScore {
		c.Want("oob", model.OOBPrediction)
		c.Want("oob_score", model.OOBScore)
	}
}

func wantMembers[Y any](c *oracle.Case, members []ensemble.Member[Y], width int) {
	var features []int
	var models []mlref.Model[*mlref.Matrix, Y]
	for _, m := range members {
		if features = append(features, m.Features...); m.Features == nil {
			features = append(features, mlref.Range(width)...)
		}
		models = append(models, m.Model)
	}
	c.Want("features", features)
	if trees := treesOf(models); trees != nil {
		carttest.Want(c, trees...)
	}
}

// treesOf returns nil for models of any other kind.
func treesOf[Y any](models []mlref.Model[*mlref.Matrix, Y]) (trees []*tree.Tree) {
	for _, model := range models {
		switch model := any(model).(type) {
		case *tree.ClassifierModel:
			trees = append(trees, model.Tree)
		case *tree.RegressorModel:
			trees = append(trees, model.Tree)
		}
	}
	return trees
}
