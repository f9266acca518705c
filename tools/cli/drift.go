package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
)

type driftCmd struct {
	Lessons    []string      `arg:"" optional:"" name:"lesson" help:"Notebooks, folders of them, or names of lessons; all lessons by default."`
	Python     []string      `placeholder:"PATH" sep:"none" help:"Run the notebooks or twins under this Python. Repeat it to compare."`
	Results    []string      `placeholder:"FILE" sep:"none" help:"Take a lesson's results from this JSON file."`
	Assignment string        `placeholder:"DIR" help:"Solve this assignment's variants instead, and list who would lose marks."`
	Timeout    time.Duration `default:"10m" help:"How long one twin, or one cell of a notebook, may take."`
	settingFlags
	summaryFlags
	htmlFlag
}

func (c *driftCmd) Run(a *app) error {
	if len(c.Python)+len(c.Results) == 0 {
		return errors.New("drift needs --python PATH or --results FILE")
	}
	if c.Assignment != "" {
		return c.runOnClass(a)
	}
	chosen, paths, err := a.sortArguments(c.Lessons)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	environments, err := c.runTwins(ctx, a, chosen)
	if err != nil {
		return err
	}
	if paths != nil {
		if environments, err = c.addNotebooks(ctx, a, paths, environments); err != nil {
			return err
		}
	}
	for _, file := range c.Results {
		e, err := drift.OfFile(file, a.checkout, chosen)
		if err != nil {
			return err
		}
		environments = append(environments, e)
	}

	found := drift.NewReport(environments)
	switch {
	case c.JSON:
		err = a.printJSON(found)
	case c.Markdown:
		a.printf("%s", report.DriftMarkdown(found))
	default:
		printDrift(a, found)
	}
	return cmp.Or(err, writePage(c.HTML, report.DriftHTML, found), holdsIf(found.Passes))
}

func (c *driftCmd) runTwins(ctx context.Context, a *app, chosen []*lessons.Lesson) ([]*drift.Environment, error) {
	var subjects []drift.Subject
	for _, l := range chosen {
		more, err := c.subjects(a, l)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, more...)
	}
	bar := progress.Start(a.stderr, "running twins", len(c.Python)*len(subjects))
	defer bar.Finish()
	var environments []*drift.Environment
	for _, path := range c.Python {
		interpreter := twin.Interpreter{Path: path, Timeout: c.Timeout}
		e, err := drift.OfPython(ctx, interpreter, a.checkout, subjects, bar.Advance)
		if err != nil {
			return nil, err
		}
		environments = append(environments, e)
	}
	return environments, nil
}

// addNotebooks adds the notebooks' findings to the environments of the Pythons. They are held to the first of
// several Pythons, or else to the active environment's, which then comes first.
func (c *driftCmd) addNotebooks(ctx context.Context, a *app, paths []string, environments []*drift.Environment) (
	[]*drift.Environment, error,
) {
	pythons := c.Python
	switch len(pythons) {
	case 0:
		return nil, errors.New("a notebook's drift needs --python PATH")
	case 1:
		pythons = append([]string{""}, pythons...)
	}
	var courses []*rerun.Course
	for _, python := range pythons {
		course, err := a.openNotebooks(paths, notebookFlags{python, timeoutFlag{c.Timeout}})
		if err != nil {
			return nil, err
		}
		courses = append(courses, course)
	}
	bar := progress.Start(a.stderr, "running notebooks", len(courses)*len(courses[0].Notebooks))
	defer bar.Finish()
	found, err := drift.OfNotebooks(ctx, courses, c.Set, bar.Advance)
	if err != nil && len(c.Python) == 1 {
		return nil, fmt.Errorf("%w; to compare with another Python than the active one, give --python twice", err)
	} else if err != nil {
		return nil, err
	}
	for i, twins := range environments {
		e := found[len(found)-len(environments)+i]
		e.Findings = append(twins.Findings, e.Findings...)
		maps.Copy(e.Versions, twins.Versions)
	}
	return found, nil
}

func (c *driftCmd) subjects(a *app, l *lessons.Lesson) ([]drift.Subject, error) {
	settings, err := c.settings(l)
	switch {
	case err != nil:
		return nil, err
	case len(settings) == 0:
		return drift.Goldens(a.checkout, l)
	case len(c.Results) > 0:
		return nil, errors.New(`--set goes with --python; a results file states its own "parameters"`)
	}
	subject, err := drift.Live(l, settings)
	return []drift.Subject{subject}, err
}

func printDrift(a *app, found *drift.Report) {
	for _, e := range found.Environments {
		a.printf("%s: %s\n", e.Name, cmp.Or(e.Libraries(), "no versions stated"))
		for _, finding := range e.Findings {
			printFinding(a, finding)
		}
		a.printf("\n")
	}
	if len(found.Environments) > 1 {
		a.printTable(found.Table())
		a.printf("\n")
	}
	a.printf("%s\n", found.Summary())
}

func printFinding(a *app, f *drift.Finding) {
	const margin = "       "
	a.printf("%-5s  %s: %s\n", f.Mark(), f.Lesson, f.Describe())
	for _, cause := range f.Causes() {
		a.printf("%s%s\n", margin, cause)
	}
	for _, figure := range f.Figures {
		a.printf("%spublished %s: %s\n", margin, figure.Ref, drift.Reprinted(figure))
	}
	for _, figure := range f.Corrected {
		a.printf("%serratum %s: the printed %s would come right\n", margin, figure.Ref, figure.Text)
	}
	for _, flip := range f.Conclusions {
		a.printf("%sconclusion %s\n", margin, flip)
	}
	for _, change := range f.Changes {
		a.printf("%s%s, in step %s: %s\n", margin, change.Result, change.Step, cmp.Or(change.Pattern, "real change"))
		for _, difference := range change.Differences {
			a.printf("%s  %s\n", margin, difference)
		}
	}
}
