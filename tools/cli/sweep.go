package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
)

const mostSeeds = 1_000_000

type sweepCmd struct {
	Lesson string `arg:"" help:"A notebook, a folder of them, or the name of a lesson."`
	Seeds  int    `default:"100" placeholder:"N" help:"Rerun on the seeds 1 to N (default ${default})."`
	settingFlags
	notebookFlags
	summaryFlags
	htmlFlag
}

func (c *sweepCmd) Run(a *app) error {
	if c.Seeds < 1 || c.Seeds > mostSeeds {
		return fmt.Errorf("--seeds must be from 1 to %d, not %d", mostSeeds, c.Seeds)
	}
	reports, asJSON, err := forEach(a, c.Lesson, c.notebookFlags, func(l *lessons.Lesson) (*sweep.Report, error) {
		return c.sweep(a, l)
	})
	switch {
	case reports == nil:
		return err
	case c.JSON:
		err = cmp.Or(a.printJSON(asJSON), err)
	case c.Markdown:
		a.printf("%s", report.SweepMarkdown(reports))
	default:
		for i, found := range reports {
			if i > 0 {
				a.printf("\n")
			}
			printSweep(a, found)
		}
	}
	if err := writePage(c.HTML, report.SweepHTML, reports); err != nil {
		return err
	}
	if reports[len(reports)-1].Interrupted {
		return errors.New("interrupted; the report covers the seeds that ran")
	}
	return cmp.Or(err, holdsIf(!slices.ContainsFunc(reports, func(r *sweep.Report) bool { return len(r.Failures) > 0 })))
}

func (c *sweepCmd) sweep(a *app, l *lessons.Lesson) (found *sweep.Report, err error) {
	s := sweep.Sweep{Lesson: l, Seeds: c.Seeds}
	if s.Fixed, err = c.settings(l); err != nil {
		return nil, err
	}
	if err := l.Survey(s.Fixed); err != nil {
		return nil, err
	}
	if s.Figures, err = a.checkout.Figures(l); err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	bar := progress.Start(a.stderr, "sweeping", c.Seeds)
	defer bar.Finish()
	return s.Run(ctx, bar.Advance)
}

func printSweep(a *app, found *sweep.Report) {
	a.printf("%s\n", found.Summary())
	for _, table := range [][][]string{found.ConclusionTable(), found.HeadlineTable()} {
		if len(table) > 1 {
			a.printf("\n")
			a.printTable(table)
		}
	}
	if len(found.Failures) > 0 {
		a.printf("\n")
	}
	for _, failure := range found.Failures {
		a.printf("seed %d failed: %s\n", failure.Seed, failure.Cause)
	}
}
