// Package lessons says what a lesson is, runs one, and judges its results
// against the goldens, the published figures and the text's conclusions.
//
// A [Lesson] is a plain value that every command works on. What a check finds
// is returned as data; an error means that the check could not run.
package lessons

import (
	"io/fs"
	"sync"

	"github.com/coursecheck/coursecheck/golden"
)

// The files beside a lesson's code that the commands look for.
const (
	FiguresFile = "published.txt"
	TwinFile    = "twin.py"
	StudentFile = "student.py"
)

// A Lesson is one analysis of a course.
type Lesson struct {
	Name   string // also its folder under lessons/ and golden/
	Title  string
	Params []Parameter

	// Analyse regenerates the data, runs the analysis and records its results. It must not run another lesson.
	Analyse func(r *Run)

	Conclusions []Conclusion
	Headlines   []string    // the values whose spread a sweep shows, as NAME or NAME[ROW].COLUMN
	Exercises   []*Exercise // the first is the main one
	Cases       []Case      // other settings that have goldens too
	Documents   []string    // pages that `verify` and `go test` audit, relative to the lesson's folder

	// Files and Goldens are the embedded copies of the lesson's two folders,
	// for a binary that runs outside a checkout.
	Files, Goldens fs.FS

	// Original is the notebook that the analysis is a port of, if any. It takes the place of published.txt and twin.py.
	Original Original

	// Notebook is set if the analysis is an instructor's notebook.
	Notebook Notebook
}

// An Original is a notebook whose stored outputs are a lesson's published figures. Package port has the one kind.
type Original interface {
	// File returns its path from the top of the checkout.
	File() string
	// Figures ties its outputs to the results of a run at the default settings.
	Figures(checkout Checkout, results golden.Results) ([]Figure, error)
}

// A Case is a setting of a lesson whose goldens lie in a subfolder of the
// lesson's. Its file parameters are relative to the top of the checkout, and it
// is skipped while one of those files is absent.
type Case struct {
	Name string
	Set  []string // NAME=VALUE

	// Concludes says that the conclusions must hold at this setting too.
	// Set it on a case that has the data from which the text drew them.
	Concludes bool
}

// Run runs the analysis. Parameters that are not set keep their defaults.
func (l *Lesson) Run(set Settings) (*Outcome, error) {
	r := &Run{settings: l.withDefaults(set)}
	if err := r.execute(l.Name, l.Analyse); err != nil {
		return nil, err
	}
	o := &Outcome{Format: outcomeFormat, Lesson: l.Name, Settings: r.settings, Results: r.results, plots: r.plots}
	if l.Notebook == nil {
		o.reruns = sync.OnceValue(func() []golden.Results { return l.reruns(r.settings) })
	}
	return o, nil
}
