package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

type auditCmd struct {
	Lesson   string   `arg:"" help:"The lesson whose results the documents quote."`
	Files    []string `arg:"" name:"file" sep:"none" help:"Notebooks, Markdown or HTML pages, or plain text."`
	All      bool     `help:"List every figure, also the unchecked and the right."`
	Record   bool     `xor:"format" help:"Print a draft of the lesson's published.txt instead."`
	Write    bool     `help:"With --record, replace published.txt by the draft, keeping its errata."`
	Encoding string   `placeholder:"NAME" help:"The code page of files that are not Unicode, such as windows-1251."`
	jsonFlag
}

func (c *auditCmd) Run(a *app) error {
	if c.Write && !c.Record {
		return errors.New("--write goes with --record")
	}
	l, err := a.lesson(c.Lesson)
	if err != nil {
		return err
	}
	var codePage encoding.Encoding
	if c.Encoding != "" {
		if codePage, err = htmlindex.Get(c.Encoding); err != nil {
			return fmt.Errorf("unknown encoding %q: use a name such as windows-1251, windows-1252 or koi8-r", c.Encoding)
		}
	}
	figures, err := a.checkout.Figures(l)
	if c.Record {
		figures, err = a.figuresToKeep(l)
	}
	if err != nil {
		return err
	}
	outcome, err := l.Run(nil)
	if err != nil {
		return err
	}
	auditor := audit.New(outcome.Results, figures)

	var documents []*document.Document
	for _, file := range c.Files {
		if d, err := document.Open(file, codePage); err != nil {
			fmt.Fprintln(a.stderr, "coursecheck:", err)
		} else {
			documents = append(documents, d)
		}
	}
	switch {
	case len(documents) < len(c.Files):
		if !c.Record && !c.JSON {
			_ = c.report(a, outcome, auditor, documents) // The exit status will be 2, whatever the report says.
		}
		return errCouldNotRun
	case c.Write:
		return a.replaceFigures(l, auditor.Record(documents...))
	case c.Record:
		a.printf("%s", auditor.Record(documents...))
		return nil
	}
	return c.report(a, outcome, auditor, documents)
}

func (c *auditCmd) report(a *app, o *lessons.Outcome, auditor *audit.Auditor, documents []*document.Document) error {
	passes, reports := true, []*audit.Report{}
	for _, d := range documents {
		report := auditor.Check(d)
		report.SetApartUnstable(o)
		passes = passes && report.Passes()
		report.Findings = slices.DeleteFunc(report.Findings, func(f audit.Finding) bool { return !c.lists(f) })
		reports = append(reports, report)
	}
	if c.JSON {
		if err := a.printJSON(map[string]any{"lesson": o.Lesson, "passes": passes, "documents": reports}); err != nil {
			return err
		}
		return holdsIf(passes)
	}
	out := bufio.NewWriter(a.stdout)
	for _, report := range reports {
		for _, f := range report.Findings {
			fmt.Fprintln(out, report.Line(f))
		}
		for _, line := range report.MissingLines() {
			fmt.Fprintln(out, line)
		}
		fmt.Fprintf(out, "%s: %s\n", report.File, report.Summary())
	}
	return cmp.Or(out.Flush(), holdsIf(passes))
}

func (c *auditCmd) lists(f audit.Finding) bool {
	needsALook := f.Status == audit.Wrong || f.Status == audit.Suspect || f.Status == audit.Unstable
	return c.All || needsALook || c.JSON && f.Status != audit.Unchecked
}
