package overfitting

import (
	"math"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var conclusions = []lessons.Conclusion{{
	Name: "library-agrees", Statement: "scikit-learn's cubic is the same curve",
	Holds: func(v *lessons.Values) bool { return v.Number("library_discrepancy") < 1e-6 },
}, {
	Name: "training-error-falls", Statement: "the training error never rises with the degree",
	Holds: func(v *lessons.Values) bool { return v.Bool("train_error_never_rises") },
}, {
	Name: "test-error-turns", Statement: "the test error falls and then rises",
	Holds: func(v *lessons.Values) bool {
		return 1 < v.Number("best_degree") && v.Number("best_degree") < highestDegree
	},
}, {
	Name: "degree-4-is-best", Statement: "on 16 listings, degree 4 is the best",
	Holds: func(v *lessons.Values) bool { return v.Number("best_degree") == 4 },
}, {
	Name: "exact-fit-is-worst", Statement: "degree 15 passes through every listing, and has the worst test error",
	Holds: func(v *lessons.Values) bool {
		return v.Number("degrees[15].train") < 0.5 && stats.ArgMax(v.Column("degrees", "test")) == highestDegree-1
	},
}, {
	Name: "more-data-allows-more", Statement: "ten times the data moves the best degree up",
	Holds: func(v *lessons.Values) bool { return v.Number("best_degree_more") > v.Number("best_degree") },
}, {
	Name: "more-data-closes-the-gap", Statement: "ten times the data narrows the gap at degrees 9 and 15",
	Holds: func(v *lessons.Values) bool {
		return v.Number("degrees_more[9].gap") < v.Number("degrees[9].gap") &&
			v.Number("degrees_more[15].gap") < v.Number("degrees[15].gap")
	},
}, {
	Name:      "data-cannot-cure-a-line",
	Statement: "a straight line on 2000 listings stays within a tenth of its test error on 16",
	Holds: func(v *lessons.Values) bool {
		return math.Abs(v.Number("straight_line[2000].test")/v.Number("straight_line[16].test")-1) < 0.1
	},
}, {
	Name: "less-noise-allows-more", Statement: "homework: with less noise, the best degree is higher",
	Holds: func(v *lessons.Values) bool { return v.Number("best_degree_low_noise") > v.Number("best_degree") },
}, {
	Name: "curves-meet", Statement: "homework: by 400 listings, the gap of degree 9 is under 150",
	Holds: func(v *lessons.Values) bool { return v.Number("learning_curve[400].gap") < closedGap },
}, {
	Name: "validation-flatters", Statement: "homework: the chosen degree's validation error is below its test error",
	Holds: func(v *lessons.Values) bool { return v.Number("validation_error") < v.Number("validated_test_error") },
}}
