package preprocess_test

import (
	"math"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

func phones() *frame.Frame {
	return frame.New(
		frame.Texts("condition", []string{"used", "new", "", "used"}),
		frame.Ints("memory", []int{128, 64, 64, 256}),
	)
}

func TestInvariants(t *testing.T) {
	invariants.Unsupervised(t, preprocess.Imputer{})
	invariants.Unsupervised(t, preprocess.Imputer{Strategy: preprocess.Median})
	invariants.Unsupervised(t, preprocess.StandardScaler{})
	invariants.Unsupervised(t, preprocess.MinMaxScaler{Clip: true})
	invariants.Unsupervised(t, preprocess.RobustScaler{})
	invariants.Unsupervised(t, preprocess.FunctionTransformer{Func: math.Log1p})
	invariants.Unsupervised(t, preprocess.PolynomialFeatures{})
	invariants.Supervised(t, preprocess.SelectKBest[int]{K: new(2)})
	invariants.Supervised(t, preprocess.SelectPercentile[float64]{Score: preprocess.FRegression})
	invariants.Supervised(t, preprocess.SelectFromModel[float64]{Estimator: mlref.Any(linear.Ridge{})})
	invariants.Supervised(t, preprocess.RFE[int]{Estimator: mlref.Any(linear.Logistic{})})
	invariants.Unsupervised(t, preprocess.MaxAbsScaler{})
	invariants.Unsupervised(t, preprocess.Normalizer{})
	invariants.Unsupervised(t, preprocess.Binarizer{})
	invariants.Transformer(t, preprocess.DictVectorizer{}, func() mlref.List[preprocess.Record] {
		return []preprocess.Record{{"city": "Lviv", "rooms": 2}, {"city": "Odesa", "lift": true}}
	})
	invariants.Transformer(t, preprocess.CategoryImputer{}, phones)
	invariants.Transformer(t, preprocess.OneHot{}, phones)
	invariants.Transformer(t, preprocess.Ordinal{}, phones)
}

// LabelEncoder takes a plain slice, which the shared suite cannot take apart.
func TestLabelEncoderInvariants(t *testing.T) {
	labels := []string{"spam", "ham", "spam"}
	model, err := preprocess.LabelEncoder[string]{}.Fit(labels)
	if err != nil || !slices.Equal(model.Classes, []string{"ham", "spam"}) ||
		!slices.Equal(labels, []string{"spam", "ham", "spam"}) {
		t.Errorf("fitting gave %v, %v, and left the labels as %v", model, err, labels)
	}
	if _, err := (preprocess.LabelEncoder[string]{}).Fit(nil); err == nil {
		t.Error("fitted on no labels")
	}
}
