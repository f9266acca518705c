package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/report"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

type verifyCmd struct {
	Lessons []string `arg:"" optional:"" name:"lesson" help:"Notebooks, folders of them, or names of lessons; all lessons by default."`
	All     bool     `help:"List every figure and conclusion, also those that hold."`
	notebookFlags
	summaryFlags
	htmlFlag
}

func (c *verifyCmd) Run(a *app) error {
	chosen, err := a.choose(c.Lessons, c.notebookFlags)
	if err != nil {
		return err
	}
	collectLazily()
	bar := progress.Start(a.stderr, "verifying", len(chosen))
	found, err := verify.Run(a.checkout, chosen, len(c.Lessons) == 0, bar.Advance)
	bar.Finish()
	if err != nil {
		return err
	}
	switch {
	case c.JSON:
		err = a.printJSON(found)
	case c.Markdown:
		a.printf("%s", report.VerifyMarkdown(found))
	default:
		c.print(a, found)
	}
	return cmp.Or(err, writePage(c.HTML, report.VerifyHTML, found), holdsIf(found.Passes))
}

func (c *verifyCmd) print(a *app, found *verify.Report) {
	for _, v := range found.Verdicts {
		c.printVerdict(a, v)
	}
	for _, orphan := range found.Orphans {
		a.printf("FAIL  %s belongs to no lesson; update removes it\n", orphan)
	}
	a.printf("\n%s\n", found.Summary())
	if opinion := found.SecondOpinion(); opinion != "" {
		a.printf("%s\n", opinion)
	}
	for _, cause := range slices.Sorted(maps.Keys(found.Reference.Lacking)) {
		if c.All {
			a.printf("  %d unsupported: %s\n", found.Reference.Lacking[cause], cause)
		}
	}
	if found.Source != "" {
		a.printf("Goldens and figures: %s.\n", found.Source)
	}
}

func (c *verifyCmd) printVerdict(a *app, v *lessons.Verdict) {
	const margin = "      "
	a.printf("%-4s  %s: %s\n", verify.Mark(v), v.Name(), verify.Describe(v))
	a.printf("%s", indent(golden.Explain(v.Differences), margin))
	for _, finding := range v.Findings {
		a.printf("%s\n", finding) // at the margin, where an editor looks for a file and a line
		for i := 0; c.All && i < len(finding.Later); i++ {
			a.printf("%s\n", finding.Later[i])
		}
	}

	var shown []string // A text may repeat an erratum, which is listed once.
	for _, figure := range v.Figures {
		line := figure.String()
		switch {
		case figure.Status.Fails():
			line = fmt.Sprintf("%s:%d: %s", figure.FileIn(v.Lesson), figure.Line, line)
		case c.All:
		case figure.Status == lessons.Holds || figure.Status == lessons.Illustrative || slices.Contains(shown, line):
			continue
		}
		shown = append(shown, line)
		a.printf("%s%s\n", margin, line)
	}
	for _, conclusion := range v.Conclusions {
		if c.All || !conclusion.Verified() {
			a.printf("%s%s\n", margin, conclusion)
		}
	}
	for _, d := range v.Documents {
		for _, failure := range d.Failures {
			a.printf("%s%s\n", margin, failure)
		}
		if c.All {
			a.printf("%s%s: %s\n", margin, d.File, d.Summary)
		}
	}
}
