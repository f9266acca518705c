package pitfalls

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var conclusions = []lessons.Conclusion{{
	Name:      "scaler-leak-flatters",
	Statement: "an imputer and scaler fitted on all rows flatter accuracy by more than two points",
	Refuted:   "they learn only a mean and a deviation for each column, and the harm is small",
	Holds:     func(v *lessons.Values) bool { return v.Number("preparation[fit_on_all].accuracy_change") > 0.02 },
}, {
	Name: "refit-is-minor", Statement: "refitting them on the test rows moves accuracy by under five points",
	Holds: func(v *lessons.Values) bool {
		return math.Abs(v.Number("preparation[refit_on_test].accuracy_change")) < 0.05
	},
}, {
	Name: "selection-leak-flatters", Statement: "feature selection fitted on all rows finds a signal in pure noise",
	Holds: func(v *lessons.Values) bool {
		return v.Number("selection[fit_on_all].cv_accuracy") > v.Number("selection[right].cv_accuracy")+0.15
	},
}, {
	Name: "depth-overfits", Statement: "a forest of unlimited depth overfits, and limiting it narrows the gap",
	Planted: "the generator gives the classes a few broad differences, which a shallow forest can learn",
	Holds: func(v *lessons.Values) bool {
		return v.Text("gaps[unlimited].diagnosis") == "overfit" &&
			v.Number("gaps[depth_3].gap") < v.Number("gaps[unlimited].gap")
	},
}, {
	Name: "huge-gap-blames-the-test", Statement: "a test set left unscaled shows as a huge gap",
	Planted: "the generator puts the columns on scales far from 1",
	Holds:   func(v *lessons.Values) bool { return v.Text("gaps[unscaled_test].diagnosis") == "check the test set" },
}, {
	Name: "higher-test-is-a-mistake", Statement: "a test score above the training score always means a mistake",
	Refuted: "it happens by chance in a sound workflow",
	Holds: func(v *lessons.Values) bool {
		return v.Number("honest_test_above_train") == 0 && v.Number("neighbours[stratified].test_above_train") == 0
	},
}, {
	Name: "stratifying-keeps-shares", Statement: "only the stratified split keeps the classes' shares",
	Holds: func(v *lessons.Values) bool {
		all := v.Column("shares", "all")
		return slices.Equal(v.Column("shares", "stratified_test"), all) &&
			!slices.Equal(v.Column("shares", "plain_test"), all)
	},
}, {
	Name:      "plain-split-flatters",
	Statement: "without stratifying, the nearest neighbours' test score is usually above the training score",
	Refuted:   "a plain split adds noise, but it favours neither part",
	Holds:     func(v *lessons.Values) bool { return v.Number("neighbours[plain].test_above_train") > 0.5 },
}, {
	Name: "numbering-costs", Statement: "label encoding loses to the true order, and that to one-hot, in log-loss",
	Planted: "the generator ties the plan to the class by rank, and the region in no order",
	Holds:   func(v *lessons.Values) bool { return stats.Min(stats.Diff(v.Column("encodings", "log_loss"))) > 0 },
}, {
	Name: "folds-remove-randomness", Statement: "cross-validation removes randomness altogether",
	Refuted: "its score still moves with the shuffle",
	Holds: func(v *lessons.Values) bool {
		return v.Number("repeats[cross_validation].max")-v.Number("repeats[cross_validation].min") < 1e-9
	},
}, {
	Name: "folds-reduce-randomness", Statement: "cross-validation varies less than one split",
	Holds: func(v *lessons.Values) bool {
		return v.Number("repeats[cross_validation].std") < v.Number("repeats[one_split].std")
	},
}, {
	Name:      "lazy-looks-accurate",
	Statement: "a filter that finds no spam is over 90% accurate, which balanced accuracy exposes",
	Planted:   "the generator makes only 6% of the rows spam",
	Holds: func(v *lessons.Values) bool {
		return v.Number("spam_scores[lazy].accuracy") > 0.9 && v.Number("spam_scores[lazy].balanced_accuracy") == 0.5
	},
}, {
	Name:      "accuracy-hides-a-class",
	Statement: "with three classes, accuracy lies over 20 points above the worst class's recall",
	Planted:   "the generator makes one class only 5% of the rows",
	Holds: func(v *lessons.Values) bool {
		return v.Number("skewed_scores[logistic].accuracy") > stats.Min(v.Column("skewed_report", "recall"))+0.2
	},
}}
