package ensemble

import (
	"cmp"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// AdaBoostClassifier is scikit-learn's estimator of that name: the method SAMME of
// Zhu, Zou, Rosset and Hastie, "Multi-class AdaBoost" (2009). Each member learns
// with more weight on the samples that the one before got wrong, and they all vote.
//
// The last bit of a weight decides between equally good splits. Ours round as
// NumPy's do on Linux without AVX-512. With it, NumPy has its own exp and log, and
// scikit-learn itself sometimes takes other splits.
type AdaBoostClassifier struct {
	// Estimator is what each member fits, with its own seeds. It must have a
	// FitWeighted method. Nil means a [tree.Classifier] of depth 1.
	Estimator mlref.Classifier
	// Estimators is n_estimators; zero means 50.
	Estimators int
	// LearningRate multiplies each member's say; zero means 1.
	LearningRate float64
	RandomState  uint32
}

// Fit fits one member after another.
func (a AdaBoostClassifier) Fit(x *mlref.Matrix, y []int) (*AdaBoostClassifierModel, error) {
	return a.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a first weight for each sample.
func (a AdaBoostClassifier) FitWeighted(
	x *mlref.Matrix, y []int, weights []float64,
) (_ *AdaBoostClassifierModel, err error) {
	defer check.Named("ensemble.AdaBoostClassifier", &err)
	if a.Estimator == nil {
		a.Estimator = mlref.Any(tree.Classifier{MaxDepth: 1})
	}
	classes, _ := mlref.Unique(y)
	settings := adaBoost[int]{a.Estimator, cmp.Or(a.Estimators, 50), cmp.Or(a.LearningRate, 1), a.RandomState}
	boosted, err := settings.fit(x, y, weights, samme(x, y, float64(len(classes)), settings.rate))
	if err != nil {
		return nil, err
	}
	if len(boosted.Members) == 0 {
		return nil, errors.New("the first member is no better than chance")
	}
	return &AdaBoostClassifierModel{boosted, classes}, nil
}

func samme(x *mlref.Matrix, y []int, classes, rate float64) round[int] {
	return func(m *AdaBoosted[int], estimator mlref.Classifier, shares []float64, _ *random.Legacy) (bool, error) {
		member, err := mlref.FitWeighted(estimator, x, y, shares)
		if err != nil {
			return false, err
		}
		predicted, err := member.Predict(x)
		if err != nil {
			return false, err
		}
		wrong := mlref.Floats(mlref.Indicator(mlref.Zip(predicted, y, func(a, b int) bool { return a != b })))
		loss := average(wrong, shares)
		if loss == 0 {
			m.add(member, 1, 0)
		}
		if loss == 0 || loss >= 1-1/classes {
			return false, nil
		}
		say := float64(rate * (libm.Log((1-loss)/loss) + libm.Log(classes-1)))
		m.add(member, say, loss)
		for i, share := range shares {
			shares[i] = libm.Exp(libm.Log(share) + say*wrong[i]) // rounded as in scikit-learn
		}
		return true, nil
	}
}

// An AdaBoostClassifierModel is a fitted [AdaBoostClassifier].
type AdaBoostClassifierModel struct {
	AdaBoosted[int]
	classes []int
}

// Classes returns the sorted labels.
func (m *AdaBoostClassifierModel) Classes() []int { return m.classes }

// votes returns a score for each sample and class. A member adds its say to the
// class that it predicts, and takes as much from the others together. If each is
// not nil, it sees the scores after each member.
func (m *AdaBoostClassifierModel) votes(x *mlref.Matrix, each func(*mlref.Matrix)) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.AdaBoostClassifier", &err)
	predictions, err := m.predictions(x)
	if err != nil {
		return nil, err
	}
	k := len(m.classes)
	scores := make([]float64, x.Len()*k)
	votes := mlref.NewMatrix(x.Len(), k, scores)
	for member, predicted := range predictions {
		if say := m.Weights[member]; k > 1 {
			changes := [2]float64{-1 / float64(k-1) * say, say}
			for column, class := range m.classes {
				for i, label := range predicted {
					scores[i*k+column] += changes[bit(label == class)]
				}
			}
		}
		if each != nil {
			each(votes)
		}
	}
	cart.Divide(scores, stats.Sum(m.Weights))
	return votes, nil
}

// DecisionFunction returns each class's share of the votes or, for two classes, the lead of the second.
func (m *AdaBoostClassifierModel) DecisionFunction(x *mlref.Matrix) (*mlref.Matrix, error) {
	votes, err := m.votes(x, nil)
	if err != nil || len(m.classes) != 2 {
		return votes, err
	}
	return mlref.FromColumns(floats.SubTo(make([]float64, x.Len()), votes.Col(1), votes.Col(0))), nil
}

// PredictProba returns the probability of each class, by equation 15 of the paper.
func (m *AdaBoostClassifierModel) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	votes, err := m.votes(x, nil)
	if err != nil {
		return nil, err
	}
	kernel.Softmax(cart.Divide(votes.Data(), float64(max(len(m.classes)-1, 1))), len(m.classes))
	return votes, nil
}

// Predict returns the class with the most votes.
func (m *AdaBoostClassifierModel) Predict(x *mlref.Matrix) ([]int, error) {
	votes, err := m.votes(x, nil)
	if err != nil {
		return nil, err
	}
	return classweight.Labels(votes, m.classes), nil
}

// StagedPredict returns the predictions after each member.
func (m *AdaBoostClassifierModel) StagedPredict(x *mlref.Matrix) (stages [][]int, err error) {
	_, err = m.votes(x, func(votes *mlref.Matrix) { stages = append(stages, classweight.Labels(votes, m.classes)) })
	return stages, err
}
