package ensemble_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"forest_classifier":   forestClassifier,
	"forest_regressor":    forestRegressor,
	"extra_classifier":    forestClassifier,
	"extra_regressor":     forestRegressor,
	"bagging_classifier":  baggingClassifier,
	"bagging_regressor":   baggingRegressor,
	"bagged_classifiers":  baggedClassifiers,
	"bagged_regressors":   baggedRegressors,
	"boosting_classifier": boostingClassifier,
	"boosting_regressor":  boostingRegressor,
	"adaboost_classifier": adaBoostClassifier,
	"adaboost_regressor":  adaBoostRegressor,
	"voting_classifier":   votingClassifier,
	"voting_regressor":    votingRegressor,
	"stacking_classifier": stackingClassifier,
	"stacking_regressor":  stackingRegressor,
}

func TestInvariants(t *testing.T) {
	invariants.Supervised(t, ensemble.ForestClassifier{Trees: 5, OOBScore: true})
	invariants.Supervised(t, ensemble.ForestRegressor{Trees: 5, OOBScore: true})
	invariants.Supervised(t, ensemble.ExtraTreesClassifier{Trees: 5})
	invariants.Supervised(t, ensemble.ExtraTreesRegressor{Trees: 5})
	invariants.Supervised(t, ensemble.BaggingClassifier{Estimators: 5, OOBScore: true})
	invariants.Supervised(t, ensemble.BaggingRegressor{Estimators: 5, OOBScore: true})
	invariants.Supervised(t, ensemble.BoostingClassifier{Stages: 5})
	invariants.Supervised(t, ensemble.BoostingRegressor{Stages: 5})
	invariants.Supervised(t, ensemble.AdaBoostClassifier{Estimators: 5})
	invariants.Supervised(t, ensemble.AdaBoostRegressor{Estimators: 5})

	voters := []mlref.Classifier{classifiers["logistic"], classifiers["tree"]}
	guessers := []mlref.Regressor{regressors["ridge"], regressors["tree"]}
	invariants.Supervised(t, ensemble.VotingClassifier{Estimators: voters, Soft: true})
	invariants.Supervised(t, ensemble.VotingRegressor{Estimators: guessers})
	invariants.Supervised(t, ensemble.StackingClassifier{Estimators: voters})
	invariants.Supervised(t, ensemble.StackingRegressor{Estimators: guessers})
}
