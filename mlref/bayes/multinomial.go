package bayes

import (
	"cmp"
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// MultinomialNB classifies counts, dense or sparse. The chance of feature j in
// a class is (its count there + Alpha) over the sum of those for all features
// (McCallum and Nigam, "A comparison of event models for naive Bayes text
// classification", 1998).
type MultinomialNB struct {
	// Alpha is the smoothing; nil means 1. At 0, as in scikit-learn, a feature
	// that a class never has can make probabilities NaN.
	Alpha      *float64
	NoFitPrior bool      // take the classes to be equally likely
	ClassPrior []float64 // of the sorted classes, in place of either
}

// A MultinomialModel is a fitted [MultinomialNB].
type MultinomialModel struct {
	Counts
	posterior
}

// Fit counts the features in each class.
func (n MultinomialNB) Fit(x *mlref.Matrix, y []int) (*MultinomialModel, error) {
	return n.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (n MultinomialNB) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *MultinomialModel, err error) {
	defer check.Named("bayes.MultinomialNB", &err)
	b, err := wholeBatch(x, y, weights)
	if err != nil {
		return nil, err
	}
	return n.fit(Counts{}, b)
}

// PartialFit is as [GaussianNB.PartialFit].
func (n MultinomialNB) PartialFit(
	earlier *MultinomialModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *MultinomialModel, err error) {
	defer check.Named("bayes.MultinomialNB", &err)
	earlier = cmp.Or(earlier, &MultinomialModel{})
	b, err := earlier.nextBatch(x, y, classes, weights)
	if err != nil {
		return nil, err
	}
	return n.fit(earlier.Counts, b)
}

func (n MultinomialNB) fit(earlier Counts, b batch) (*MultinomialModel, error) {
	if vector.AnyNegative(b.x) {
		return nil, errors.New("a count is negative")
	}
	c, alpha, err := n.count(earlier, b)
	if err != nil {
		return nil, err
	}
	total := func(_ int, smoothed []float64) float64 { return stats.Sum(smoothed) }
	c.FeatureLogProb = logChances(c.FeatureCount, alpha, total)
	joint := linearJoint(c.FeatureLogProb, c.ClassLogPrior)
	return &MultinomialModel{c, posterior{"bayes.MultinomialNB", b.classes, b.x.Width(), joint, nil}}, nil
}
