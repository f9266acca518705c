// Package cli is coursecheck's command line. A course's main hands it the
// course's lessons:
//
//	func main() { cli.Main(fraud.Lesson, overfitting.Lesson) }
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version, and those of the reference libraries."`

	Verify verifyCmd `cmd:"" help:"Rerun notebooks or lessons, and check their numbers and conclusions."`

	List listCmd `cmd:"" help:"List the lessons, with their parameters and exercises."`

	Run runCmd `cmd:"" help:"Print a lesson's results, at any parameters."`

	Update updateCmd `cmd:"" help:"Review and accept changed goldens."`

	Audit auditCmd `cmd:"" help:"Check the numbers in a notebook, page or text."`

	Sweep sweepCmd `cmd:"" help:"Show how figures and conclusions vary with the seed."`

	Drift driftCmd `cmd:"" help:"Show what another Python's libraries would change."`

	Draft draftCmd `cmd:"" help:"Draft the TOML file that makes an exercise of a notebook."`

	Assign assignCmd `cmd:"" help:"Give each student a variant of an exercise, and keep the key."`

	Grade gradeCmd `cmd:"" help:"Mark a class's answers, name their mistakes, and write feedback."`

	Autograde autogradeCmd `cmd:"" hidden:""`

	Init initCmd `cmd:"" help:"Start a course of your own."`

	New newCmd `cmd:"" help:"Add a lesson to this course."`
}

// An exitStatus ends a command that has already said all there is to say.
type exitStatus int

const (
	errDoesNotHold exitStatus = 1
	errCouldNotRun exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs the command named on the command line, and exits.
func Main(course ...*lessons.Lesson) {
	stdout := &carefulWriter{Writer: os.Stdout}
	a := &app{course: course, checkout: lessons.FindCheckout(), stdin: os.Stdin, stdout: stdout, stderr: os.Stderr}
	err := a.run(os.Args[1:])
	err = cmp.Or(stdout.err, err)
	status, reported := errors.AsType[exitStatus](err)
	if err != nil && !reported {
		fmt.Fprintln(a.stderr, "coursecheck:", err)
		status = errCouldNotRun
	}
	os.Exit(int(status))
}

func (a *app) run(args []string) error {
	if err := lessons.Validate(a.course...); err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parser, err := kong.New(&commands{},
		kong.Name("coursecheck"),
		kong.Description("Checks the numbers of a machine-learning course.\n\n"+
			"Exit status: 0 all holds, 1 something does not, 2 could not run."),
		kong.Vars{"version": version.Full},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	defer a.closeNotebooks()
	return command.Run(a)
}
