package metrics

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var conclusions = []lessons.Conclusion{{
	Name: "a-beats-b", Statement: "forecast A has the smaller errors",
	Holds: func(v *lessons.Values) bool {
		return v.Number("forecasts[A].mae") < v.Number("forecasts[B].mae") &&
			v.Number("forecasts[A].rmse") < v.Number("forecasts[B].rmse")
	},
}, {
	Name: "errors-grow", Statement: "the pizza model overestimates, and more so as it gets warmer",
	Holds: func(v *lessons.Values) bool {
		residuals := v.Column("days", "residual")
		return stats.Max(residuals) < 0 && stats.Max(stats.Diff(residuals)) < 0
	},
}, {
	Name: "line-is-too-simple", Statement: "that pattern shows a straight line to be too simple",
	Refuted: "the least-squares line explains nearly everything; the text's line just has the wrong slope",
	Holds:   func(v *lessons.Values) bool { return v.Number("line_r2") < 0.99 },
}, {
	Name: "outlier-hits-rmse", Statement: "an outlier raises RMSE faster than MAE",
	Holds: func(v *lessons.Values) bool {
		return v.Number("calculator[outlier].rmse")/v.Number("rmse") > v.Number("calculator[outlier].mae")/v.Number("mae")
	},
}, {
	Name: "lazy-looks-accurate", Statement: "the lazy classifier finds nobody, yet is nearly as accurate as the model",
	Holds: func(v *lessons.Values) bool {
		return v.Number("patients[lazy].recall") == 0 &&
			v.Number("patients[model].accuracy")-v.Number("patients[lazy].accuracy") < 0.05
	},
}, {
	Name: "balance-maximises-f1", Statement: "balancing false alarms and misses maximises F1",
	Refuted: "for a given number of errors, F1 is highest when none of them is a miss",
	Holds: func(v *lessons.Values) bool {
		best := stats.ArgMax(v.Column("error_shares", "f1"))
		return math.Abs(v.Column("error_shares", "fp")[best]-v.Column("error_shares", "fn")[best]) <= 1
	},
}, {
	Name: "harmonic-is-lower", Statement: "the harmonic mean lies below the arithmetic one",
	Holds: func(v *lessons.Values) bool {
		return v.Number("means[model].harmonic") < v.Number("means[model].arithmetic") &&
			v.Number("means[lopsided].harmonic") < v.Number("means[lopsided].arithmetic")
	},
}, {
	Name: "b-has-better-f1", Statement: "classifier B is less accurate, but has the better F1",
	Holds: func(v *lessons.Values) bool {
		return v.Number("classifiers[B].accuracy") < v.Number("classifiers[A].accuracy") &&
			v.Number("classifiers[B].f1") > v.Number("classifiers[A].f1")
	},
}, {
	Name: "one-test-set", Statement: "the scores of classifiers A and B could come from one test set",
	Refuted: "they imply shares of positives that differ fourfold",
	Holds: func(v *lessons.Values) bool {
		return math.Abs(v.Number("classifiers[A].implied_prevalence")-v.Number("classifiers[B].implied_prevalence")) < 0.03
	},
}, {
	Name: "threshold-trades", Statement: "a high threshold has more precision and less recall than a low one",
	Planted: "the generator makes the markers predict the illness",
	Holds: func(v *lessons.Values) bool {
		return v.Number("thresholds[0.8].precision") > v.Number("thresholds[0.2].precision") &&
			v.Number("thresholds[0.8].recall") < v.Number("thresholds[0.2].recall")
	},
}, {
	Name: "auc-is-a-probability", Statement: "AUC is the chance that a sick patient outscores a healthy one",
	Holds: func(v *lessons.Values) bool { return math.Abs(v.Number("auc")-v.Number("pairs_ranked_right")) < 1e-12 },
}, {
	Name: "costs-move-the-threshold", Statement: "costly false positives call for a higher threshold than F1 does",
	Holds: func(v *lessons.Values) bool {
		return v.Number("best_business_threshold") > v.Number("best_f1_threshold")
	},
}, {
	Name: "training-score-flatters", Statement: "the training score favours a tree that validation rejects",
	Holds: func(v *lessons.Values) bool {
		return stats.ArgMax(v.Column("depths", "train")) != stats.ArgMax(v.Column("depths", "validation"))
	},
}, {
	Name: "drift-decays", Statement: "under drift, AUC falls with every year",
	Planted: "the generator moves the illness to another marker a little more each year",
	Holds: func(v *lessons.Values) bool {
		return !slices.ContainsFunc(stats.Diff(v.Column("drift", "auc")), func(change float64) bool { return change >= 0 })
	},
}}
