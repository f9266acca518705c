// Package fraud is an end-to-end project: a detector of fraudulent listings on
// a board of used phones, from a dirty table to one final test.
package fraud

import (
	"embed"

	goldens "github.com/coursecheck/coursecheck/golden/fraud"
	"github.com/coursecheck/coursecheck/lessons"
)

const publishedSeed, publishedListings = 42, 1200

var (
	seed        = lessons.Seed("seed", publishedSeed, "the data")
	randomState = lessons.RandomState("random_state", publishedSeed, "the split, the folds and the forest")
	listings    = lessons.Int("listings", publishedListings, 200, 500_000, "how many listings the board has")
)

//go:embed published.txt *.py tasks
var files embed.FS

// Lesson is the project, with its homework.
var Lesson = &lessons.Lesson{
	Name:        "fraud",
	Title:       "Detecting fraudulent listings, end to end",
	Params:      []lessons.Parameter{seed, randomState, listings},
	Analyse:     analyse,
	Conclusions: conclusions,
	Headlines: []string{
		"cv_deviation[f1].value", "cv_forest[f1].value", "cv_tuned[f1].value", "test[f1].value",
		"best_threshold", "segments[priced].f1", "segments[unpriced].f1",
	},
	Exercises: []*lessons.Exercise{finalModel, thresholdsHomework, groupSizeHomework, aboveTypicalHomework},
	Documents: []string{"README.md"},
	Files:     files,
	Goldens:   goldens.Files,
}
