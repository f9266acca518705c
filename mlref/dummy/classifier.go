// Package dummy has the baselines that a real model must beat: estimators that
// ignore the features.
package dummy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Strategy is how a [Classifier] guesses.
type Strategy int

const (
	// Prior predicts the commonest class, the first if tied, and gives each
	// class its share as its probability.
	Prior Strategy = iota
	// MostFrequent predicts the commonest class, with certainty.
	MostFrequent
	// Stratified draws each class as often as it occurred.
	Stratified
	// Uniform draws each class equally often.
	Uniform
	// Constant predicts the class that Classifier.Constant names.
	Constant
)

// Classifier is scikit-learn's DummyClassifier.
type Classifier struct {
	Strategy    Strategy
	Constant    *int   // for the Constant strategy alone
	RandomState uint32 // every prediction draws from this seed afresh
}

// A ClassifierModel is a fitted [Classifier].
type ClassifierModel struct {
	Prior []float64 // each class's share of the samples

	strategy Strategy
	seed     uint32
	classes  []int
	choice   int // the position of the class that a fixed strategy predicts
	width    int
}

// Fit counts the classes. The features may hold anything, NaN included.
func (c Classifier) Fit(x *mlref.Matrix, y []int) (*ClassifierModel, error) {
	return c.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample.
func (c Classifier) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *ClassifierModel, err error) {
	defer check.Named("dummy.Classifier", &err)
	if err := cmp.Or(c.validate(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	classes, codes := mlref.Unique(y)
	counts := classweight.Totals(codes, len(classes), weights)
	total := stats.Sum(counts)
	prior := mlref.Map(counts, func(count float64) float64 { return count / total })
	choice := stats.ArgMax(prior)
	if c.Constant != nil {
		if choice = slices.Index(classes, *c.Constant); choice < 0 {
			return nil, fmt.Errorf("the Constant is %d, but the classes are %v", *c.Constant, classes)
		}
	}
	return &ClassifierModel{prior, c.Strategy, c.RandomState, classes, choice, x.Width()}, nil
}

func (c Classifier) validate(x *mlref.Matrix, y []int) error {
	if c.Strategy < Prior || c.Strategy > Constant {
		return fmt.Errorf("unknown Strategy %d", c.Strategy)
	}
	if (c.Strategy == Constant) != (c.Constant != nil) {
		return errors.New("set Constant with the Constant strategy, and with no other")
	}
	if err := check.Shape(x); err != nil {
		return err
	}
	return check.Targets(x.Len(), y)
}

// Classes returns the sorted labels.
func (m *ClassifierModel) Classes() []int { return slices.Clone(m.classes) }

// Predict returns a guess for each sample.
func (m *ClassifierModel) Predict(x *mlref.Matrix) (_ []int, err error) {
	defer check.Named("dummy.Classifier", &err)
	if err := check.Width(x, m.width); err != nil {
		return nil, err
	}
	if m.strategy == Stratified || m.strategy == Uniform {
		return mlref.Take(m.classes, m.guesses(x.Len())), nil
	}
	return slices.Repeat(m.classes[m.choice:][:1], x.Len()), nil
}

// PredictProba returns the shares for [Prior], equal chances for [Uniform],
// and otherwise 1 for the predicted class.
func (m *ClassifierModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("dummy.Classifier", &err)
	if err := check.Width(x, m.width); err != nil {
		return nil, err
	}
	n, k := x.Len(), len(m.classes)
	switch m.strategy {
	case Prior:
		return mlref.NewMatrix(n, k, slices.Repeat(m.Prior, n)), nil
	case Uniform:
		return mlref.NewMatrix(n, k, slices.Repeat([]float64{1 / float64(k)}, n*k)), nil
	}
	certain := mlref.NewMatrix(n, k, nil)
	for i, guess := range m.guesses(n) {
		certain.Row(i)[guess] = 1
	}
	return certain, nil
}

// guesses returns positions among the classes.
func (m *ClassifierModel) guesses(n int) []int {
	switch m.strategy {
	case Uniform:
		return random.NewLegacy(m.seed).Randint(0, len(m.classes), n)
	case Stratified:
		rng, guesses := random.NewLegacy(m.seed), make([]int, n)
		for i := range guesses {
			guesses[i] = drawClass(rng, m.Prior)
		}
		return guesses
	}
	return slices.Repeat([]int{m.choice}, n)
}

// drawClass is NumPy's multinomial with one trial: a coin for each class in turn.
func drawClass(rng *random.Legacy, shares []float64) int {
	left := 1.0
	for k, share := range shares[:len(shares)-1] {
		// NumPy gives the rarer side of a coin the top of the range.
		if p, u := share/left, rng.Float64(); p <= 0.5 && u > 1-p || p > 0.5 && u <= p {
			return k
		}
		left -= share
	}
	return len(shares) - 1
}
