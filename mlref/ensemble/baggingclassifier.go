package ensemble

import (
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// BaggingClassifier is scikit-learn's BaggingClassifier (Breiman, "Bagging
// predictors", 1996). It fits one estimator on many random subsets and averages
// the models' probabilities, or their votes if they have none.
type BaggingClassifier struct {
	// Estimator is what each member fits; nil means a [tree.Classifier]. Each
	// gets its own seeds, by [mlref.Reseed], and sees the classes numbered from
	// zero. One with a FitWeighted method gets all the rows, weighted by how
	// often they were drawn; any other, such as a pipeline, gets the drawn rows.
	Estimator mlref.Classifier
	// Estimators is n_estimators; zero means 10.
	Estimators int
	// MaxSamples and MaxFeatures are how many each member draws; zero means as many as there are.
	MaxSamples  tree.Subset
	MaxFeatures tree.Subset
	// NoBootstrap draws samples without replacement.
	NoBootstrap bool
	// BootstrapFeatures draws features with replacement.
	BootstrapFeatures bool
	// OOBScore asks for the model's out-of-bag fields.
	OOBScore    bool
	RandomState uint32
}

// Fit fits the members, in parallel.
func (b BaggingClassifier) Fit(x *mlref.Matrix, y []int) (*BaggingClassifierModel, error) {
	return b.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample: its chance of being drawn.
func (b BaggingClassifier) FitWeighted(
	x *mlref.Matrix, y []int, weights []float64,
) (_ *BaggingClassifierModel, err error) {
	defer check.Named("ensemble.BaggingClassifier", &err)
	if b.Estimator == nil {
		b.Estimator = mlref.Any(tree.Classifier{})
	}
	classes, codes := mlref.Unique(y)
	members, err := bagging[int](b).fit(x, codes, weights)
	if err != nil {
		return nil, err
	}
	m := &BaggingClassifierModel{Members: members, classes: classes, width: x.Width()}
	if b.OOBScore {
		if m.OOBProba, _, err = unseenOpinions(members, x, len(classes), m.shares); err != nil {
			return nil, err
		}
		m.OOBScore = metrics.Accuracy(y, classweight.Labels(m.OOBProba, classes))
		for i := range y {
			cart.Divide(m.OOBProba.Row(i), stats.Sum(m.OOBProba.Row(i)))
		}
	}
	return m, nil
}

// A BaggingClassifierModel is a fitted [BaggingClassifier].
type BaggingClassifierModel struct {
	Members []Member[int]
	// OOBProba averages, for each training sample, the members that did not
	// draw it. It is NaN where all did. OOBScore is its accuracy.
	OOBProba *mlref.Matrix
	OOBScore float64

	classes []int
	width   int
}

// Classes returns the sorted labels.
func (m *BaggingClassifierModel) Classes() []int { return m.classes }

// shares returns a member's probabilities or votes, for all the ensemble's classes.
func (m *BaggingClassifierModel) shares(model mlref.Model[*mlref.Matrix, int], x *mlref.Matrix) (*mlref.Matrix, error) {
	own, err := mlref.Probabilities(model, x)
	if errors.Is(err, errors.ErrUnsupported) {
		return ballots(len(m.classes))(model, x)
	}
	if err != nil || own.Width() == len(m.classes) {
		return own, err
	}
	all := mlref.NewMatrix(x.Len(), len(m.classes), nil)
	for k, class := range mlref.Classes(model) {
		for i := range x.Len() {
			all.Row(i)[class] = own.At(i, k)
		}
	}
	return all, nil
}

// ballots is the opinion that is 1 for the predicted one of so many classes, and 0 for the others.
func ballots(classes int) opinion[int] {
	return func(model mlref.Model[*mlref.Matrix, int], x *mlref.Matrix) (*mlref.Matrix, error) {
		predicted, err := model.Predict(x)
		votes := mlref.NewMatrix(len(predicted), classes, nil)
		for i, class := range predicted {
			votes.Row(i)[class] = 1
		}
		return votes, err
	}
}

// PredictProba returns the mean of the members' probabilities or votes.
func (m *BaggingClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.BaggingClassifier", &err)
	return meanOpinion(m.Members, m.width, x, m.shares)
}

// DecisionFunction returns the mean of the members' [mlref.Decisions].
func (m *BaggingClassifierModel) DecisionFunction(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.BaggingClassifier", &err)
	return meanOpinion(m.Members, m.width, x, mlref.Decisions)
}

// Predict returns the likeliest class of each sample.
func (m *BaggingClassifierModel) Predict(x *mlref.Matrix) ([]int, error) {
	shares, err := m.PredictProba(x)
	if err != nil {
		return nil, err
	}
	return classweight.Labels(shares, m.classes), nil
}
