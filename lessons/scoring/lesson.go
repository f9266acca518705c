// Package scoring uses linear regression as a classifier of loan applications:
// its weights, three ways to treat a category, thresholds and regularisation.
package scoring

import (
	"embed"

	goldens "github.com/coursecheck/coursecheck/golden/scoring"
	"github.com/coursecheck/coursecheck/lessons"
)

const publishedRandomState = 0

var (
	data        = lessons.File("data", "a table of applications; without one, a table is generated")
	encoding    = lessons.Text("encoding", "that file's code page, if it is not Unicode")
	seed        = lessons.Seed("seed", 42, "the generated table")
	randomState = lessons.RandomState("random_state", publishedRandomState, "the split and the folds")
)

//go:embed published.txt *.py tasks
var files embed.FS

// Lesson is the seminar, with its open tasks.
var Lesson = &lessons.Lesson{
	Name:        "scoring",
	Title:       "Credit scoring with a linear classifier",
	Params:      []lessons.Parameter{data, encoding, seed, randomState},
	Analyse:     analyse,
	Conclusions: conclusions,
	Headlines: []string{
		"without_purpose[accuracy].value", "one_hot[accuracy].value", "label_encoded[accuracy].value",
		"best_thresholds[without_purpose].threshold",
	},
	Exercises: []*lessons.Exercise{classifier, weightsTask, thresholdTask, regularisationTask},
	Cases:     []lessons.Case{{Name: "xls", Set: []string{"data=../shared/data/scoring.xls"}, Concludes: true}},
	Documents: []string{"README.md"},
	Files:     files,
	Goldens:   goldens.Files,
}
