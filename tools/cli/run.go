package cli

import "github.com/coursecheck/coursecheck/lessons"

type runCmd struct {
	Lesson string `arg:"" help:"The lesson to run."`
	settingFlags
	jsonFlag
}

func (c *runCmd) Run(a *app) error {
	l, err := a.lesson(c.Lesson)
	if err != nil {
		return err
	}
	settings, err := c.settings(l)
	if err != nil {
		return err
	}
	outcome, err := l.Run(settings)
	if err != nil {
		return err
	}
	conclusions := l.ConcludeAt(outcome.Results, settings)
	if c.JSON {
		return a.printJSON(struct {
			*lessons.Outcome
			Conclusions []lessons.JudgedConclusion `json:"conclusions"`
		}{outcome, conclusions})
	}

	for _, step := range outcome.Results.Steps() {
		a.printf("# %s\n\n%s\n", step, outcome.Results.InStep(step))
	}
	if len(conclusions) > 0 {
		a.printf("# conclusions\n\n")
	}
	for _, conclusion := range conclusions {
		conclusion.Refuted = "" // A conclusion is known to be refuted only at the default settings.
		a.printf("%s\n", conclusion)
	}
	return nil
}
