package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/export"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/gradescope"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

type gradeCmd struct {
	Dir         string   `arg:"" help:"The assignment's folder."`
	Submissions []string `arg:"" optional:"" help:"Folders, Canvas or Moodle downloads, or a form's export; oldest first. OUT remembers them."`
	Out         string   `placeholder:"OUT" help:"The folder for marks and feedback. Name it again to regrade."`

	Due         string `placeholder:"TIME" help:"Flag work handed in after this, such as 2024-03-05T23:59. OUT remembers it."`
	Adjustments string `placeholder:"FILE" help:"A table of your own marks and rules, in place of OUT/adjustments.csv."`
	Explain     string `placeholder:"ID" help:"Show one student's answers, key and intermediate steps, and write nothing."`
	Reveal      bool   `help:"Show the right answers in the feedback."`
	tableFlags

	Gradebook   string `placeholder:"FILE" help:"A fresh Canvas gradebook or Moodle worksheet to fill in."`
	Column      string `placeholder:"TITLE" help:"The assignment's column in a Canvas gradebook."`
	Provisional bool   `help:"Fill in marks that still wait for a person, too."`

	Gradescope  bool   `help:"Write a Gradescope autograder. It needs no submissions."`
	LinuxBinary string `placeholder:"FILE" help:"A coursecheck for Linux on x86-64, for that autograder."`
	jsonFlag
}

func (c *gradeCmd) Run(a *app) error {
	if c.Out == "" && c.Explain == "" {
		return errors.New("missing flags: --out=OUT")
	}
	collectLazily()
	job, err := c.job()
	if err != nil {
		return err
	}
	if c.Explain != "" {
		return c.explain(a, job)
	}
	for i := range job.Key.Entries {
		job.Key.Entries[i].Steps = nil // They are a quarter of the key's memory, and only --explain shows them.
	}
	out, err := export.Open(c.Out, job.Key, c.Submissions)
	if err != nil {
		return err
	}
	defer out.Close()
	if c.Gradescope {
		if err := c.writeBundle(a, out, job.Key); err != nil || len(c.Submissions) == 0 {
			return err
		}
	}
	if len(c.Submissions) == 0 && !out.HasWork() {
		return errors.New("name the submissions after the assignment's folder")
	}
	if err := out.Recall(&job, c.Adjustments); err != nil {
		return err
	}
	class, err := grade.Run(job)
	if err != nil {
		return err
	}
	job.Key.Entries, class.Key.Entries = nil, nil // The reports need none of the key's answers, which fill much memory.
	report, err := out.Write(class, export.Options{
		Assignment: c.Dir, Gradebook: job.Gradebook, Column: c.Column,
		Provisional: c.Provisional, Reveal: c.Reveal, Encoding: c.Encoding,
	})
	if err != nil {
		return err
	}
	if c.JSON {
		err = a.printJSON(report)
	} else {
		printFindings(a, class, report)
		c.printFiles(a, class, report)
	}
	return cmp.Or(err, holdsIf(!report.KeySuspect || c.Provisional))
}

// job returns what the flags say, without what the folder of marks adds.
func (c *gradeCmd) job() (job grade.Job, err error) {
	job = grade.Job{Sources: c.Submissions, Encoding: c.Encoding, Columns: c.Columns}
	job.Key, err = answerkey.Open(c.Dir)
	if err == nil && c.Due != "" {
		job.Due, err = timestamp.Deadline(c.Due)
	}
	if err == nil && c.Gradebook != "" {
		job.Gradebook, err = roster.Open(c.Gradebook, roster.Options{Encoding: c.Encoding})
	}
	return job, err
}

func (c *gradeCmd) writeBundle(a *app, out *export.Folder, key *answerkey.Key) error {
	binary, err := gradescope.LinuxBinary(c.LinuxBinary, a.checkout)
	if err != nil {
		return err
	}
	bundle, err := gradescope.Bundle(key, binary)
	if err != nil {
		return err
	}
	moved, err := out.WriteBundle(bundle)
	switch {
	case err != nil:
		return err
	case !c.JSON:
		a.printFile(c.Out, export.BundleFile, "the autograder: it holds the key, so give it to Gradescope alone")
		a.printMoved(moved)
	case len(c.Submissions) == 0:
		return a.printJSON(map[string]string{"gradescope": filepath.Join(c.Out, export.BundleFile)})
	}
	return nil
}

func (c *gradeCmd) explain(a *app, job grade.Job) (err error) {
	switch {
	case c.Out != "":
		var out *export.Folder
		if out, err = export.Read(c.Out, job.Key); err == nil {
			err = out.Recall(&job, c.Adjustments)
		}
	case c.Adjustments != "":
		job.Adjustments, err = grade.OpenAdjustments(c.Adjustments, c.Encoding)
	}
	if err != nil {
		return err
	}
	class, err := grade.Run(job)
	if err != nil {
		return err
	}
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

func printFindings(a *app, class *grade.Class, report *export.Report) {
	counts := []string{english.Count(len(class.Results), "student")}
	for _, status := range []grade.Status{
		grade.Graded, grade.Unmarked, grade.Ambiguous, grade.PartlyUnreadable, grade.Held, grade.Unreadable, grade.Missing,
	} {
		if n := class.Count(status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", status))
		}
	}
	a.printf("%s, exercise %s: %s\n", report.Lesson, report.Exercise, strings.Join(counts, ", "))
	a.printIDs("for the whole class", class.Reweighted)
	a.printIDs("mistakes", mlref.Map(export.Mistakes(class), func(t export.Tally) string {
		return fmt.Sprintf("%s (%d)", t.Label, t.Count)
	}))
	a.printIDs("unexplained", export.IDs(class, (*grade.Result).IsUnexplained))
	a.printIDs("missing", export.IDs(class, func(r *grade.Result) bool { return r.Status == grade.Missing }))
	a.printIDs("no time to check against the due date", export.IDs(class, func(r *grade.Result) bool {
		return class.Due.Known() && r.Late == "" && r.Source != ""
	}))
	a.printIDs("not in the gradebook", report.Unlisted)
	if report.KeySuspect {
		a.printf("\nNo known mistake explains most of the class. Check that this is the assignment that they were given.\n")
	}

	printList(a, "Needs a look", export.Looks(class), func(l export.Look) string {
		return l.ID + ": " + strings.Join(l.Reasons, "; ")
	})
	printList(a, "Unmatched", report.Unmatched, func(u submission.Unmatched) string { return u.Source + ": " + u.Cause })
	printList(a, "Changed since the last run", report.Changes, func(change export.Change) string {
		return fmt.Sprintf("%s: %s → %s: %s", change.ID, change.Before, change.After, change.Cause)
	})
	if book := report.Gradebook; book != nil {
		printList(a, "Marks in the gradebook that "+book.File+" replaces", book.Replaced, func(r export.Replaced) string {
			return fmt.Sprintf("%s: %s → %s", r.Student, r.Before, r.After)
		})
	}
}

// printList prints the first items of a list, if it has any. The class's page has them all.
func printList[T any](a *app, title string, items []T, spell func(T) string) {
	const shown = 20
	if len(items) > 0 {
		a.printf("\n%s:\n", title)
	}
	for _, item := range items[:min(len(items), shown)] {
		a.printf("  %s\n", export.Printable(spell(item)))
	}
	if len(items) > shown {
		a.printf("  and %d more, in %s\n", len(items)-shown, export.ClassFile)
	}
}

func (c *gradeCmd) printFiles(a *app, class *grade.Class, report *export.Report) {
	a.printf("\n")
	a.printFile(c.Out, export.GradesFile, "everyone's mark")
	a.printFile(c.Out, export.ClassFile, "the class at a glance")
	if report.Written {
		a.printFile(c.Out, export.WrittenFile, "the written answers")
	}
	if report.Adjustments == filepath.Join(c.Out, export.AdjustmentsFile) {
		a.printFile(c.Out, export.AdjustmentsFile, "your own marks and rules: fill it in, and grade again")
	}
	if len(report.Unmatched) > 0 {
		a.printFile(c.Out, export.UnmatchedFile, "work that is nobody's: fill in the owner, and grade its source again")
	}
	a.printFile(c.Out, export.FeedbackFolder, "a page for each student")
	a.printOutbox(c.Out, report.Moodle)
	if report.Gradebook != nil {
		c.printGradebook(a, class, report.Gradebook)
	}
	if report.GradebookProblem != "" {
		a.printf("\nNo gradebook was filled in: %s\n", report.GradebookProblem)
	}
	a.printMoved(report.Moved)
}

func (c *gradeCmd) printGradebook(a *app, class *grade.Class, book *export.Gradebook) {
	a.printFile(c.Out, book.File,
		fmt.Sprintf("%s out of %v, in the column %q", english.Count(book.Marks, "mark"), book.OutOf, book.Column))
	if book.New {
		a.printf("\nThat column is new, and Canvas will ask which assignment it is. --column names one.\n")
	}
	if book.Trimmed {
		a.printf("\nThe roster's other marks may be out of date, so %s leaves them out. "+
			"--gradebook fills in a fresh download.\n", book.File)
	}
	if book.File == export.GradebookFile(roster.Moodle) {
		a.printf("\nUpload %s before %s. It has no comments, so those in Moodle stay as they are.\n",
			book.File, outbox.MoodleZip)
		const fresh = "pass a fresh download as --gradebook"
		if !book.ReplacesUntil.IsZero() {
			a.printf("It was filled in from the roster's copy. Moodle keeps every mark entered or uploaded after %s, "+
				"and replaces one from before. If you marked by hand before then, or upload a second time, %s.\n",
				book.ReplacesUntil.Local().Format("2006-01-02 15:04"), fresh)
		} else if c.Gradebook == "" {
			a.printf("It was filled in from the roster's copy, and Moodle will skip everyone who has had a mark or a "+
				"feedback file since. To reach them, %s.\n", fresh)
		}
	}
	held := export.IDs(class, func(r *grade.Result) bool { return r.Score != nil && r.Status != grade.Graded })
	if len(held) > 0 && !c.Provisional {
		a.printf("\nHeld back from %s until a person has looked: %s. --provisional fills them in.\n",
			book.File, english.Count(len(held), "mark"))
	}
}
