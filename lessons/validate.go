package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
)

// Validate refuses a course in which a lesson is not well defined, and names the lesson and the part at fault.
// It runs no analysis.
func Validate(course ...*Lesson) error {
	return validateEach("lesson", course, func(l *Lesson) (string, error) { return l.Name, l.validate() })
}

// validateEach refuses a list with an item that is nil, has no name, shares its name, or fails the check.
func validateEach[T comparable](kind string, items []T, check func(T) (name string, err error)) error {
	var missing T
	named := map[string]bool{}
	for i, item := range items {
		if item == missing {
			return fmt.Errorf("%s %d is nil", kind, i+1)
		}
		switch name, err := check(item); {
		case name == "":
			return fmt.Errorf("%s %d has no name", kind, i+1)
		case named[name]:
			return fmt.Errorf("two %ss are named %s", kind, name)
		case err != nil:
			return fmt.Errorf("%s %s: %w", kind, name, err)
		default:
			named[name] = true
		}
	}
	return nil
}

func (l *Lesson) validate() error {
	if l.Analyse == nil {
		return errors.New("it has no Analyse function")
	}
	if err := validateEach("parameter", l.Params, validateParameter); err != nil {
		return err
	}
	for _, headline := range l.Headlines {
		if _, err := golden.ParseRef(headline); err != nil {
			return fmt.Errorf("headline %w", err)
		}
	}
	return cmp.Or(
		validateEach("conclusion", pointers(l.Conclusions), validateConclusion),
		validateEach("case", pointers(l.Cases), l.validateCase),
		validateEach("exercise", l.Exercises, validateExercise),
	)
}

func validateParameter(p Parameter) (string, error) {
	d := p.Describe()
	if _, ok := p.parse(fmt.Sprint(d.Default)); !ok {
		return d.Name, fmt.Errorf("its default must be %s, not %v", d.Accepts, d.Default)
	}
	return d.Name, nil
}

func validateConclusion(c *Conclusion) (string, error) {
	if c.Statement == "" || c.Holds == nil {
		return c.Name, errors.New("it needs a Statement and a Holds function")
	}
	return c.Name, nil
}

func (l *Lesson) validateCase(of *Case) (string, error) {
	if !fs.ValidPath(of.Name) || of.Name == "." {
		return of.Name, errors.New("its name must be that of a folder, which will hold its goldens")
	}
	_, err := l.Set(of.Set...)
	return of.Name, err
}

func validateExercise(e *Exercise) (string, error) {
	if e.Draw == nil || e.Solve == nil || len(e.Questions) == 0 {
		return e.Name, errors.New("it needs Questions, a Draw function and a Solve function")
	}
	detours := slices.Concat(e.Mistakes, e.Alternatives, e.RuledOut)
	return e.Name, cmp.Or(
		validateEach("question", pointers(e.Questions), func(q *Question) (string, error) { return q.Name, nil }),
		validateEach("detour", detours, func(d *Detour) (string, error) { return d.Name, nil }),
	)
}

func pointers[T any](items []T) (all []*T) {
	for i := range items {
		all = append(all, &items[i])
	}
	return all
}
