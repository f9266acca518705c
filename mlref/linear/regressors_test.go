package linear_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

type weightedFitter[Y, M any] interface {
	FitWeighted(x *mlref.Matrix, y []Y, weights []float64) (M, error)
}

func fitWeighted[Y, M any](c *oracle.Case, estimator weightedFitter[Y, M], y []Y) M {
	x, weights := c.Matrix("x"), optionalFloats(c, "weights")
	return oracle.Timed(c, "fit", func() (M, error) { return estimator.FitWeighted(x, y, weights) })
}

func regression(c *oracle.Case) {
	estimator := linear.Regression{NoIntercept: !c.Bool("fit_intercept"), Tol: optional(c, "tol")}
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
	estimator := linear.Ridge{Alpha: optional(c, "alpha"), NoIntercept: !c.Bool("fit_intercept"), Tol: optional(c, "tol")}
	if c.Has("solver") {
		estimator.Solver, estimator.MaxIter = solvers[c.Text("solver")], c.Int("max_iter")
		estimator.RandomState = c.RandomState()
	}
	model := fitWeighted(c, estimator, c.Floats("y"))
	wantCoef(c, model.Coef, model.Intercept)
}

func folds(c *oracle.Case) selection.Splitter {
	if !c.Has("cv") {
		return nil
	}
	return selection.KFold{Splits: c.Int("cv")}
}

func ridgeCV(c *oracle.Case) {
	estimator := linear.RidgeCV{Alphas: c.Floats("alphas"), NoIntercept: !c.Bool("fit_intercept"), CV: folds(c)}
	model := fitWeighted(c, estimator, c.Floats("y"))
	if wantCoef(c, model.Coef, model.Intercept) {
		c.Exact("alpha", model.Alpha)
		wantNear(c, "best_score", model.BestScore)
	}
}

func elasticNet(c *oracle.Case) {
	lasso := linear.Lasso{
		Alpha: optional(c, "alpha"), NoIntercept: !c.Bool("fit_intercept"), Positive: c.Bool("positive"),
		Tol: optional(c, "tol"), MaxIter: c.Int("max_iter"),
	}
	var estimator weightedFitter[float64, *linear.IterativeModel] = lasso
	if c.Has("l1_ratio") {
		estimator = linear.ElasticNet{
			Alpha: lasso.Alpha, L1Ratio: optional(c, "l1_ratio"), NoIntercept: lasso.NoIntercept, Positive: lasso.Positive,
			Tol: lasso.Tol, MaxIter: lasso.MaxIter,
		}
	}
	if model := fitWeighted(c, estimator, c.Floats("y")); wantCoef(c, model.Coef, model.Intercept) {
		c.Want("iterations", model.Iterations)
	}
}

func elasticNetCV(c *oracle.Case) {
	lasso := linear.LassoCV{
		Alphas: optionalFloats(c, "alphas"), NoIntercept: !c.Bool("fit_intercept"), Positive: c.Bool("positive"),
		Tol: optional(c, "tol"), MaxIter: c.Int("max_iter"),
	}
	if c.Has("cv") {
		lasso.CV = selection.KFold{Splits: c.Int("cv"), Shuffle: true, RandomState: c.RandomState()}
	}
	if lasso.Alphas == nil {
		lasso.NumAlphas, lasso.Eps = c.Int("n_alphas"), c.Float("eps")
	}
	var estimator weightedFitter[float64, *linear.PathModel] = lasso
	if c.Has("l1_ratio") {
		estimator = linear.ElasticNetCV{
			L1Ratios: c.Floats("l1_ratio"), Alphas: lasso.Alphas, NumAlphas: lasso.NumAlphas, Eps: lasso.Eps, CV: lasso.CV,
			NoIntercept: lasso.NoIntercept, Positive: lasso.Positive, Tol: lasso.Tol, MaxIter: lasso.MaxIter,
		}
	}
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
