package compose_test

import (
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

func ExampleColumns() {
	table := frame.New(
		frame.Floats("price", []float64{900, 250, math.NaN(), 1100, 300, 1000}),
		frame.Texts("condition", []string{"used", "new", "new", "", "new", "used"}),
	)
	fraud := []int{0, 1, 1, 0, 1, 0}

	features := compose.Columns{
		compose.Numbers([]string{"price"}, compose.Chain(preprocess.Imputer{Strategy: preprocess.Median},
			preprocess.StandardScaler{})),
		compose.Categories([]string{"condition"},
			compose.Chain(preprocess.CategoryImputer{}, preprocess.OneHot{IgnoreUnknown: true})),
	}
	model, _ := compose.Pipe(features, linear.Logistic{}).Fit(table, fraud)
	probabilities, _ := model.PredictProba(table)
	fmt.Printf("%.2f\n", probabilities.Col(1))
	names, _ := compose.FeatureNames(model.Prepare)
	fmt.Println(names)
	// Output:
	// [0.27 0.84 0.49 0.36 0.82 0.22]
	// [price condition_new condition_used]
}
