package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
)

// runOnClass is `drift --assignment`.
func (c *driftCmd) runOnClass(a *app) error {
	class, err := c.openClass(a)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	var findings []*drift.ClassFinding
	passes := true
	for _, path := range c.Python {
		bar := progress.Start(a.stderr, "solving variants", len(class.Key.Entries))
		finding, err := class.Under(ctx, twin.Interpreter{Path: path, Timeout: c.Timeout}, bar.Advance)
		bar.Finish()
		if err != nil {
			return err
		}
		findings, passes = append(findings, finding), passes && len(finding.Losses) == 0
	}

	switch {
	case c.JSON:
		err = a.printJSON(map[string]any{"passes": passes, "environments": findings})
	case c.Markdown:
		a.printf("%s", report.ClassMarkdown(findings))
	default:
		for _, finding := range findings {
			a.printf("%s\n", finding.Summary())
			if len(finding.Losses) > 0 {
				a.printTable(finding.Table())
			}
		}
	}
	return cmp.Or(err, writePage(c.HTML, report.ClassHTML, findings), holdsIf(passes))
}

func (c *driftCmd) openClass(a *app) (class drift.Class, err error) {
	if len(c.Results)+len(c.Set) > 0 {
		return class, errors.New("--assignment goes with --python, and not with --results or --set")
	}
	key, err := answerkey.Open(c.Assignment)
	if err != nil {
		return class, err
	}
	if len(c.Lessons) > 0 && !slices.Contains(c.Lessons, key.Lesson) {
		return class, fmt.Errorf("%s is an assignment of the lesson %s", c.Assignment, key.Lesson)
	}
	l, err := a.lesson(key.Lesson)
	if err != nil {
		return class, err
	}
	return drift.Class{Folder: c.Assignment, Key: key, Files: a.checkout.Files(l)}, nil
}
