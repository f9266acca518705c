package ensemble

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// ForestRegressor is scikit-learn's RandomForestRegressor: the mean of
// regression trees that each learn from a bootstrap sample. The settings are
// those of [ForestClassifier], except that a zero MaxFeatures means all.
type ForestRegressor struct {
	Trees int

	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         tree.Subset
	CCPAlpha            float64

	NoBootstrap bool
	MaxSamples  tree.Subset
	OOBScore    bool
	RandomState uint32
}

// Fit grows the trees, in parallel.
func (f ForestRegressor) Fit(x *mlref.Matrix, y []float64) (*ForestRegressorModel, error) {
	return f.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample: its chance of being drawn.
func (f ForestRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *ForestRegressorModel, err error) {
	defer check.Named("ensemble.ForestRegressor", &err)
	return f.fit(x, y, weights, bestSplits)
}

func (f ForestRegressor) fit(x *mlref.Matrix, y, weights []float64, how splits) (*ForestRegressorModel, error) {
	columns, limits, err := cart.Prepare(x, y, weights, cart.Limits{
		MaxDepth: f.MaxDepth, MinSamplesSplit: f.MinSamplesSplit, MinSamplesLeaf: f.MinSamplesLeaf,
		MaxLeafNodes: f.MaxLeafNodes, MinImpurityDecrease: f.MinImpurityDecrease, MaxFeatures: f.MaxFeatures,
		CCPAlpha: f.CCPAlpha, RandomSplits: how == randomSplits,
	})
	if err != nil {
		return nil, err
	}
	settings := forest{f.Trees, f.NoBootstrap, f.MaxSamples, f.OOBScore, f.RandomState}
	trees, unseen, err := settings.grow(x, weights, func() growFunc {
		grower := cart.NewGrower(columns, limits)
		return func(weights []float64, seed uint32) *tree.Tree { return grower.Regress(y, weights, seed) }
	})
	if err != nil {
		return nil, err
	}
	m := &ForestRegressorModel{Trees: trees}
	if f.OOBScore {
		m.OOBPrediction, m.OOBScore = unseen.Data(), metrics.R2(y, unseen.Data())
	}
	return m, nil
}

// A ForestRegressorModel is a fitted [ForestRegressor] or [ExtraTreesRegressor].
type ForestRegressorModel struct {
	Trees []*tree.Tree
	// OOBPrediction averages, for each training sample, the trees that did not
	// draw it. It is zero where all did. OOBScore is its R².
	OOBPrediction []float64
	OOBScore      float64
}

// Predict returns the mean of the trees' predictions.
func (m *ForestRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.ForestRegressor", &err)
	means, err := cart.Average(m.Trees, x)
	if err != nil {
		return nil, err
	}
	return means.Data(), nil
}

// FeatureImportances returns the mean of the trees' importances.
func (m *ForestRegressorModel) FeatureImportances() []float64 {
	return importances(m.Trees, (*tree.Tree).FeatureImportances)
}
