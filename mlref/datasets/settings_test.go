package datasets_test

import (
	"math"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/datasets"
)

func refusal[Y any](_ *mlref.Matrix, _ []Y, err error) error { return err }

func TestIllegalSettingsAreErrors(t *testing.T) {
	for want, err := range map[string]error{
		"Classification: the counts": refusal(datasets.Classification{Classes: -1}.Make()),
		"more than the 3 in all":     refusal(datasets.Classification{Features: 3}.Make()),
		"too few corners for 6":      refusal(datasets.Classification{Classes: 3}.Make()),
		"3 Weights for 2 classes":    refusal(datasets.Classification{Weights: []float64{0.2, 0.2, 0.6}}.Make()),
		"ask for 160 of 100":         refusal(datasets.Classification{Weights: []float64{0.8, 0.8}}.Make()),
		"at most 1":                  refusal(datasets.Classification{FlipY: new(2.0)}.Make()),
		"Regression: Noise":          refusal(datasets.Regression{Noise: math.NaN()}.Make()),
		"Blobs: the counts":          refusal(datasets.Blobs{Clusters: -2}.Make()),
		"2 ClusterStd for 3":         refusal(datasets.Blobs{ClusterStd: []float64{1, 2}}.Make()),
		"do not add up":              refusal(datasets.Blobs{Samples: 9, Sizes: []int{4, 4}}.Make()),
		"not 1 rows of 3":            refusal(datasets.Blobs{Features: 3, Centers: mlref.FromRows([]float64{0, 0})}.Make()),
		"Moons: Samples":             refusal(datasets.Moons{Samples: -1}.Make()),
		"Circles: the Factor":        refusal(datasets.Circles{Factor: new(1.0)}.Make()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}
