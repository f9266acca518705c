package ensemble_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func forestClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	estimator := oracle.Estimator[mlref.Fitter[*mlref.Matrix, int, *ensemble.ForestClassifierModel]](c)
	model := carttest.Fit(c, estimator, x, c.Ints("y"))
	carttest.Want(c, model.Trees...)
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("importances", model.FeatureImportances())
	if c.Bool("oob_score") {
		c.Want("oob", model.OOBProba)
		c.Want("oob_score", model.OOBScore)
	}
}

func forestRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	estimator := oracle.Estimator[mlref.Fitter[*mlref.Matrix, float64, *ensemble.ForestRegressorModel]](c)
	model := carttest.Fit(c, estimator, x, c.Floats("y"))
	carttest.Want(c, model.Trees...)
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	c.Want("importances", model.FeatureImportances())
	if c.Bool("oob_score") {
		c.Want("oob", model.OOBPrediction)
		c.Want("oob_score", model.OOBScore)
	}
}
