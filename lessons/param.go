package lessons

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Role tells the commands what a parameter is for.
type Role string

// The roles. A sweep varies the seeds, and a case is skipped while one of its files is absent.
const (
	PlainRole Role = "value"
	SeedRole  Role = "seed"
	FileRole  Role = "file"
)

// A Parameter is a [Param] of any type.
type Parameter interface {
	Describe() Description
	parse(text string) (any, bool)
}

// A Description is what `list` shows of a parameter.
type Description struct {
	Name    string `json:"name"`
	Role    Role   `json:"role"`
	Default any    `json:"default"`
	Accepts string `json:"accepts"`
	Doc     string `json:"doc"`
}

// A Param is a typed setting of a lesson.
type Param[T any] struct {
	description Description
	read        func(text string) (T, bool)
}

// Of returns the parameter's value in a run.
func (p *Param[T]) Of(r *Run) T {
	value, ok := r.settings[p.description.Name].(T)
	if !ok {
		r.Fail(fmt.Errorf("parameter %s is not among the lesson's Params", p.description.Name))
	}
	return value
}

// Describe implements [Parameter].
func (p *Param[T]) Describe() Description { return p.description }

func (p *Param[T]) parse(text string) (any, bool) { return p.read(text) }

// Seed declares a seed for NumPy's default_rng.
func Seed(name string, byDefault uint64, doc string) *Param[uint64] {
	return unsigned(name, byDefault, 64, doc)
}

// RandomState declares a seed for scikit-learn or NumPy's legacy stream.
func RandomState(name string, byDefault uint32, doc string) *Param[uint32] {
	return unsigned(name, byDefault, 32, doc)
}

func unsigned[T uint32 | uint64](name string, byDefault T, bits int, doc string) *Param[T] {
	accepts := fmt.Sprintf("a whole number from 0 to %d", ^T(0))
	return &Param[T]{Description{name, SeedRole, byDefault, accepts, doc}, func(text string) (T, bool) {
		value, err := strconv.ParseUint(text, 10, bits)
		return T(value), err == nil
	}}
}

// Int declares a whole number between two bounds, both included.
func Int(name string, byDefault, least, most int, doc string) *Param[int] {
	accepts := fmt.Sprintf("a whole number from %d to %d", least, most)
	return &Param[int]{Description{name, PlainRole, byDefault, accepts, doc}, func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && least <= value && value <= most
	}}
}

// Float declares a number between two bounds, both included.
func Float(name string, byDefault, least, most float64, doc string) *Param[float64] {
	accepts := fmt.Sprintf("a number from %s to %s", plain(least), plain(most))
	return &Param[float64]{Description{name, PlainRole, byDefault, accepts, doc}, func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && least <= value && value <= most
	}}
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// Text declares free text, empty by default.
func Text(name, doc string) *Param[string] {
	return text(Description{name, PlainRole, "", "text", doc})
}

// File declares the path of a file, empty by default.
func File(name, doc string) *Param[string] {
	return text(Description{name, FileRole, "", "a file", doc})
}

func text(description Description) *Param[string] {
	return &Param[string]{description, func(text string) (string, bool) { return text, true }}
}

// Settings holds parameter values by name. Make them with [Lesson.Set].
type Settings map[string]any

// Set checks NAME=VALUE assignments against the lesson's parameters.
func (l *Lesson) Set(assignments ...string) (Settings, error) {
	var names []string
	for _, p := range l.Params {
		names = append(names, p.Describe().Name)
	}
	settings := Settings{}
	for _, assignment := range assignments {
		name, text, found := strings.Cut(assignment, "=")
		if !found {
			return nil, fmt.Errorf("%q is not NAME=VALUE", assignment)
		}
		name, text = strings.TrimSpace(name), strings.TrimSpace(text)
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("%s has no parameter %q; its parameters are: %s",
				l.Name, name, strings.Join(names, ", "))
		}
		value, ok := l.Params[i].parse(text)
		if !ok {
			return nil, fmt.Errorf("%s: %s must be %s, not %q", l.Name, name, l.Params[i].Describe().Accepts, text)
		}
		settings[name] = value
	}
	return settings, nil
}

// readsFile reports whether the settings give a file to any of the lesson's file parameters.
func (l *Lesson) readsFile(settings Settings) bool {
	return slices.ContainsFunc(l.Params, func(p Parameter) bool {
		file, _ := settings[p.Describe().Name].(string)
		return p.Describe().Role == FileRole && file != ""
	})
}

func (l *Lesson) withDefaults(set Settings) Settings {
	settings := Settings{}
	for _, p := range l.Params {
		settings[p.Describe().Name] = p.Describe().Default
	}
	maps.Copy(settings, set)
	return settings
}
