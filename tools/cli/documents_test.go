package cli_test

import "github.com/coursecheck/coursecheck/lessons"

// rents has a page that quotes its results.
var rents = &lessons.Lesson{
	Name: "rents",
	Analyse: func(r *lessons.Run) {
		r.Record("mean_rent", 812.4712)
		r.Record("median_rent", 790.25)
	},
	Documents: []string{"README.md"},
}

func init() { course = append(course, rents) }
