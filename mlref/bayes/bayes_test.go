package bayes_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, bayes.GaussianNB{})
	invariants.Supervised(t, bayes.MultinomialNB{})
	invariants.Supervised(t, bayes.BernoulliNB{Binarize: 0.5})
}

func refusal[M any](_ M, err error) error { return err }

func TestRefusalsNameTheCause(t *testing.T) {
	x, y := mlref.FromColumns([]float64{1, 1, 2, 3}), []int{5, 5, 7, 7}
	negative := mlref.FromColumns([]float64{1, -1, 2, 3})
	single := oracle.Must(bayes.GaussianNB{}.PartialFit(nil, x.Take([]int{0}), y[:1], y, nil))
	for want, err := range map[string]error{
		"GaussianNB: VarSmoothing":           refusal(bayes.GaussianNB{VarSmoothing: new(-1.0)}.Fit(x, y)),
		"does not vary in class 5":           refusal(bayes.GaussianNB{VarSmoothing: new(0.0)}.Fit(x, y)),
		"feature 0 does not vary":            refusal(single.Predict(x)),
		"were [5 7] in the first":            refusal(bayes.GaussianNB{}.PartialFit(single, x, y, []int{5, 6, 7}, nil)),
		"fitted on 1":                        refusal(bayes.GaussianNB{}.PartialFit(single, mlref.Beside(x, x), y, nil, nil)),
		"Binarize is -1":                     refusal(bayes.BernoulliNB{Binarize: -1}.Fit(x, y)),
		"add up to 2":                        refusal(bayes.GaussianNB{Priors: []float64{1, 1}}.Fit(x, y)),
		"not negative and not all":           refusal(bayes.GaussianNB{Priors: []float64{2, -1}}.Fit(x, y)),
		"MultinomialNB: the smoothing Alpha": refusal(bayes.MultinomialNB{Alpha: new(-1.0)}.Fit(x, y)),
		"1 priors for 2 classes":             refusal(bayes.MultinomialNB{ClassPrior: []float64{1}}.Fit(x, y)),
		"a count is negative":                refusal(bayes.MultinomialNB{}.Fit(negative, y)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}
