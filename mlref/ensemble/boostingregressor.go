package ensemble

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// BoostingRegressor is scikit-learn's GradientBoostingRegressor with squared
// error (Friedman, "Greedy function approximation", 2001). Starting from the
// mean, each stage adds a fraction of a small tree fitted to the residuals.
// NaN is refused.
type BoostingRegressor struct {
	// Stages is n_estimators; zero means 100.
	Stages int
	// LearningRate is the fraction of each tree that is added; nil means 0.1.
	LearningRate *float64
	// Subsample is the share of the samples that each stage draws; zero means all.
	Subsample float64

	// These are the settings of each [tree.Regressor], except that a zero
	// MaxDepth means 3. Use [tree.Unlimited] for no limit.
	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         tree.Subset
	CCPAlpha            float64

	RandomState uint32
}

// Fit grows the stages.
func (b BoostingRegressor) Fit(x *mlref.Matrix, y []float64) (*BoostingRegressorModel, error) {
	return b.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (b BoostingRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *BoostingRegressorModel, err error) {
	defer check.Named("ensemble.BoostingRegressor", &err)
	booster, err := prepareBoosting(boosting(b), x, y, weights)
	if err != nil {
		return nil, err
	}
	boosted, err := booster.boost(squaredError(y))
	if err != nil {
		return nil, err
	}
	return &BoostingRegressorModel{boosted}, nil
}

// A BoostingRegressorModel is a fitted [BoostingRegressor].
type BoostingRegressorModel struct{ Boosted }

// Predict returns each sample's score.
func (m *BoostingRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.BoostingRegressor", &err)
	scores, err := m.scores(x)
	if err != nil {
		return nil, err
	}
	return scores.Data(), nil
}

// StagedPredict returns the predictions after each stage.
func (m *BoostingRegressorModel) StagedPredict(x *mlref.Matrix) (_ [][]float64, err error) {
	defer check.Named("ensemble.BoostingRegressor", &err)
	return staged(&m.Boosted, x, (*mlref.Matrix).Data)
}
