package ensemble_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func TestRefusals(t *testing.T) {
	type (
		forest   = ensemble.ForestClassifier
		bagging  = ensemble.BaggingClassifier
		boosting = ensemble.BoostingClassifier
		adaBoost = ensemble.AdaBoostClassifier
		voting   = ensemble.VotingClassifier
	)
	stumps, oneLeaf := []mlref.Classifier{mlref.Any(stump)}, mlref.Any(tree.Classifier{MaxLeafNodes: 1})
	for want, estimator := range map[string]mlref.Classifier{
		"ForestClassifier: Trees is -1":                      mlref.Any(forest{Trees: -1}),
		"ForestClassifier: MaxDepth is -1":                   mlref.Any(forest{MaxDepth: -1}),
		"ForestClassifier: OOBScore and MaxSamples need":     mlref.Any(forest{NoBootstrap: true, OOBScore: true}),
		"ForestClassifier: MaxSamples: -0.5 is not positive": mlref.Any(forest{MaxSamples: tree.Share(-0.5)}),
		"ForestClassifier: MaxSamples: more than a billion":  mlref.Any(forest{MaxSamples: tree.Share(1e30)}),
		"ForestClassifier: BalancedSubsample excludes":       mlref.Any(forest{Balanced: true, BalancedSubsample: true}),
		"BaggingClassifier: Estimators is 2000000":           mlref.Any(bagging{Estimators: 2_000_000}),
		"BaggingClassifier: OOBScore needs":                  mlref.Any(bagging{NoBootstrap: true, OOBScore: true}),
		"BaggingClassifier: MaxSamples: cannot draw 9 of 8":  mlref.Any(bagging{NoBootstrap: true, MaxSamples: tree.Count(9)}),
		"BaggingClassifier: MaxFeatures: cannot draw 3 of 2": mlref.Any(bagging{MaxFeatures: tree.Count(3)}),
		"BaggingClassifier: tree.Classifier: MaxLeafNodes":   mlref.Any(bagging{Estimator: oneLeaf}),
		"BoostingClassifier: Stages is -1":                   mlref.Any(boosting{Stages: -1}),
		"BoostingClassifier: LearningRate is -1":             mlref.Any(boosting{LearningRate: new(-1.0)}),
		"BoostingClassifier: a Subsample of 1.5":             mlref.Any(boosting{Subsample: 1.5}),
		"AdaBoostClassifier: LearningRate is -1":             mlref.Any(adaBoost{LearningRate: -1}),
		"AdaBoostClassifier: neighbors.Classifier has no":    mlref.Any(adaBoost{Estimator: classifiers["neighbors"]}),
		"VotingClassifier: there must be some Estimators":    mlref.Any(voting{}),
		"VotingClassifier: 1 Estimators but 2 Weights":       mlref.Any(voting{Estimators: stumps, Weights: marks[:2]}),
	} {
		if _, err := estimator.Fit(students, passed); err == nil || !strings.HasPrefix(err.Error(), "ensemble."+want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}
