package ensemble_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

func chosen[E any](c *oracle.Case, byName map[string]E) []E {
	return mlref.Map(c.Texts("members"), func(name string) E { return byName[name] })
}

func says(c *oracle.Case) []float64 {
	if !c.Has("says") {
		return nil
	}
	return c.Floats("says")
}

func folds(c *oracle.Case) selection.Splitter {
	if !c.Has("cv") {
		return nil
	}
	return selection.KFold{Splits: c.Int("cv"), Shuffle: true, RandomState: 1}
}

func wantPredicted[Y any](c *oracle.Case, model mlref.Model[*mlref.Matrix, Y]) (query *mlref.Matrix) {
	query = c.Matrix("query")
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]Y, error) { return model.Predict(query) }))
	return query
}

// wantProba allows ten times what scikit-learn's own answer moves with the last bits of the samples.
func wantProba(c *oracle.Case, proba *mlref.Matrix) {
	c.Within("proba", proba, max(1e-8, 10*c.Float("wobble")), "a logistic regression magnifies rounding")
}

func votingClassifier(c *oracle.Case) {
	voting := ensemble.VotingClassifier{Estimators: chosen(c, classifiers), Soft: c.Bool("soft"), Weights: says(c)}
	model := carttest.Fit(c, voting, c.Matrix("x"), c.Ints("y"))
	if query := wantPredicted(c, model); voting.Soft {
		wantProba(c, oracle.Must(model.PredictProba(query)))
	}
}

func votingRegressor(c *oracle.Case) {
	voting := ensemble.VotingRegressor{Estimators: chosen(c, regressors), Weights: says(c)}
	wantPredicted(c, carttest.Fit(c, voting, c.Matrix("x"), c.Floats("y")))
}

func stackingClassifier(c *oracle.Case) {
	model := carttest.Fit(c, ensemble.StackingClassifier{
		Estimators: chosen(c, classifiers), Final: classifiers[c.Text("final")], CV: folds(c),
		Method:      map[string]ensemble.Method{"predict": ensemble.Predictions}[c.Text("method")],
		Passthrough: c.Bool("passthrough"),
	}, c.Matrix("x"), c.Ints("y"))
	query := wantPredicted(c, model)
	c.Want("features", oracle.Must(model.Transform(query)))
	wantProba(c, oracle.Must(model.PredictProba(query)))
}

func stackingRegressor(c *oracle.Case) {
	model := carttest.Fit(c, ensemble.StackingRegressor{
		Estimators: chosen(c, regressors), Final: regressors[c.Text("final")], CV: folds(c),
		Passthrough: c.Bool("passthrough"),
	}, c.Matrix("x"), c.Floats("y"))
	c.Want("features", oracle.Must(model.Transform(wantPredicted(c, model))))
}
