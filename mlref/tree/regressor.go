package tree

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Regressor is scikit-learn's DecisionTreeRegressor. Each node takes the split
// that leaves the least squared error, and each leaf predicts the mean of its
// samples. The settings are those of [Classifier], with variance as impurity.
type Regressor struct {
	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         Subset
	CCPAlpha            float64
	RandomSplits        bool
	RandomState         uint32
}

// Fit grows a tree.
func (r Regressor) Fit(x *mlref.Matrix, y []float64) (*RegressorModel, error) {
	return r.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (r Regressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *RegressorModel, err error) {
	defer check.Named("tree.Regressor", &err)
	columns, limits, err := cart.Prepare(x, y, weights, cart.Limits{
		MaxDepth: r.MaxDepth, MinSamplesSplit: r.MinSamplesSplit, MinSamplesLeaf: r.MinSamplesLeaf,
		MaxLeafNodes: r.MaxLeafNodes, MinImpurityDecrease: r.MinImpurityDecrease, MaxFeatures: r.MaxFeatures,
		CCPAlpha: r.CCPAlpha, RandomSplits: r.RandomSplits,
	})
	if err != nil {
		return nil, err
	}
	seed := cart.Seed(random.NewLegacy(r.RandomState))
	return &RegressorModel{cart.NewGrower(columns, limits).Regress(y, weights, seed)}, nil
}

// A RegressorModel is a fitted [Regressor].
type RegressorModel struct{ *Tree }

// Predict returns the mean target in each sample's leaf.
func (m *RegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("tree.Regressor", &err)
	means, err := cart.Average([]*Tree{m.Tree}, x)
	if err != nil {
		return nil, err
	}
	return means.Data(), nil
}
