package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/coursecheck/coursecheck/lessons"
)

// An app is what every command works with.
type app struct {
	course   []*lessons.Lesson
	checkout lessons.Checkout

	stdin          io.Reader
	stdout, stderr io.Writer

	cleanUps []func() // for the Pythons that run notebooks
}

func (a *app) lesson(name string) (*lessons.Lesson, error) {
	var names []string
	for _, l := range a.course {
		if l.Name == name {
			return l, nil
		}
		names = append(names, l.Name)
	}
	if err := a.builtForAnother(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("no lesson is named %q; the lessons are: %s", name, strings.Join(names, ", "))
}

// lessons returns the named lessons, or all if none is named.
func (a *app) lessons(names []string) (chosen []*lessons.Lesson, err error) {
	if len(names) == 0 {
		return a.course, a.builtForAnother()
	}
	for _, name := range names {
		l, err := a.lesson(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, l) {
			chosen = append(chosen, l)
		}
	}
	return chosen, nil
}

// A carefulWriter remembers that a write failed, so that a report lost to a full disk is not taken for a pass.
type carefulWriter struct {
	io.Writer
	err error
}

func (w *carefulWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	w.err = cmp.Or(w.err, err)
	return n, err
}

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.stdout, format, args...) }

func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

func (a *app) printTable(rows [][]string) {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
}

// interruptible returns a context that the first Ctrl-C ends. A second one
// ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// jsonFlag is embedded in every command that reports.
type jsonFlag struct {
	JSON bool `name:"json" xor:"format" help:"Print JSON."`
}

// summaryFlags are embedded in the commands that a CI job runs.
type summaryFlags struct {
	jsonFlag
	Markdown bool `xor:"format" help:"Print a Markdown summary, for a pull request."`
}

// settingFlags are embedded in the commands that run a lesson at other settings.
type settingFlags struct {
	Set      []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter."`
	Encoding string   `placeholder:"NAME" help:"The code page of a data file that is not Unicode, such as windows-1251."`
}

func (f settingFlags) settings(l *lessons.Lesson) (lessons.Settings, error) {
	if f.Encoding != "" {
		f.Set = append(f.Set, "encoding="+f.Encoding)
	}
	return l.Set(f.Set...)
}

func holdsIf(holds bool) error {
	if holds {
		return nil
	}
	return errDoesNotHold
}

func indent(text, margin string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(margin + line)
	}
	return indented.String()
}
