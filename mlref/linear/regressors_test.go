package linear_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
)

type weightedFitter[Y, M any] interface {
	FitWeighted(x *mlref.Matrix, y []Y, weights []float64) (M, error)
}

func fitWeighted[Y, M any](c *oracle.Case, estimator weightedFitter[Y, M], y []Y) M {
	x, weights := c.Matrix("x"), optionalFloats(c, "weights")
	return oracle.Timed(c, "fit", func() (M, error) { return estimator.FitWeighted(x, y, weights) })
}

func regression(c *oracle.Case) {
	estimator := oracle.Estimator[linear.Regression](c)
	model := fitWeighted(c, estimator, c.Floats("y"))
	if !wantCoef(c, model.Coef, model.Intercept) {
		return
	}
	x := c.Matrix("x")
	if x.Sparse() == nil {
		c.Want("rank", model.Rank)
		c.Want("singular", model.Singular)
	}
	wantNear(c, "predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(x) }))
}

func ridge(c *oracle.Case) {
	estimator := oracle.Estimator[linear.Ridge](c)
	model := fitWeighted(c, estimator, c.Floats("y"))
	wantCoef(c, model.Coef, model.Intercept)
}

func ridgeCV(c *oracle.Case) {
	estimator := oracle.Estimator[linear.RidgeCV](c)
	model := fitWeighted(c, estimator, c.Floats("y"))
	if wantCoef(c, model.Coef, model.Intercept) {
		c.Exact("alpha", model.Alpha)
		wantNear(c, "best_score", model.BestScore)
	}
}

func elasticNet(c *oracle.Case) {
	estimator := oracle.Estimator[weightedFitter[float64, *linear.IterativeModel]](c)
	if model := fitWeighted(c, estimator, c.Floats("y")); wantCoef(c, model.Coef, model.Intercept) {
		c.Want("iterations", model.Iterations)
	}
}

func elasticNetCV(c *oracle.Case) {
	estimator := oracle.Estimator[weightedFitter[float64, *linear.PathModel]](c)
	model := fitWeighted(c, estimator, c.Floats("y"))
	if !wantCoef(c, model.Coef, model.Intercept) {
		return
	}
	var errs []float64
	for _, path := range model.Paths {
		errs = append(errs, path.MSE.Data()...)
	}
	c.Want("mse", errs)
	c.Want("chosen", []float64{model.Alpha, model.L1Ratio})
	c.Want("iterations", model.Iterations)
}
