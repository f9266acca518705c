package cli

import (
	"cmp"
	"fmt"

	"github.com/coursecheck/coursecheck/lessons"
)

type runCmd struct {
	Lesson string `arg:"" help:"A notebook, a folder of them, or the name of a lesson."`
	settingFlags
	notebookFlags
	jsonFlag
}

// A ran is what `run` prints of one lesson.
type ran struct {
	*lessons.Outcome
	Conclusions []lessons.JudgedConclusion `json:"conclusions"`
	Errors      []string                   `json:"errors,omitzero"` // of a notebook's cells
}

func (c *runCmd) Run(a *app) error {
	all, asJSON, err := forEach(a, c.Lesson, c.notebookFlags, c.run)
	if c.JSON && all != nil {
		err = cmp.Or(a.printJSON(asJSON), err)
	}
	for _, r := range all {
		if !c.JSON && len(all) > 1 {
			a.printf("## %s\n\n", r.Lesson)
		}
		if !c.JSON {
			r.print(a)
		}
		for _, failure := range r.Errors {
			fmt.Fprintf(a.stderr, "%s: %s\n", r.Lesson, failure)
			err = cmp.Or(err, error(errDoesNotHold))
		}
	}
	return err
}

func (c *runCmd) run(l *lessons.Lesson) (r ran, err error) {
	settings, err := c.settings(l)
	if err != nil {
		return r, err
	}
	if err := l.Survey(settings); err != nil {
		return r, err
	}
	if r.Outcome, err = l.Run(settings); err != nil {
		return r, err
	}
	if r.Conclusions = l.ConcludeAt(r.Results, settings); l.Notebook != nil {
		r.Errors = l.Notebook.Errors()
	}
	return r, nil
}

func (r ran) print(a *app) {
	for _, step := range r.Results.Steps() {
		a.printf("# %s\n\n%s\n", step, r.Results.InStep(step))
	}
	if len(r.Conclusions) > 0 {
		a.printf("# conclusions\n\n")
	}
	for _, conclusion := range r.Conclusions {
		conclusion.Refuted = "" // A conclusion is known to be refuted only at the default settings.
		a.printf("%s\n", conclusion)
	}
}
