package ensemble_test

import (
	"fmt"
	"log"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// Hours of study and of sleep, and how the exam went.
var (
	students  = mlref.FromColumns([]float64{1, 2, 3, 4, 5, 6, 7, 8}, []float64{8, 5, 7, 4, 8, 6, 5, 7})
	passed    = []int{0, 0, 0, 0, 1, 1, 0, 1}
	marks     = []float64{41, 38, 55, 47, 72, 69, 66, 88}
	newcomers = mlref.FromRows([]float64{3, 6}, []float64{7, 7})
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func ExampleForestClassifier() {
	model := must(ensemble.ForestClassifier{Trees: 50, RandomState: 42}.Fit(students, passed))
	fmt.Printf("%.2f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.10 0.84]
}

func ExampleForestRegressor() {
	model := must(ensemble.ForestRegressor{OOBScore: true, RandomState: 42}.Fit(students, marks))
	fmt.Printf("%.2f, out-of-bag R² %.4f\n", must(model.Predict(newcomers)), model.OOBScore)
	// Output: [50.40 71.24], out-of-bag R² 0.3783
}

func ExampleBaggingClassifier() {
	stumps := ensemble.BaggingClassifier{Estimator: mlref.Any(tree.Classifier{MaxDepth: 1}), Estimators: 20, RandomState: 42}
	model := must(stumps.Fit(students, passed))
	fmt.Printf("%.4f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.1608 0.7383]
}

func ExampleBaggingRegressor() {
	model := must(ensemble.BaggingRegressor{MaxSamples: tree.Share(0.75), RandomState: 42}.Fit(students, marks))
	fmt.Printf("%.1f\n", must(model.Predict(newcomers)))
	// Output: [47.4 66.7]
}

func ExampleBoostingClassifier() {
	model := must(ensemble.BoostingClassifier{Stages: 10, MaxDepth: 1}.Fit(students, passed))
	fmt.Printf("%.4f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.2220 0.6260]
}

func ExampleBoostingRegressor() {
	model := must(ensemble.BoostingRegressor{Stages: 3, LearningRate: new(0.5)}.Fit(students, marks))
	for _, predicted := range must(model.StagedPredict(newcomers)) {
		fmt.Println(predicted)
	}
	// Output:
	// [57.25 65]
	// [56.125 66.8125]
	// [55.5625 67.71875]
}

func ExampleExtraTreesClassifier() {
	model := must(ensemble.ExtraTreesClassifier{Trees: 50, RandomState: 42}.Fit(students, passed))
	fmt.Printf("%.2f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.28 0.66]
}

func ExampleExtraTreesRegressor() {
	model := must(ensemble.ExtraTreesRegressor{RandomState: 42}.Fit(students, marks))
	fmt.Printf("%.2f\n", must(model.Predict(newcomers)))
	// Output: [52.26 75.37]
}

func ExampleAdaBoostClassifier() {
	model := must(ensemble.AdaBoostClassifier{Estimators: 3}.Fit(students, passed))
	fmt.Printf("%.3f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.303 0.607]
}

func ExampleAdaBoostRegressor() {
	model := must(ensemble.AdaBoostRegressor{RandomState: 42}.Fit(students, marks))
	fmt.Printf("%.3f\n", must(model.Predict(newcomers)))
	// Output: [55.000 72.000]
}

func ExampleVotingClassifier() {
	members := []mlref.Classifier{mlref.Any(linear.Logistic{}), mlref.Any(bayes.GaussianNB{})}
	model := must(ensemble.VotingClassifier{Estimators: members, Soft: true}.Fit(students, passed))
	fmt.Printf("%.3f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.061 0.870]
}

func ExampleVotingRegressor() {
	members := []mlref.Regressor{mlref.Any(linear.Ridge{}), mlref.Any(tree.Regressor{MaxDepth: 1})}
	model := must(ensemble.VotingRegressor{Estimators: members, Weights: []float64{2, 1}}.Fit(students, marks))
	fmt.Printf("%.3f\n", must(model.Predict(newcomers)))
	// Output: [47.491 77.312]
}

func ExampleStackingClassifier() {
	members := []mlref.Classifier{mlref.Any(linear.Logistic{}), mlref.Any(bayes.GaussianNB{})}
	folds := selection.StratifiedKFold{Splits: 3}
	model := must(ensemble.StackingClassifier{Estimators: members, CV: folds}.Fit(students, passed))
	fmt.Printf("%.3f\n", must(model.PredictProba(newcomers)).Col(1))
	// Output: [0.334 0.427]
}

func ExampleStackingRegressor() {
	members := []mlref.Regressor{mlref.Any(linear.Ridge{}), mlref.Any(tree.Regressor{MaxDepth: 1})}
	model := must(ensemble.StackingRegressor{Estimators: members}.Fit(students, marks))
	fmt.Printf("%.3f\n", must(model.Predict(newcomers)))
	// Output: [47.702 79.785]
}
