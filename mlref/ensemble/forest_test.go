package ensemble_test

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func forestClassifier(c *oracle.Case) {
	x, query := carttest.Samples(c)
	y, l := c.Ints("y"), carttest.Limits(c)
	f := ensemble.ForestClassifier{
		MaxDepth: l.MaxDepth, MinSamplesSplit: l.MinSamplesSplit, MinSamplesLeaf: l.MinSamplesLeaf,
		MaxLeafNodes: l.MaxLeafNodes, MinImpurityDecrease: l.MinImpurityDecrease, MaxFeatures: l.MaxFeatures,
		Trees: c.Int("trees"), NoBootstrap: !c.Bool("bootstrap"), MaxSamples: carttest.Subset(c, "max_samples"),
		Balanced: c.Text("class_weight") == "balanced", BalancedSubsample: c.Text("class_weight") == "balanced_subsample",
		ClassWeight: carttest.ClassWeight(c), Criterion: carttest.Criterion(c),
		CCPAlpha: l.CCPAlpha, OOBScore: c.Bool("oob_score"), RandomState: c.RandomState(),
	}
	var estimator mlref.Fitter[*mlref.Matrix, int, *ensemble.ForestClassifierModel] = f
	if c.Bool("extra") {
		estimator = ensemble.ExtraTreesClassifier{
			Trees: f.Trees, MaxDepth: f.MaxDepth, MinSamplesSplit: f.MinSamplesSplit, MinSamplesLeaf: f.MinSamplesLeaf,
			MaxLeafNodes: f.MaxLeafNodes, MinImpurityDecrease: f.MinImpurityDecrease,
			MaxFeatures: f.MaxFeatures, CCPAlpha: f.CCPAlpha,
			Bootstrap: !f.NoBootstrap, MaxSamples: f.MaxSamples, OOBScore: f.OOBScore, RandomState: f.RandomState,
			Criterion: f.Criterion, Balanced: f.Balanced, ClassWeight: f.ClassWeight,
			BalancedSubsample: f.BalancedSubsample,
		}
	}
	model := carttest.Fit(c, estimator, x, y)
	carttest.Want(c, model.Trees...)
	c.Want("classes", model.Classes())
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(query) }))
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	c.Want("importances", model.FeatureImportances())
	if f.OOBScore {
		c.Want("oob", model.OOBProba)
		c.Want("oob_score", model.OOBScore)
	}
}

func forestRegressor(c *oracle.Case) {
	x, query := carttest.Samples(c)
	y, l := c.Floats("y"), carttest.Limits(c)
	f := ensemble.ForestRegressor{
		MaxDepth: l.MaxDepth, MinSamplesSplit: l.MinSamplesSplit, MinSamplesLeaf: l.MinSamplesLeaf,
		MaxLeafNodes: l.MaxLeafNodes, MinImpurityDecrease: l.MinImpurityDecrease, MaxFeatures: l.MaxFeatures,
		Trees: c.Int("trees"), NoBootstrap: !c.Bool("bootstrap"), MaxSamples: carttest.Subset(c, "max_samples"),
		CCPAlpha: l.CCPAlpha, OOBScore: c.Bool("oob_score"), RandomState: c.RandomState(),
	}
	var estimator mlref.Fitter[*mlref.Matrix, float64, *ensemble.ForestRegressorModel] = f
	if c.Bool("extra") {
		estimator = ensemble.ExtraTreesRegressor{
			Trees: f.Trees, MaxDepth: f.MaxDepth, MinSamplesSplit: f.MinSamplesSplit, MinSamplesLeaf: f.MinSamplesLeaf,
			MaxLeafNodes: f.MaxLeafNodes, MinImpurityDecrease: f.MinImpurityDecrease,
			MaxFeatures: f.MaxFeatures, CCPAlpha: f.CCPAlpha,
			Bootstrap: !f.NoBootstrap, MaxSamples: f.MaxSamples, OOBScore: f.OOBScore, RandomState: f.RandomState,
		}
	}
	model := carttest.Fit(c, estimator, x, y)
	carttest.Want(c, model.Trees...)
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(query) }))
	c.Want("importances", model.FeatureImportances())
	if f.OOBScore {
		c.Want("oob", model.OOBPrediction)
		c.Want("oob_score", model.OOBScore)
	}
}
