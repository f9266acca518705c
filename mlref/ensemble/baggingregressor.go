package ensemble

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// BaggingRegressor is scikit-learn's BaggingRegressor: the mean of one estimator
// fitted on many random subsets. The settings are those of [BaggingClassifier],
// except that a nil Estimator means a [tree.Regressor].
type BaggingRegressor struct {
	Estimator         mlref.Regressor
	Estimators        int
	MaxSamples        tree.Subset
	MaxFeatures       tree.Subset
	NoBootstrap       bool
	BootstrapFeatures bool
	OOBScore          bool
	RandomState       uint32
}

// Fit fits the members, in parallel.
func (b BaggingRegressor) Fit(x *mlref.Matrix, y []float64) (*BaggingRegressorModel, error) {
	return b.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample: its chance of being drawn.
func (b BaggingRegressor) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *BaggingRegressorModel, err error) {
	defer check.Named("ensemble.BaggingRegressor", &err)
	if b.Estimator == nil {
		b.Estimator = mlref.Any(tree.Regressor{})
	}
	members, err := bagging[float64](b).fit(x, y, weights)
	if err != nil {
		return nil, err
	}
	m := &BaggingRegressorModel{Members: members, width: x.Width()}
	if b.OOBScore {
		sums, voters, err := unseenOpinions(members, x, 1, predictionColumn)
		if err != nil {
			return nil, err
		}
		m.OOBPrediction = mlref.Zip(sums.Data(), voters, func(sum, n float64) float64 { return sum / max(n, 1) })
		m.OOBScore = metrics.R2(y, m.OOBPrediction)
	}
	return m, nil
}

// A BaggingRegressorModel is a fitted [BaggingRegressor].
type BaggingRegressorModel struct {
	Members []Member[float64]
	// OOBPrediction averages, for each training sample, the members that did
	// not draw it. It is zero where all did. OOBScore is its R².
	OOBPrediction []float64
	OOBScore      float64

	width int
}

// Predict returns the mean of the members' predictions.
func (m *BaggingRegressorModel) Predict(x *mlref.Matrix) (_ []float64, err error) {
	defer check.Named("ensemble.BaggingRegressor", &err)
	means, err := meanOpinion(m.Members, m.width, x, predictionColumn)
	if err != nil {
		return nil, err
	}
	return means.Data(), nil
}

func predictionColumn(model mlref.Model[*mlref.Matrix, float64], x *mlref.Matrix) (*mlref.Matrix, error) {
	return column(model.Predict(x))
}
