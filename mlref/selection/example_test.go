package selection_test

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// samples returns two features, and a rare class that depends on the first.
func samples() (*mlref.Matrix, []int) {
	rng := random.NewLegacy(0)
	x := mlref.NewMatrix(200, 2, rng.Randn(400))
	return x, mlref.Indicator(mlref.Zip(x.Col(0), rng.Randn(200), func(v, noise float64) bool { return v+noise > 1 }))
}

func ExampleTrainTestSplit() {
	x, y := samples()
	split, _ := selection.TrainTestSplit(x, y, selection.Holdout{TestSize: 0.25, Stratify: true, RandomState: 42})
	fmt.Println(split.TrainX.Len(), split.TestX.Len(), split.TestRows[:5])
	// Output: 150 50 [138 117 24 171 178]
}

func ExampleCrossValidate() {
	x, y := samples()
	cv := selection.StratifiedKFold{Splits: 5, Shuffle: true, RandomState: 42}
	scores, _ := selection.CrossValidate(linear.Logistic{}, x, y, cv, selection.F1, selection.AUC)
	fmt.Printf("F1 %.3f, AUC %.3f\n", scores[0].Mean(), scores[1].Mean())
	// Output: F1 0.628, AUC 0.884
}

func ExampleGridSearch() {
	x, y := samples()
	grid := selection.Product([]float64{0.1, 1, 10}, []bool{false, true}, func(c float64, balanced bool) linear.Logistic {
		return linear.Logistic{C: c, Balanced: balanced}
	})
	search, _ := selection.GridSearch(grid, x, y, selection.StratifiedKFold{}, selection.F1)
	best := search.BestCandidate()
	fmt.Printf("C %v, balanced %v, F1 %.3f\n", best.C, best.Balanced, search.BestScore())
	// Output: C 10, balanced false, F1 0.671
}

func ExampleGridSearchOver() {
	x, y := samples()
	scaled := func(c float64) compose.Pipeline[*mlref.Matrix, int] {
		return compose.Pipe(preprocess.StandardScaler{}, linear.Logistic{C: c})
	}
	search, _ := selection.GridSearchOver([]float64{0.001, 1}, scaled, x, y, selection.StratifiedKFold{},
		selection.Accuracy)
	accuracy, _ := metrics.Score(search.Model, x, y)
	fmt.Printf("C %v, accuracy %.3f\n", search.BestCandidate(), accuracy)
	// Output: C 1, accuracy 0.880
}
