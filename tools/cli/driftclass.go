package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
)

// runOnClass is `drift --assignment`.
func (c *driftCmd) runOnClass(a *app) error {
	class, err := c.openClass()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	var findings []*drift.ClassFinding
	passes := true
	for _, path := range c.Python {
		student, err := c.student(a, class.Key, path)
		if err != nil {
			return err
		}
		bar := progress.Start(a.stderr, "solving variants", len(class.Key.Entries))
		finding, err := class.Under(ctx, path, student, bar.Advance)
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

func (c *driftCmd) openClass() (class drift.Class, err error) {
	if len(c.Results)+len(c.Set) > 0 {
		return class, errors.New("--assignment goes with --python, and not with --results or --set")
	}
	key, err := answerkey.Open(c.Assignment)
	if err != nil {
		return class, err
	}
	isItsOwn := func(name string) bool { return name == key.Lesson || filepath.Base(name) == key.Lesson }
	if len(c.Lessons) > 0 && !slices.ContainsFunc(c.Lessons, isItsOwn) {
		return class, fmt.Errorf("%s is an assignment of the lesson %s", c.Assignment, key.Lesson)
	}
	return drift.Class{Folder: c.Assignment, Key: key}, nil
}

// student returns the lesson's model student under a Python, or else the solution notebook.
func (c *driftCmd) student(a *app, key *answerkey.Key, python string) (drift.Student, error) {
	if key.Source == "" {
		l, err := a.lesson(key.Lesson)
		return func(ctx context.Context, folders []string) ([]string, error) {
			interpreter := twin.Interpreter{Path: python, Timeout: c.Timeout}
			return interpreter.Student(ctx, a.checkout.Files(l), key.Exercise, folders)
		}, err
	}
	source := filepath.FromSlash(key.Source)
	if i := slices.IndexFunc(c.Lessons, isHomework); i >= 0 {
		source = c.Lessons[i]
	} else if !filepath.IsAbs(source) {
		source = filepath.Join(c.Assignment, source)
	}
	if _, err := os.Stat(source); err != nil {
		return nil, fmt.Errorf("%s is not there: name the exercise's file, as in drift %s --assignment %s",
			source, key.Lesson, c.Assignment)
	}
	h, err := a.openHomework(source, notebookFlags{python, timeoutFlag{c.Timeout}})
	return func(_ context.Context, folders []string) ([]string, error) { return h.Student(folders) }, err
}
