package drift

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/port"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// An Environment is one source of results, and what it changes.
type Environment struct {
	Name     string            `json:"name"` // the interpreter or the file
	Versions map[string]string `json:"versions"`
	Findings []*Finding        `json:"lessons"`
}

// Moved reports whether anything changed beyond rounding noise.
func (e *Environment) Moved() bool { return slices.ContainsFunc(e.Findings, (*Finding).Moved) }

// Libraries lists the versions in a line.
func (e *Environment) Libraries() string {
	var versions []string
	for _, name := range slices.Sorted(maps.Keys(e.Versions)) {
		versions = append(versions, name+" "+e.Versions[name])
	}
	return strings.Join(versions, ", ")
}

// A Subject is a lesson at one setting, with the results that are accepted there.
type Subject struct {
	name     string
	lesson   *lessons.Lesson
	settings lessons.Settings
	accepted golden.Results
	figures  []lessons.Figure
	skipped  string
}

// Goldens returns a subject for each case of a lesson, held to its goldens.
func Goldens(checkout lessons.Checkout, l *lessons.Lesson) (subjects []Subject, err error) {
	for _, of := range l.AllCases() {
		s := Subject{name: path.Join(l.Name, of.Name), lesson: l}
		if s.settings, err = checkout.Settings(l, of); errors.Is(err, lessons.ErrAbsent) {
			s.skipped = err.Error()
		} else if err != nil {
			return nil, err
		}
		if l.Original != nil && of.Name != "" {
			s.skipped = "the notebook runs only at its own settings"
		}
		files, err := checkout.Goldens(l, of)
		if err != nil {
			return nil, err
		}
		if s.accepted = files.Results(); of.Name == "" && s.skipped == "" {
			if s.figures, err = checkout.Figures(l); err != nil {
				return nil, err
			}
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

// Live returns a subject at settings that have no goldens, held to mlref's results.
func Live(l *lessons.Lesson, settings lessons.Settings) (Subject, error) {
	outcome, err := l.Run(settings)
	if err != nil {
		return Subject{}, err
	}
	return Subject{name: l.Name, lesson: l, settings: settings, accepted: outcome.Results}, nil
}

// OfPython runs the subjects' twins under one interpreter, in parallel, and
// calls done after each.
func OfPython(
	ctx context.Context, interpreter twin.Interpreter, checkout lessons.Checkout, subjects []Subject, done func(),
) (*Environment, error) {
	e := &Environment{interpreter.Path, map[string]string{}, make([]*Finding, len(subjects))}
	versions := make([]map[string]string, len(subjects))
	err := parallel.For(ctx, len(subjects), func(ctx context.Context, i int) error {
		defer done()
		s := subjects[i]
		if s.skipped != "" {
			e.Findings[i] = &Finding{Lesson: s.name, Skipped: s.skipped}
			return nil
		}
		outcome, breaks, err := s.runTwin(ctx, interpreter, checkout)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		e.Findings[i], versions[i] = s.compare(outcome.Results), outcome.Versions
		if e.Findings[i].Moved() { // A cell that raises, but moves no result, is no part of the lesson.
			e.Findings[i].Breaks = breaks
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, imported := range versions {
		maps.Copy(e.Versions, imported)
	}
	return e, nil
}

// runTwin runs the lesson's twin.py, or the notebook that it is a port of. It also describes the cells that raise.
func (s Subject) runTwin(
	ctx context.Context, interpreter twin.Interpreter, checkout lessons.Checkout,
) (*lessons.Outcome, []string, error) {
	original, isPort := s.lesson.Original.(*port.Notebook)
	switch {
	case !isPort:
		outcome, err := interpreter.Twin(ctx, checkout.Files(s.lesson), s.settings)
		return outcome, nil, err
	case len(s.settings) > 0:
		return nil, nil, fmt.Errorf("its twin is %s, which runs only at its own settings", original.Path)
	}
	return original.Twin(ctx, checkout, rerun.Options{Python: interpreter.Path, Timeout: interpreter.Timeout}, s.accepted)
}

// OfFile reads another program's results for one of the given lessons. At the
// default parameters they are held to the goldens, and otherwise to mlref.
func OfFile(file string, checkout lessons.Checkout, candidates []*lessons.Lesson) (*Environment, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	outcome, err := lessons.ParseOutcome(file, text)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(candidates, func(l *lessons.Lesson) bool {
		return l.Name == outcome.Lesson || outcome.Lesson == "" && len(candidates) == 1
	})
	if i < 0 {
		return nil, fmt.Errorf(`%s: its "lesson" is %q, which is not among those being checked`, file, outcome.Lesson)
	}
	subject, err := subjectAt(checkout, candidates[i], outcome.Settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return &Environment{file, outcome.Versions, []*Finding{subject.compare(outcome.Results)}}, nil
}

func subjectAt(checkout lessons.Checkout, l *lessons.Lesson, stated map[string]any) (Subject, error) {
	var assignments []string
	for name, value := range stated {
		assignments = append(assignments, fmt.Sprint(name, "=", value))
	}
	settings, err := l.Set(assignments...)
	if err != nil {
		return Subject{}, err
	}
	for _, p := range l.Params {
		if value, set := settings[p.Describe().Name]; set && value != p.Describe().Default {
			return Live(l, settings)
		}
	}
	subjects, err := Goldens(checkout, l)
	if err != nil {
		return Subject{}, err
	}
	return subjects[0], nil
}
