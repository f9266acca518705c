package linear_test

import (
	"fmt"
	"log"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

var (
	features = mlref.FromColumns(
		[]float64{-1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2},
		[]float64{0.5, -1, 1, -0.5, 1.5, -1.5, 0, 0.5},
	)
	prices = []float64{1.2, 1.9, 3.1, 3.8, 5.3, 5.8, 7.1, 8.0}
	sold   = []int{0, 0, 0, 0, 1, 0, 1, 1}
)

func ExampleRegression() {
	model, err := linear.Regression{}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f rank %d\n", model.Coef, model.Intercept, model.Rank)
	// Output: [1.983 0.157] 4.019 rank 2
}

func ExampleRidge() {
	model, err := linear.Ridge{Alpha: new(2.0)}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f\n", model.Coef, model.Intercept)
	// Output: [1.665 0.119] 4.101
}

func ExampleRidgeCV() {
	model, err := linear.RidgeCV{}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("alpha %v: %.3f\n", model.Alpha, model.Coef)
	// Output: alpha 0.1: [1.964 0.155]
}

func ExampleLasso() {
	model, err := linear.Lasso{Alpha: new(0.2)}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f\n", model.Coef, model.Intercept)
	// Output: [1.829 0.000] 4.068
}

func ExampleElasticNet() {
	model, err := linear.ElasticNet{Alpha: new(0.2)}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f after %d sweeps\n", model.Coef, model.Iterations)
	// Output: [1.770 0.039] after 3 sweeps
}

func ExampleLassoCV() {
	model, err := linear.LassoCV{CV: selection.KFold{Splits: 4}}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("alpha %.4f: %.3f\n", model.Alpha, model.Coef)
	// Output: alpha 0.0113: [1.974 0.145]
}

func ExampleElasticNetCV() {
	model, err := linear.ElasticNetCV{L1Ratios: []float64{0.5, 0.9}, CV: selection.KFold{Splits: 4}}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("alpha %.4f, ratio %v: %.3f\n", model.Alpha, model.L1Ratio, model.Coef)
	// Output: alpha 0.0104, ratio 0.5: [1.971 0.150]
}

func ExampleSGDRegressor() {
	model, err := linear.SGDRegressor{RandomState: 42}.Fit(features, prices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f after %d epochs\n", model.Coef, model.Iterations)
	// Output: [2.042 0.192] after 146 epochs
}

func ExampleLogistic() {
	model, err := linear.Logistic{C: 10, Balanced: true}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	proba, err := model.PredictProba(mlref.FromRows([]float64{1, 0}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f\n", model.Coef.Row(0), proba.Row(0))
	// Output: [2.828 1.941] [0.314 0.686]
}

func ExampleSGDClassifier() {
	model, err := linear.SGDClassifier{Alpha: new(0.1), RandomState: 42}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f after %d epochs\n", model.Coef.Row(0), model.Iterations)
	// Output: [1.500 0.958] after 19 epochs
}

func ExamplePerceptron() {
	model, err := linear.Perceptron{}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %v\n", model.Coef.Row(0), model.Intercept)
	// Output: [1.5 1] [-1]
}

func ExampleDiscriminant() {
	model, err := linear.Discriminant{}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	projected, err := model.Transform(features)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", projected.Col(0)[:3])
	// Output: [-1.909 -2.912 0.026]
}

func ExampleSVC() {
	model, err := linear.SVC{}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f\n", model.Coef.Row(0), model.Intercept)
	// Output: [0.931 0.639] [-0.663]
}

func ExampleNewtonLogistic() {
	model, err := linear.NewtonLogistic{}.Fit(features, sold)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f %.4f\n", model.Coef.Row(0), model.Intercept)
	// Output: [1.1235 0.7749] [-1.0728]
}
