package ensemble_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func baggingClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	bagging := oracle.Estimator[ensemble.BaggingClassifier](c)
	model := carttest.Fit(c, bagging, x, c.Ints("y"))
	wantMembers(c, model.Members, x.Width())
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	if c.Text("member") == "perceptron" {
		c.Want("decisions", oracle.Must(model.DecisionFunction(query)))
	}
	if bagging.OOBScore {
		c.Want("oob", model.OOBProba)
		c.Want("oob_score", model.OOBScore)
	}
}

func baggingRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	bagging := oracle.Estimator[ensemble.BaggingRegressor](c)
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
