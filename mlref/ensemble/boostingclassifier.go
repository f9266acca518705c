package ensemble

import (
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// BoostingClassifier is scikit-learn's GradientBoostingClassifier with
// log-loss. Starting from the class shares, each stage fits a regression tree
// to the gradient, one for each class if there are more than two, and takes a
// Newton step in each leaf. The settings are those of [BoostingRegressor].
//
// Its splits are often tied, and then the last bit of an exponential decides.
// Ours round as the GNU C library's do with fused multiply-add. On another
// platform scikit-learn itself takes other, equally good splits.
type BoostingClassifier struct {
	Stages       int
	LearningRate *float64
	Subsample    float64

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
func (b BoostingClassifier) Fit(x *mlref.Matrix, y []int) (*BoostingClassifierModel, error) {
	return b.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (b BoostingClassifier) FitWeighted(
	x *mlref.Matrix, y []int, weights []float64,
) (_ *BoostingClassifierModel, err error) {
	defer check.Named("ensemble.BoostingClassifier", &err)
	booster, err := prepareBoosting(boosting(b), x, y, weights)
	if err != nil {
		return nil, err
	}
	classes, codes := mlref.Unique(y)
	if len(classes)-mlref.Count(classweight.Totals(codes, len(classes), booster.weights), 0) < 2 {
		return nil, errors.New("needs samples of at least two classes")
	}
	var logLoss loss = binomial(codes)
	if len(classes) > 2 {
		logLoss = multinomial{codes, len(classes)}
	}
	boosted, err := booster.boost(logLoss)
	if err != nil {
		return nil, err
	}
	return &BoostingClassifierModel{boosted, classes}, nil
}

// A BoostingClassifierModel is a fitted [BoostingClassifier].
type BoostingClassifierModel struct {
	Boosted
	classes []int
}

// Classes returns the sorted labels.
func (m *BoostingClassifierModel) Classes() []int { return m.classes }

// DecisionFunction returns the log-odds of the second of two classes, or else
// a score for each.
func (m *BoostingClassifierModel) DecisionFunction(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.BoostingClassifier", &err)
	return m.scores(x)
}

// PredictProba returns the probability of each class.
func (m *BoostingClassifierModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	scores, err := m.DecisionFunction(x)
	if err != nil {
		return nil, err
	}
	return m.probabilities(scores), nil
}

// Predict returns the likeliest class of each sample.
func (m *BoostingClassifierModel) Predict(x *mlref.Matrix) ([]int, error) {
	scores, err := m.DecisionFunction(x)
	if err != nil {
		return nil, err
	}
	return m.labels(scores), nil
}

// StagedPredict returns the predictions after each stage.
func (m *BoostingClassifierModel) StagedPredict(x *mlref.Matrix) (_ [][]int, err error) {
	defer check.Named("ensemble.BoostingClassifier", &err)
	return staged(&m.Boosted, x, m.labels)
}

// StagedPredictProba returns the probabilities after each stage.
func (m *BoostingClassifierModel) StagedPredictProba(x *mlref.Matrix) (_ []*mlref.Matrix, err error) {
	defer check.Named("ensemble.BoostingClassifier", &err)
	return staged(&m.Boosted, x, m.probabilities)
}

func (m *BoostingClassifierModel) labels(scores *mlref.Matrix) []int {
	if len(m.classes) > 2 {
		return classweight.Labels(scores, m.classes)
	}
	return mlref.Map(scores.Data(), func(score float64) int { return m.classes[bit(score >= 0)] })
}

func (m *BoostingClassifierModel) probabilities(scores *mlref.Matrix) *mlref.Matrix {
	shares := mlref.NewMatrix(scores.Len(), len(m.classes), nil)
	for i := range shares.Len() {
		// Of two classes, the first has a score of zero.
		copy(shares.Row(i)[len(m.classes)-scores.Width():], scores.Row(i))
	}
	kernel.Softmax(shares.Data(), len(m.classes))
	return shares
}
