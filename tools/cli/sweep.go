package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
)

const mostSeeds = 1_000_000

type sweepCmd struct {
	Lesson string `arg:"" help:"The lesson to rerun."`
	Seeds  int    `default:"100" placeholder:"N" help:"Rerun on the seeds 1 to N (default ${default})."`
	settingFlags
	jsonFlag
	htmlFlag
}

func (c *sweepCmd) Run(a *app) (err error) {
	if c.Seeds < 1 || c.Seeds > mostSeeds {
		return fmt.Errorf("--seeds must be from 1 to %d, not %d", mostSeeds, c.Seeds)
	}
	s := sweep.Sweep{Seeds: c.Seeds}
	if s.Lesson, err = a.lesson(c.Lesson); err != nil {
		return err
	}
	if s.Fixed, err = c.settings(s.Lesson); err != nil {
		return err
	}
	if s.Figures, err = a.checkout.Figures(s.Lesson); err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	bar := progress.Start(a.stderr, "sweeping", c.Seeds)
	found, err := s.Run(ctx, bar.Advance)
	bar.Finish()
	if err != nil {
		return err
	}
	if err := cmp.Or(c.print(a, found), writePage(c.HTML, report.SweepHTML, found)); err != nil {
		return err
	}
	if found.Interrupted {
		return errors.New("interrupted; the report covers the seeds that ran")
	}
	return holdsIf(len(found.Failures) == 0)
}

func (c *sweepCmd) print(a *app, found *sweep.Report) error {
	if c.JSON {
		return a.printJSON(found)
	}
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
	return nil
}
