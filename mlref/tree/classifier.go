package tree

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Classifier is scikit-learn's DecisionTreeClassifier. Each node takes the
// split that leaves the least impurity in its children, weighted by their
// sizes, and each leaf predicts the class shares of its samples.
type Classifier struct {
	// Criterion is the impurity; zero means Gini.
	Criterion Criterion
	// MaxDepth limits the splits on a path; zero means no limit.
	MaxDepth int
	// MinSamplesSplit is the size of the smallest node to split; zero means 2.
	MinSamplesSplit int
	// MinSamplesLeaf is the size of the smallest leaf; zero means 1.
	MinSamplesLeaf int
	// MaxLeafNodes limits the leaves, taking the best splits first; zero means no limit.
	MaxLeafNodes int
	// MinImpurityDecrease is the least that a split must take off the whole tree's impurity.
	MinImpurityDecrease float64
	// MaxFeatures is how many features each node tries; zero means all.
	MaxFeatures Subset
	// CCPAlpha prunes each branch that takes no more than this off the whole tree's
	// impurity for each leaf that it adds. PruningPath lists the values that matter.
	CCPAlpha float64
	// RandomSplits is splitter="random": a node tries one random threshold for each feature.
	RandomSplits bool
	// Balanced weighs each class inversely to its number of samples.
	Balanced bool
	// ClassWeight weighs the samples of the classes that it names.
	ClassWeight map[int]float64
	// RandomState seeds the order in which nodes try features, and any random thresholds.
	RandomState uint32
}

// Fit grows a tree.
func (c Classifier) Fit(x *mlref.Matrix, y []int) (*ClassifierModel, error) {
	return c.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (c Classifier) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *ClassifierModel, err error) {
	defer check.Named("tree.Classifier", &err)
	if err := c.Criterion.Check(); err != nil {
		return nil, err
	}
	columns, limits, err := cart.Prepare(x, y, weights, cart.Limits{
		MaxDepth: c.MaxDepth, MinSamplesSplit: c.MinSamplesSplit, MinSamplesLeaf: c.MinSamplesLeaf,
		MaxLeafNodes: c.MaxLeafNodes, MinImpurityDecrease: c.MinImpurityDecrease, MaxFeatures: c.MaxFeatures,
		CCPAlpha: c.CCPAlpha, RandomSplits: c.RandomSplits,
	})
	if err != nil {
		return nil, err
	}
	classes, codes := mlref.Unique(y)
	if weights, err = cart.ClassWeighted(weights, nil, classes, codes, c.Balanced, c.ClassWeight); err != nil {
		return nil, err
	}
	grower := cart.NewClassGrower(columns, limits, c.Criterion, codes, len(classes))
	return &ClassifierModel{grower.Classify(weights, cart.Seed(random.NewLegacy(c.RandomState))), classes}, nil
}

// A ClassifierModel is a fitted [Classifier].
type ClassifierModel struct {
	*Tree
	classes []int
}

// Classes returns the sorted labels.
func (m *ClassifierModel) Classes() []int { return m.classes }

// PredictProba returns the class shares in each sample's leaf.
func (m *ClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("tree.Classifier", &err)
	return cart.Average([]*Tree{m.Tree}, x)
}

// Predict returns the largest class in each sample's leaf.
func (m *ClassifierModel) Predict(x *mlref.Matrix) ([]int, error) {
	shares, err := m.PredictProba(x)
	if err != nil {
		return nil, err
	}
	return classweight.Labels(shares, m.classes), nil
}
