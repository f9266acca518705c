package bayes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// BernoulliNB classifies by which features are present and which are absent. The
// chance of feature j in a class is (the samples there that have it + Alpha) over
// (all the samples there + 2·Alpha) (McCallum and Nigam, 1998). The fields with no
// comment are as for [MultinomialNB].
type BernoulliNB struct {
	Alpha      *float64
	Binarize   float64 // a feature is present if it is above this
	NoBinarize bool    // binarize=None: the features are 0 and 1 already
	NoFitPrior bool
	ClassPrior []float64
}

// A BernoulliModel is a fitted [BernoulliNB].
type BernoulliModel struct {
	Counts
	posterior
}

// Fit counts the samples of each class that have each feature.
func (n BernoulliNB) Fit(x *mlref.Matrix, y []int) (*BernoulliModel, error) {
	return n.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (n BernoulliNB) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *BernoulliModel, err error) {
	defer check.Named("bayes.BernoulliNB", &err)
	b, err := wholeBatch(x, y, weights)
	if err != nil {
		return nil, err
	}
	return n.fit(Counts{}, b)
}

// PartialFit is as [GaussianNB.PartialFit].
func (n BernoulliNB) PartialFit(
	earlier *BernoulliModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *BernoulliModel, err error) {
	defer check.Named("bayes.BernoulliNB", &err)
	earlier = cmp.Or(earlier, &BernoulliModel{})
	b, err := earlier.nextBatch(x, y, classes, weights)
	if err != nil {
		return nil, err
	}
	return n.fit(earlier.Counts, b)
}

func (n BernoulliNB) fit(earlier Counts, b batch) (*BernoulliModel, error) {
	if !finiteNonNegative(n.Binarize) {
		return nil, fmt.Errorf("the threshold Binarize is %v, but must be finite and not negative", n.Binarize)
	}
	b.x = n.presence(b.x, 0, b.x.Len())
	c, alpha, err := MultinomialNB{n.Alpha, n.NoFitPrior, n.ClassPrior}.count(earlier, b)
	if err != nil {
		return nil, err
	}
	c.FeatureLogProb = logChances(c.FeatureCount, alpha, func(class int, _ []float64) float64 {
		return c.ClassCount[class] + 2*alpha
	})

	// A sample starts from the chance of having no feature, and gains the log-odds of each that it has.
	logOdds, offsets := mlref.NewMatrix(len(b.classes), b.x.Width(), nil), slices.Clone(c.ClassLogPrior)
	for class := range offsets {
		present := c.FeatureLogProb.Row(class)
		absent := mlref.Map(present, func(logChance float64) float64 { return math.Log(1 - math.Exp(logChance)) })
		floats.SubTo(logOdds.Row(class), present, absent)
		offsets[class] += stats.Sum(absent)
	}
	linear := linearJoint(logOdds, offsets)
	joint := func(scores []float64, x *mlref.Matrix, from, to int) {
		linear(scores, n.presence(x, from, to), 0, to-from)
	}
	return &BernoulliModel{c, posterior{"bayes.BernoulliNB", b.classes, b.x.Width(), joint, nil}}, nil
}

// presence returns the rows from one up to another, with 1 for each feature that is present.
func (n BernoulliNB) presence(x *mlref.Matrix, from, to int) *mlref.Matrix {
	rows := make([]int, to-from)
	for i := range rows {
		rows[i] = from + i
	}
	x = x.Take(rows)
	if !n.NoBinarize {
		values := vector.Stored(x)
		for k, v := range values {
			present := 0
			if v > n.Binarize {
				present = 1
			}
			values[k] = float64(present)
		}
	}
	return x
}
