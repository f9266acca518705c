package scoring

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// weighs reports whether all the named features have weights of one sign.
func weighs(direction int, names ...string) func(*lessons.Values) bool {
	return func(v *lessons.Values) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return sign(v.Number("weights["+name+"].weight")) != direction
		})
	}
}

const (
	plantedSigns    = "the generator gives each feature an effect with the sign that the text reports"
	plantedPurposes = "the generator gives the purposes strong effects, in no alphabetical order"
)

var conclusions = []lessons.Conclusion{{
	Name: "balanced", Statement: "the classes are balanced",
	Planted: "the generator grants exactly half of the loans",
	Holds: func(v *lessons.Values) bool {
		refused, granted := v.Number("classes[all].refused"), v.Number("classes[all].granted")
		return min(refused, granted) > 0.45*(refused+granted)
	},
}, {
	Name: "against", Statement: "paying rent, more credits and being foreign lower the chance of a loan",
	Planted: plantedSigns,
	Holds:   weighs(-1, "housing_rent", "credits_number", "foreign"),
}, {
	Name: "in-favour", Statement: "property, a car, employment and a bank account raise it",
	Planted: plantedSigns,
	Holds:   weighs(+1, "real_estate", "car", "employment", "account"),
}, {
	Name: "guarantors-against", Statement: "having a guarantor counts against an applicant",
	Planted: plantedSigns,
	Holds:   weighs(-1, "guarantors"),
}, {
	Name: "purpose-helps", Statement: "the one-hot purpose raises accuracy",
	Planted: plantedPurposes,
	Holds: func(v *lessons.Values) bool {
		return v.Number("one_hot[accuracy].value") > v.Number("without_purpose[accuracy].value")
	},
}, {
	Name: "one-hot-beats-numbering", Statement: "one-hot encoding beats numbering the purposes",
	Planted: plantedPurposes,
	Holds: func(v *lessons.Values) bool {
		return v.Number("one_hot[accuracy].value") > v.Number("label_encoded[accuracy].value")
	},
}, {
	Name: "one-hot-is-deficient", Statement: "the one-hot design is rank-deficient",
	Holds: func(v *lessons.Values) bool {
		return v.Number("one_hot_design[rank].value") < v.Number("one_hot_design[features].value")
	},
}, {
	Name: "threshold-trades", Statement: "a higher threshold buys precision with recall",
	Planted: "the generator makes the features predict the decision",
	Holds: func(v *lessons.Values) bool {
		return v.Number("thresholds[0.7].precision") > v.Number("thresholds[0.3].precision") &&
			v.Number("thresholds[0.7].recall") < v.Number("thresholds[0.3].recall")
	},
}}
