package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/export"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

type assignCmd struct {
	Lesson   string `arg:"" help:"A TOML file that makes an exercise of a notebook, or the name of a lesson."`
	Roster   string `required:"" placeholder:"FILE" help:"A table with an id or email column, a Canvas gradebook or a Moodle worksheet."`
	Out      string `required:"" placeholder:"DIR" help:"The assignment's folder. Name it again to add late enrolments."`
	Exercise string `placeholder:"NAME" help:"Another exercise than the lesson's main one."`
	Groups   bool   `help:"Give the students of each group in the roster one variant and one mark."`
	Language string `placeholder:"TAG" help:"The language of all that students read: en, uk, or a message file such as pl.toml."`
	HandIn   string `placeholder:"TEXT" help:"Where students hand in, for the sheet to say."`
	notebookFlags
	tableFlags
	jsonFlag
}

// tableFlags are embedded in the commands that read a class's files.
type tableFlags struct {
	Encoding string         `placeholder:"NAME" help:"The code page of files that are not Unicode, such as windows-1251."`
	Columns  roster.Columns `mapsep:"," placeholder:"ROLE=TITLE,..." help:"The titles of columns in another language: id, email, login, name, surname, group, time."`
}

func (c *assignCmd) Run(a *app) error {
	groups := c.Groups || hasGroups(c.Out)
	sheet, err := roster.Open(c.Roster, roster.Options{Encoding: c.Encoding, Columns: c.Columns, Groups: groups})
	if err != nil {
		return err
	}
	l, err := a.exercises(c.Lesson, c.notebookFlags)
	if err != nil {
		return err
	}
	e, err := l.Exercise(c.Exercise)
	if err != nil {
		return err
	}
	collectLazily()
	report, err := assign.Run(l, e, sheet, c.Out, assign.Options{Language: c.Language, HandIn: c.HandIn, Status: a.stderr})
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(report)
	}

	a.printf("%s, exercise %s: %s, %d new\n", l.Name, e.Name, english.Count(report.Students, "student"), len(report.Added))
	if len(report.Added) < report.Students {
		a.printIDs("added", report.Added)
	}
	a.printIDs("no longer on the roster, and kept in the key", report.Left)
	a.printIDs("no email address", report.NoEmail)
	for _, redraw := range report.Redraws {
		a.printf("  %s: %s\n", english.Count(redraw.Count, "redraw"), redraw.Cause)
	}
	a.printf("\n")
	a.printFile(c.Out, assign.StudentsFolder, "a folder for each student")
	a.printOutbox(c.Out, report.Moodle)
	a.printFile(c.Out, answerkey.File, "the key: keep it private, and back it up")
	a.printMoved(report.Moved)
	if n := len(report.Untranslated); n > 0 {
		a.printf("\nHanded out as written, with no translation into %s: %s of the exercise, such as %.60q. "+
			"--json lists them.\n", report.Language, english.Count(n, "text"), report.Untranslated[0])
	}
	if report.NewHandIn {
		a.printf("\nOnly new sheets name this place to hand in. Tell the students who already have theirs.\n")
	}
	if sheet.HasScale() {
		a.printf("\nNote for later: %v. Set its grade type to points if grade is to fill in the worksheet.\n", export.ErrScale)
	}
	return nil
}

// hasGroups reports whether a folder has an assignment that was given to groups.
func hasGroups(folder string) bool {
	key, err := answerkey.Open(folder)
	return err == nil && slices.ContainsFunc(key.Entries, func(e answerkey.Entry) bool { return e.Group != "" })
}

// ballast is never touched, and so takes no real memory.
var ballast []byte

// collectLazily suits work that makes much garbage and keeps little. The collector runs whenever the heap has doubled,
// so the ballast puts at least its own size between two runs. A memory limit would do that too, but a class that
// outgrew the limit would keep the collector running all the time.
func collectLazily() {
	if ballast == nil {
		ballast = make([]byte, 64<<20)
	}
}

// printIDs lists the first few of some students, if there are any.
func (a *app) printIDs(label string, ids []string) {
	const shown = 10
	if len(ids) > shown {
		a.printf("  %s: %s and %d more\n", label, strings.Join(ids[:shown], ", "), len(ids)-shown)
	} else if len(ids) > 0 {
		a.printf("  %s: %s\n", label, strings.Join(ids, ", "))
	}
}

func (a *app) printFile(folder, name, purpose string) {
	a.printf("%-*s  %s\n", len(folder)+1+len(outbox.MoodleZip), filepath.Join(folder, name), purpose)
}

func (a *app) printOutbox(folder string, moodle bool) {
	a.printFile(folder, outbox.ZipFolder, "a zip for each student")
	a.printFile(folder, outbox.MailMerge, "who gets which zip")
	if moodle {
		a.printFile(folder, outbox.MoodleZip, "the same, for Moodle's upload of feedback files")
	}
}

func (a *app) printMoved(folder string) {
	if folder != "" {
		a.printf("\nNothing shows whether you have edited the files that were here, so they have moved to %s.\n", folder)
	}
}
