package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/tools/internal/sweep"
)

// notebookFlags are embedded in the commands that take notebooks wherever they take a lesson's name.
type notebookFlags struct {
	Python string `placeholder:"PATH" help:"The Python that runs notebooks; the active environment's by default."`
	timeoutFlag
}

type timeoutFlag struct {
	Timeout time.Duration `default:"5m" help:"How long one cell of a notebook may take."`
}

// choose returns the lessons and notebooks that the arguments name, or all lessons if there are no arguments.
func (a *app) choose(arguments []string, flags notebookFlags) ([]*lessons.Lesson, error) {
	chosen, paths, err := a.sortArguments(arguments)
	if err != nil || paths == nil {
		return chosen, err
	}
	course, err := a.openNotebooks(paths, flags)
	if err != nil {
		return nil, err
	}
	return append(chosen, course.Lessons()...), nil
}

// sortArguments tells the names of lessons from the paths of notebooks and of folders of them.
func (a *app) sortArguments(arguments []string) (named []*lessons.Lesson, paths []string, err error) {
	var names []string
	for _, argument := range arguments {
		if a.isPath(argument) {
			paths = append(paths, argument)
		} else {
			names = append(names, argument)
		}
	}
	if names != nil || paths == nil {
		named, err = a.lessons(names)
	}
	return named, paths, err
}

// isPath lets a folder win over a lesson of the same name, unless that lesson is the checkout's own.
func (a *app) isPath(argument string) bool {
	if strings.ContainsAny(argument, "/."+string(filepath.Separator)) {
		return true
	}
	_, absent := os.Stat(argument)
	l, unknown := a.lesson(argument)
	return absent == nil && (unknown != nil || !a.checkout.Holds(l))
}

// openNotebooks starts a Python that lives until [app.closeNotebooks], or until Ctrl-C.
func (a *app) openNotebooks(paths []string, flags notebookFlags) (*rerun.Course, error) {
	ctx, stop := interruptible()
	course, err := rerun.Open(ctx, paths, rerun.Options{Python: flags.Python, Timeout: flags.Timeout})
	if err != nil {
		stop()
		return nil, err
	}
	a.cleanUps = append(a.cleanUps, course.Close, stop)
	return course, nil
}

func (a *app) closeNotebooks() {
	for _, cleanUp := range a.cleanUps {
		cleanUp()
	}
	a.cleanUps = nil
}

// forEach does a command's work on the one lesson that an argument names, or on each notebook of a folder. There
// a notebook that fails gets a line on standard error, and the others go on. Its result is what --json prints.
func forEach[R any](
	a *app, argument string, flags notebookFlags, work func(*lessons.Lesson) (R, error),
) (all []R, asJSON any, err error) {
	chosen, err := a.choose([]string{argument}, flags)
	if err != nil {
		return nil, nil, err
	}
	if info, err := os.Stat(argument); err != nil || !info.IsDir() || chosen[0].Notebook == nil {
		result, err := work(chosen[0])
		if err != nil {
			return nil, nil, err
		}
		return []R{result}, result, nil
	}
	ctx, stop := interruptible()
	defer stop()
	for i := 0; i < len(chosen) && ctx.Err() == nil; i++ {
		result, failure := work(chosen[i])
		if failure == nil {
			all = append(all, result)
			continue
		}
		fmt.Fprintln(a.stderr, "coursecheck:", failure)
		if !errors.Is(failure, rerun.ErrNotPython) && !errors.Is(failure, sweep.ErrNoSeed) {
			err = errDoesNotHold
		}
	}
	if all == nil || ctx.Err() != nil {
		err = errCouldNotRun
	}
	return all, map[string]any{"lessons": all}, err
}
