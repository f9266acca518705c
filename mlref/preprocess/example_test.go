package preprocess_test

import (
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

func ExampleImputer() {
	prices := mlref.FromColumns([]float64{10, math.NaN(), 20, 90})
	_, filled, _ := compose.FitTransform(preprocess.Imputer{Strategy: preprocess.Median}, prices)
	fmt.Println(filled.Data())
	// Output: [10 20 20 90]
}

func ExampleStandardScaler() {
	scaler, _ := preprocess.StandardScaler{}.Fit(mlref.FromColumns([]float64{2, 4, 4, 4, 5, 5, 7, 9}))
	scaled, _ := scaler.Transform(mlref.FromColumns([]float64{4, 11}))
	fmt.Println(scaler.Mean, scaler.Scale, scaled.Data())
	// Output: [5] [2] [-0.5 3]
}

func ExampleMinMaxScaler() {
	_, scaled, _ := compose.FitTransform(preprocess.MinMaxScaler{}, mlref.FromColumns([]float64{2, 4, 10}))
	fmt.Println(scaled.Data())
	// Output: [0 0.25 1]
}

func ExampleRobustScaler() {
	_, scaled, _ := compose.FitTransform(preprocess.RobustScaler{}, mlref.FromColumns([]float64{1, 2, 3, 4, 100}))
	fmt.Println(scaled.Data())
	// Output: [-1 -0.5 0 0.5 48.5]
}

func ExampleFunctionTransformer() {
	_, roots, _ := compose.FitTransform(preprocess.FunctionTransformer{Func: math.Sqrt}, mlref.FromColumns([]float64{4, 9}))
	fmt.Println(roots.Data())
	// Output: [2 3]
}

func ExamplePolynomialFeatures() {
	model, products, _ := compose.FitTransform(preprocess.PolynomialFeatures{}, mlref.FromRows([]float64{2, 3}))
	fmt.Printf("%q %v\n", model.Names("a", "b"), products.Data())
	// Output: ["1" "a" "b" "a^2" "a b" "b^2"] [1 2 3 4 6 9]
}

func ExampleCategoryImputer() {
	table := frame.New(frame.Texts("condition", []string{"used", "new", "", "used"}))
	_, filled, _ := compose.FitTransform(preprocess.CategoryImputer{}, table)
	fmt.Println(filled.Texts("condition"))
	// Output: [used new used used]
}

func ExampleOneHot() {
	encoder, _ := preprocess.OneHot{IgnoreUnknown: true}.Fit(frame.New(frame.Texts("condition", []string{"used", "new"})))
	features, _ := encoder.Transform(frame.New(frame.Texts("condition", []string{"used", "broken"})))
	fmt.Println(encoder.Names(), features.Row(0), features.Row(1))
	// Output: [condition_new condition_used] [0 1] [0 0]
}

func ExampleOrdinal() {
	encoder := preprocess.Ordinal{Categories: map[string][]string{"size": {"S", "M", "L"}}}
	_, codes, _ := compose.FitTransform(encoder, frame.New(frame.Texts("size", []string{"L", "S", "M"})))
	fmt.Println(codes.Data())
	// Output: [2 0 1]
}

func ExampleLabelEncoder() {
	encoder, codes, _ := compose.FitTransform(preprocess.LabelEncoder[string]{}, []string{"spam", "ham", "spam"})
	fmt.Println(encoder.Classes, codes)
	// Output: [ham spam] [1 0 1]
}

func ExampleSelectKBest() {
	x := mlref.FromColumns([]float64{1, 3, 2, 4}, []float64{1, 2, 8, 9})
	selected, _ := preprocess.SelectKBest[int]{K: new(1)}.Fit(x, []int{0, 0, 1, 1})
	fmt.Printf("%v %.1f\n", selected.Kept, selected.Scores)
	// Output: [1] [0.5 98.0]
}

func ExampleSelectPercentile() {
	x := mlref.FromColumns([]float64{1, 3, 2, 4}, []float64{1, 2, 8, 9})
	half := preprocess.SelectPercentile[float64]{Score: preprocess.FRegression, Percentile: new(50.0)}
	selected, _ := half.Fit(x, []float64{1, 4, 2, 4})
	fmt.Printf("%v %.3f\n", selected.Kept, selected.PValues)
	// Output: [0] [0.053 0.673]
}

func ExampleMaxAbsScaler() {
	_, scaled, _ := compose.FitTransform(preprocess.MaxAbsScaler{}, mlref.FromColumns([]float64{1, -4, 2}))
	fmt.Println(scaled.Data())
	// Output: [0.25 -1 0.5]
}

func ExampleNormalizer() {
	_, scaled, _ := compose.FitTransform(preprocess.Normalizer{}, mlref.FromRows([]float64{3, 4}))
	fmt.Println(scaled.Data())
	// Output: [0.6 0.8]
}

func ExampleBinarizer() {
	_, above, _ := compose.FitTransform(preprocess.Binarizer{Threshold: 2}, mlref.FromRows([]float64{1, 2, 3}))
	fmt.Println(above.Data())
	// Output: [0 0 1]
}

func ExampleDictVectorizer() {
	flats := mlref.List[preprocess.Record]{{"city": "Lviv", "rooms": 2}, {"city": "Odesa", "rooms": 3}}
	model, x, _ := compose.FitTransform(preprocess.DictVectorizer{}, flats)
	fmt.Println(model.FeatureNames, x.Row(1))
	// Output: [city=Lviv city=Odesa rooms] [0 1 3]
}

// threeCauses returns targets that are 1, 5 and 3 times the three features.
func threeCauses() (*mlref.Matrix, []float64) {
	x := mlref.FromRows([]float64{0, 0, 0}, []float64{1, 0, 0}, []float64{0, 1, 0}, []float64{0, 0, 1})
	return x, []float64{0, 1, 5, 3}
}

func ExampleSelectFromModel() {
	selector := preprocess.SelectFromModel[float64]{Estimator: mlref.Any(linear.Regression{}), MaxFeatures: 1}
	selection, _ := selector.Fit(threeCauses())
	fmt.Printf("%.0f %d\n", selection.Scores, selection.Kept)
	// Output: [1 5 3] [1]
}

func ExampleRFE() {
	model, _ := preprocess.RFE[float64]{Estimator: mlref.Any(linear.Regression{})}.Fit(threeCauses())
	fmt.Println(model.Ranking, model.Kept)
	// Output: [3 1 2] [1]
}
