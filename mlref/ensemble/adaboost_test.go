package ensemble_test

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func adaBoostClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	model := carttest.Fit(c, oracle.Estimator[ensemble.AdaBoostClassifier](c), x, c.Ints("y"))
	predicted := oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) })
	if !wantAdaBoosted(c, &model.AdaBoosted) {
		return
	}
	c.Want("predicted", predicted)
	c.Want("staged", slices.Concat(oracle.Must(model.StagedPredict(query))...))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("decisions", oracle.Must(model.DecisionFunction(query)))
}

func adaBoostRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	model := carttest.Fit(c, oracle.Estimator[ensemble.AdaBoostRegressor](c), x, c.Floats("y"))
	predicted := oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) })
	if wantAdaBoosted(c, &model.AdaBoosted) {
		c.Want("predicted", predicted)
		c.Want("staged", slices.Concat(oracle.Must(model.StagedPredict(query.Take([]int{0, 1, 2})))...))
	}
}

// wantAdaBoosted compares the members, unless one of them parts from Python's at a tie.
func wantAdaBoosted[Y any](c *oracle.Case, model *ensemble.AdaBoosted[Y]) (samePath bool) {
	if trees := treesOf(model.Members); trees != nil {
		if partsAtTie(c, trees) {
			c.Tie("two splits are equally good")
			return false
		}
		carttest.Want(c, trees...)
		c.Want("importances", model.FeatureImportances())
	}
	c.Want("member_weights", model.Weights)
	c.Want("member_errors", model.Errors)
	return true
}
