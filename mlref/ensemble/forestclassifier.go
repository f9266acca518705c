package ensemble

import (
	"cmp"
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// ForestClassifier is scikit-learn's RandomForestClassifier (Breiman, "Random
// forests", 2001). It averages the class shares of trees that each learn from
// a bootstrap sample and try a few random features at each node.
type ForestClassifier struct {
	// Trees is n_estimators; zero means 100.
	Trees int

	// These are the settings of each [tree.Classifier], except that a zero
	// MaxFeatures means [tree.Sqrt].
	Criterion           tree.Criterion
	MaxDepth            int
	MinSamplesSplit     int
	MinSamplesLeaf      int
	MaxLeafNodes        int
	MinImpurityDecrease float64
	MaxFeatures         tree.Subset
	CCPAlpha            float64

	// Balanced gives each class the same total chance of being drawn, and
	// ClassWeight multiplies the chances of the classes that it names.
	Balanced    bool
	ClassWeight map[int]float64
	// BalancedSubsample instead weighs the classes equally within each tree's sample.
	BalancedSubsample bool

	// NoBootstrap gives every tree all the samples.
	NoBootstrap bool
	// MaxSamples is the size of each bootstrap sample; zero means as many as there are.
	MaxSamples tree.Subset
	// OOBScore asks for the model's out-of-bag fields.
	OOBScore    bool
	RandomState uint32
}

// Fit grows the trees, in parallel.
func (f ForestClassifier) Fit(x *mlref.Matrix, y []int) (*ForestClassifierModel, error) {
	return f.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample: its chance of being drawn.
func (f ForestClassifier) FitWeighted(
	x *mlref.Matrix, y []int, weights []float64,
) (_ *ForestClassifierModel, err error) {
	defer check.Named("ensemble.ForestClassifier", &err)
	return f.fit(x, y, weights, bestSplits)
}

func (f ForestClassifier) fit(x *mlref.Matrix, y []int, weights []float64, how splits) (*ForestClassifierModel, error) {
	if err := f.Criterion.Check(); err != nil {
		return nil, err
	}
	columns, limits, err := cart.Prepare(x, y, weights, cart.Limits{
		MaxDepth: f.MaxDepth, MinSamplesSplit: f.MinSamplesSplit, MinSamplesLeaf: f.MinSamplesLeaf,
		MaxLeafNodes: f.MaxLeafNodes, MinImpurityDecrease: f.MinImpurityDecrease, CCPAlpha: f.CCPAlpha,
		MaxFeatures: cmp.Or(f.MaxFeatures, tree.Sqrt()), RandomSplits: how == randomSplits,
	})
	if err != nil {
		return nil, err
	}
	classes, codes := mlref.Unique(y)
	if f.BalancedSubsample && (f.Balanced || len(f.ClassWeight) > 0) {
		return nil, errors.New("BalancedSubsample excludes Balanced and ClassWeight")
	}
	balanced := f.Balanced || f.BalancedSubsample && f.NoBootstrap
	if weights, err = cart.ClassWeighted(weights, weights, classes, codes, balanced, f.ClassWeight); err != nil {
		return nil, err
	}
	m := &ForestClassifierModel{classes: classes}
	settings := forest{f.Trees, f.NoBootstrap, f.MaxSamples, f.OOBScore, f.RandomState}
	m.Trees, m.OOBProba, err = settings.grow(x, weights, func() growFunc {
		grower := cart.NewClassGrower(columns, limits, f.Criterion, codes, len(classes))
		return func(counts []float64, seed uint32) *tree.Tree {
			if f.BalancedSubsample && !balanced {
				totals := classweight.Totals(codes, len(classes), counts)
				counts = classweight.Apply(classweight.Balance(totals), codes, counts)
			}
			return grower.Classify(counts, seed)
		}
	})
	if err != nil {
		return nil, err
	}
	if f.OOBScore {
		m.OOBScore = metrics.Accuracy(y, classweight.Labels(m.OOBProba, classes))
	}
	return m, nil
}

// A ForestClassifierModel is a fitted [ForestClassifier] or [ExtraTreesClassifier].
type ForestClassifierModel struct {
	Trees []*tree.Tree
	// OOBProba averages, for each training sample, the trees that did not draw
	// it. It is zero where all did. OOBScore is its accuracy.
	OOBProba *mlref.Matrix
	OOBScore float64

	classes []int
}

// Classes returns the sorted labels.
func (m *ForestClassifierModel) Classes() []int { return m.classes }

// PredictProba returns the mean of the trees' class shares.
func (m *ForestClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("ensemble.ForestClassifier", &err)
	return cart.Average(m.Trees, x)
}

// Predict returns the likeliest class of each sample.
func (m *ForestClassifierModel) Predict(x *mlref.Matrix) ([]int, error) {
	shares, err := m.PredictProba(x)
	if err != nil {
		return nil, err
	}
	return classweight.Labels(shares, m.classes), nil
}

// FeatureImportances returns the mean of the trees' importances.
func (m *ForestClassifierModel) FeatureImportances() []float64 {
	return importances(m.Trees, (*tree.Tree).FeatureImportances)
}
