package fraud

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

func f1(v *lessons.Values, attempt string) float64 { return v.Number(attempt + "[f1].value") }

func accuracy(v *lessons.Values, attempt string) float64 {
	return v.Number(attempt + "[accuracy].value")
}

var conclusions = []lessons.Conclusion{{
	Name: "missing-price-signals", Statement: "fraud is at least twice as common where the price is missing",
	Holds: func(v *lessons.Values) bool {
		return v.Number("by_price[unpriced].fraud_share") >= 2*v.Number("by_price[priced].fraud_share")
	},
}, {
	Name: "others-barely-correlate", Statement: "no column but complaints correlates with fraud beyond 0.12",
	Holds: func(v *lessons.Values) bool {
		return !slices.ContainsFunc(raw, func(column string) bool {
			return math.Abs(v.Number("correlations["+column+"].with_fraud")) > 0.12
		})
	},
}, {
	Name: "leak-flatters", Statement: "the leaked complaints beat every honest model",
	Holds: func(v *lessons.Values) bool {
		return f1(v, "cv_leaky") > max(f1(v, "cv_deviation"), f1(v, "cv_forest"), f1(v, "cv_tuned"))
	},
}, {
	Name: "accuracy-misleads", Statement: "the baseline catches no fraud, yet is over 80% accurate",
	Holds: func(v *lessons.Values) bool { return f1(v, "cv_baseline") == 0 && accuracy(v, "cv_baseline") > 0.8 },
}, {
	Name: "raw-columns-fail", Statement: "on the raw columns, logistic regression stays within 0.1 of the baseline's F1",
	Holds: func(v *lessons.Values) bool { return f1(v, "cv_raw")-f1(v, "cv_baseline") < 0.1 },
}, {
	Name: "deviation-helps", Statement: "the deviation feature helps, more than any change of model",
	Holds: func(v *lessons.Values) bool {
		byModel := max(f1(v, "cv_forest"), f1(v, "cv_tuned")) - f1(v, "cv_deviation")
		return f1(v, "cv_deviation")-f1(v, "cv_raw") > max(0, byModel)
	},
}, {
	Name: "forest-is-worse", Statement: "the forest is worse than logistic regression",
	Holds: func(v *lessons.Values) bool { return f1(v, "cv_forest") < f1(v, "cv_deviation") },
}, {
	Name: "c10-wins", Statement: "C=10 without class weights wins the grid",
	Holds: func(v *lessons.Values) bool { return v.Text("best_setting") == "10 plain" },
}, {
	Name: "tuning-gains-little", Statement: "tuning gains something, but under a fiftieth of what the feature gained",
	Holds: func(v *lessons.Values) bool {
		gain := f1(v, "cv_tuned") - f1(v, "cv_deviation")
		return 0 < gain && gain < (f1(v, "cv_deviation")-f1(v, "cv_raw"))/50
	},
}, {
	Name: "errors-lack-a-price", Statement: "most errors fall on the listings without a price",
	Holds: func(v *lessons.Values) bool { return v.Number("errors[unpriced].share_of_errors") > 0.5 },
}, {
	Name: "half-is-best", Statement: "the threshold 0.5 gives the best F1",
	Holds: func(v *lessons.Values) bool { return v.Number("best_threshold") == 0.5 },
}, {
	Name: "test-is-lower", Statement: "the test scores below cross-validation",
	Holds: func(v *lessons.Values) bool { return v.Number("cv_minus_test_f1") > 0 },
}, {
	Name: "priced-segment-is-better", Statement: "on the test, priced listings score above unpriced ones",
	Holds: func(v *lessons.Values) bool {
		return v.Number("segments[priced].f1") > v.Number("segments[unpriced].f1")
	},
}, {
	Name: "group-size-adds-nothing", Statement: "homework: the group's size does not raise F1",
	Holds: func(v *lessons.Values) bool { return f1(v, "cv_group_size") <= f1(v, "cv_tuned") },
}, {
	Name:      "above-typical-is-learnable",
	Statement: "homework: without the price, a model still beats the baseline on the above-typical target",
	Holds: func(v *lessons.Values) bool {
		return accuracy(v, "above_test_memory") > accuracy(v, "above_test_baseline")
	},
}}
