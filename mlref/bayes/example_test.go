package bayes_test

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/text"
)

func ExampleGaussianNB() {
	iris := datasets.Iris()
	model, _ := bayes.GaussianNB{}.Fit(iris.X, iris.Y)
	proba, _ := model.PredictProba(mlref.FromRows([]float64{6, 3, 4.8, 1.7}))
	fmt.Printf("%.4f\n", proba.Row(0))
	// Output: [0.0000 0.5126 0.4874]
}

func ExampleMultinomialNB() {
	messages := []string{"Win money now", "Money, money, money!", "Lunch at noon?", "The meeting is at noon"}
	words, counts, _ := text.CountVectorizer{StopWords: text.EnglishStopWords()}.FitTransform(messages)
	model, _ := bayes.MultinomialNB{}.Fit(counts, []int{1, 1, 0, 0})

	unseen, _ := words.Transform([]string{"win lunch money"})
	proba, _ := model.PredictProba(unseen)
	fmt.Printf("%.4f\n", proba.Row(0))
	// Output: [0.2153 0.7847]
}

func ExampleBernoulliNB() {
	counts := mlref.FromRows([]float64{2, 0, 1}, []float64{1, 0, 0}, []float64{0, 1, 1}, []float64{0, 3, 0})
	model, _ := bayes.BernoulliNB{}.Fit(counts, []int{1, 1, 0, 0})
	proba, _ := model.PredictProba(mlref.FromRows([]float64{5, 0, 1}))
	fmt.Printf("%.4f\n", proba.Row(0))
	// Output: [0.1000 0.9000]
}
