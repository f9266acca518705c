package ensemble

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// ExtraTreesClassifier is scikit-learn's estimator of that name (Geurts, Ernst
// and Wehenkel, "Extremely randomized trees", 2006). It is a [ForestClassifier]
// whose nodes try one random threshold for each feature. The settings are the
// same, except that every tree gets all the samples unless Bootstrap is set.
type ExtraTreesClassifier struct {
	Trees int

	Criterion           tree.Criterion
	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         tree.Subset
	CCPAlpha            float64

	Balanced          bool
	ClassWeight       map[int]float64
	BalancedSubsample bool

	Bootstrap   bool
	MaxSamples  tree.Subset
	OOBScore    bool
	RandomState uint32
}

// Fit grows the trees, in parallel.
func (e ExtraTreesClassifier) Fit(x *mlref.Matrix, y []int) (*ForestClassifierModel, error) {
	return e.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (e ExtraTreesClassifier) FitWeighted(
	x *mlref.Matrix, y []int, weights []float64,
) (_ *ForestClassifierModel, err error) {
	defer check.Named("ensemble.ExtraTreesClassifier", &err)
	return ForestClassifier{
		Trees: e.Trees, MaxDepth: e.MaxDepth, MinSamplesSplit: e.MinSamplesSplit, MinSamplesLeaf: e.MinSamplesLeaf,
		MaxLeafNodes: e.MaxLeafNodes, MinImpurityDecrease: e.MinImpurityDecrease,
		MaxFeatures: e.MaxFeatures, CCPAlpha: e.CCPAlpha,
		NoBootstrap: !e.Bootstrap, MaxSamples: e.MaxSamples, OOBScore: e.OOBScore, RandomState: e.RandomState,
		Criterion: e.Criterion, Balanced: e.Balanced, ClassWeight: e.ClassWeight, BalancedSubsample: e.BalancedSubsample,
	}.fit(x, y, weights, randomSplits)
}

// ExtraTreesRegressor is to a [ForestRegressor] what [ExtraTreesClassifier] is to a [ForestClassifier].
type ExtraTreesRegressor struct {
	Trees int

	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         tree.Subset
	CCPAlpha            float64

	Bootstrap   bool
	MaxSamples  tree.Subset
	OOBScore    bool
	RandomState uint32
}

// Fit grows the trees, in parallel.
func (e ExtraTreesRegressor) Fit(x *mlref.Matrix, y []float64) (*ForestRegressorModel, error) {
	return e.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (e ExtraTreesRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *ForestRegressorModel, err error) {
	defer check.Named("ensemble.ExtraTreesRegressor", &err)
	return ForestRegressor{
		Trees: e.Trees, MaxDepth: e.MaxDepth, MinSamplesSplit: e.MinSamplesSplit, MinSamplesLeaf: e.MinSamplesLeaf,
		MaxLeafNodes: e.MaxLeafNodes, MinImpurityDecrease: e.MinImpurityDecrease,
		MaxFeatures: e.MaxFeatures, CCPAlpha: e.CCPAlpha,
		NoBootstrap: !e.Bootstrap, MaxSamples: e.MaxSamples, OOBScore: e.OOBScore, RandomState: e.RandomState,
	}.fit(x, y, weights, randomSplits)
}
