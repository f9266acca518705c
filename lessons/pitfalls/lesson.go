// Package pitfalls runs six common mistakes beside the right way, and measures
// the harm of each.
package pitfalls

import (
	"embed"

	goldens "github.com/coursecheck/coursecheck/golden/pitfalls"
	"github.com/coursecheck/coursecheck/lessons"
)

var (
	seed        = lessons.Seed("seed", 42, "the data")
	randomState = lessons.RandomState("random_state", 42, "the splits, the folds and the forests")
)

//go:embed published.txt *.py tasks
var files embed.FS

// Lesson is the six experiments.
var Lesson = &lessons.Lesson{
	Name:        "pitfalls",
	Title:       "Six mistakes with scikit-learn, and what each costs",
	Params:      []lessons.Parameter{seed, randomState},
	Analyse:     analyse,
	Conclusions: conclusions,
	Headlines: []string{
		"preparation[fit_on_all].accuracy_change", "preparation[refit_on_test].accuracy_change",
		"selection[fit_on_all].cv_accuracy", "encodings[label].accuracy_change",
		"repeats[one_split].std", "repeats[cross_validation].std",
	},
	Exercises: []*lessons.Exercise{soundWorkflow},
	Documents: []string{"README.md"},
	Files:     files,
	Goldens:   goldens.Files,
}
