package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/export"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/gradescope"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

type gradeCmd struct {
	Dir         string   `arg:"" help:"The assignment's folder."`
	Submissions []string `arg:"" optional:"" help:"Folders, Canvas or Moodle downloads, or a form's export; oldest first."`
	Out         string   `placeholder:"OUT" help:"The folder for marks and feedback. Name it again to regrade."`

	Due         string `placeholder:"TIME" help:"Flag work handed in after this, such as 2024-03-05T23:59."`
	Adjustments string `placeholder:"FILE" help:"A table of id, question, points and reason, in place of OUT/adjustments.csv."`
	Explain     string `placeholder:"ID" help:"Show one student's answers, key and intermediate steps, and write nothing."`
	Reveal      bool   `help:"Show the right answers in the feedback."`
	Encoding    string `placeholder:"NAME" help:"The code page of files that are not Unicode, such as windows-1251."`

	Gradebook   string `placeholder:"FILE" help:"A fresh Canvas gradebook or Moodle worksheet to fill in."`
	Column      string `placeholder:"TITLE" help:"The assignment's column in a Canvas gradebook."`
	Provisional bool   `help:"Fill in marks that still wait for a person, too."`

	Gradescope  bool   `help:"Write a Gradescope autograder. It needs no submissions."`
	LinuxBinary string `placeholder:"FILE" help:"A coursecheck for Linux on x86-64, for that autograder."`
	jsonFlag
}

func (c *gradeCmd) Run(a *app) error {
	switch {
	case c.Out == "" && c.Explain == "":
		return errors.New("missing flags: --out=OUT")
	case len(c.Submissions) == 0 && c.Explain == "" && !c.Gradescope:
		return errors.New("name the submissions after the assignment's folder")
	}
	collectLazily()
	job, out, err := c.prepare()
	if err != nil {
		return err
	}
	if c.Gradescope && c.Explain == "" {
		if err := c.writeBundle(a, job.Key); err != nil || len(c.Submissions) == 0 {
			return err
		}
	}
	class, err := grade.Run(job)
	if err != nil {
		return err
	}
	if c.Explain != "" {
		return c.explain(a, class)
	}
	report, err := out.Write(class, export.Options{
		Assignment: c.Dir, Gradebook: job.Gradebook, Column: c.Column, Provisional: c.Provisional, Reveal: c.Reveal, Encoding: c.Encoding,
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(report)
	}
	c.printFindings(a, class, report)
	c.printFiles(a, report)
	return nil
}

func (c *gradeCmd) prepare() (job grade.Job, out *export.Folder, err error) {
	job = grade.Job{Sources: c.Submissions, Adjustments: c.Adjustments, Encoding: c.Encoding}
	job.Key, err = answerkey.Open(c.Dir)
	if err == nil && c.Due != "" {
		job.Due, err = timestamp.Deadline(c.Due)
	}
	if err == nil && c.Gradebook != "" {
		job.Gradebook, err = roster.Read(c.Gradebook, c.Encoding)
	}
	if err == nil && c.Out != "" {
		if out, err = export.Open(c.Out, job.Key); err == nil {
			job.Adjustments, err = out.Adjustments(c.Adjustments)
		}
	}
	return job, out, err
}

func (c *gradeCmd) writeBundle(a *app, key *answerkey.Key) error {
	binary, err := gradescope.LinuxBinary(c.LinuxBinary, a.checkout)
	if err != nil {
		return err
	}
	bundle, err := gradescope.Bundle(key, binary)
	if err != nil {
		return err
	}
	path := filepath.Join(c.Out, gradescope.BundleFile)
	if err := atomicfile.Write(path, bundle, 0o600); err != nil {
		return err
	}
	switch {
	case !c.JSON:
		a.printFile(c.Out, gradescope.BundleFile, "the autograder: it holds the key, so give it to Gradescope alone")
	case len(c.Submissions) == 0:
		return a.printJSON(map[string]string{"gradescope": path})
	}
	return nil
}

func (c *gradeCmd) explain(a *app, class *grade.Class) error {
	explanation, err := export.Explain(class, c.Explain)
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(explanation)
	}
	a.printf("%s", explanation)
	return nil
}

func (c *gradeCmd) printFindings(a *app, class *grade.Class, report *export.Report) {
	counts := []string{english.Count(len(class.Results), "student")}
	for _, status := range []grade.Status{grade.Graded, grade.Unmarked, grade.Ambiguous, grade.PartlyUnreadable, grade.Unreadable, grade.Missing} {
		if n := class.Count(status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", status))
		}
	}
	a.printf("%s, exercise %s: %s\n", report.Lesson, report.Exercise, strings.Join(counts, ", "))
	a.printIDs("mistakes", mlref.Map(export.Mistakes(class), func(t export.Tally) string { return fmt.Sprintf("%s (%d)", t.Label, t.Count) }))
	var missing, untimed []string
	for _, r := range class.Results {
		if r.Status == grade.Missing {
			missing = append(missing, r.ID)
		} else if c.Due != "" && r.Late == "" && r.Source != "" {
			untimed = append(untimed, r.ID)
		}
	}
	a.printIDs("missing", missing)
	a.printIDs("no time to check against --due", untimed)
	a.printIDs("not in the gradebook", report.Unlisted)

	c.printList(a, "Needs a look", mlref.Map(export.Looks(class), func(l export.Look) string { return l.ID + ": " + strings.Join(l.Reasons, "; ") }))
	var unmatched []string
	for _, u := range report.Unmatched {
		unmatched = append(unmatched, u.Source+": "+u.Cause)
	}
	c.printList(a, "Unmatched", unmatched)
	c.printList(a, "Changed since the last run", mlref.Map(report.Changes, func(change export.Change) string {
		return strings.TrimSuffix(fmt.Sprintf("%s: %s → %s: %s", change.ID, change.Before, change.After, strings.Join(change.Questions, ", ")), ": ")
	}))
}

func (c *gradeCmd) printList(a *app, title string, lines []string) {
	const shown = 20
	if len(lines) > shown {
		lines = append(slices.Clip(lines[:shown]), fmt.Sprintf("and %d more, in %s", len(lines)-shown, export.ClassFile))
	}
	if len(lines) > 0 {
		a.printf("\n%s:\n  %s\n", title, strings.Join(mlref.Map(lines, export.Printable), "\n  "))
	}
}

func (c *gradeCmd) printFiles(a *app, report *export.Report) {
	a.printf("\n")
	a.printFile(c.Out, export.GradesFile, "everyone's mark")
	a.printFile(c.Out, export.ClassFile, "the class at a glance")
	if report.Written {
		a.printFile(c.Out, export.WrittenFile, "the written answers")
	}
	if report.Adjustments == filepath.Join(c.Out, export.AdjustmentsFile) {
		a.printFile(c.Out, export.AdjustmentsFile, "your own marks: fill in points, and grade again")
	}
	a.printFile(c.Out, export.FeedbackFolder, "a page for each student")
	a.printOutbox(c.Out, report.Moodle)
	if book := report.Gradebook; book != nil {
		a.printFile(c.Out, book.File, fmt.Sprintf("%s out of %v, in the column %q", english.Count(book.Marks, "mark"), book.OutOf, book.Column))
		if book.New {
			a.printf("\nThat column is new, and Canvas will ask which assignment it is. --column names one.\n")
		}
		if book.Trimmed {
			a.printf("\nThe roster's other marks may be out of date, so %s leaves them out. --gradebook fills in a fresh download.\n", book.File)
		}
		if held := len(slices.DeleteFunc(slices.Clone(report.Students), func(s export.Student) bool {
			return s.Score == nil || s.Status == grade.Graded || c.Provisional
		})); held > 0 {
			a.printf("\nHeld back from %s until a person has looked: %s. --provisional fills them in.\n", book.File, english.Count(held, "mark"))
		}
	}
	if report.GradebookProblem != "" {
		a.printf("\nNo gradebook was filled in: %s\n", report.GradebookProblem)
	}
}
