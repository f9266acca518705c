package homework

import (
	"maps"
	"regexp"
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
)

// A step is a top-level statement of the notebook, or one that we have put among them.
type step struct {
	kernel.Statement
	cell  int
	place string // as FILE:LINE: cell N
}

// A program is some steps, and the variables to report at its end.
type program struct {
	steps []step
	ask   []string
}

var (
	// A compound statement may leave the variables that it writes as they were.
	compound = regexp.MustCompile(`^(if|for|while|try|with|match|get_ipython)\b`)
	imports  = regexp.MustCompile(`^(import|from) `)
	// These change a library's settings, which no variable shows.
	configures = regexp.MustCompile(`set_config\(|seterr\(|set_option\(|\.options\.`)
)

// assigns reports whether the step gives a variable a new value, whatever it was before.
func (s step) assigns(name string) bool {
	return slices.Contains(s.Writes, name) && !slices.Contains(s.Reads, name) && !compound.MatchString(s.Code)
}

// acts reports whether the step may matter although nothing reads what it writes.
func (s step) acts() bool { return s.Acts || configures.MatchString(s.Code) }

// needed marks the steps that some variables depend on, and those that pass a test with what they depend on.
func needed(steps []step, variables []string, also func(i int) bool) []bool {
	marks, wanted := make([]bool, len(steps)), setOf(variables)
	for i, s := range slices.Backward(steps) {
		if marks[i] = anyIn(wanted, s.Writes) || also(i); marks[i] {
			maps.DeleteFunc(wanted, func(name string, _ bool) bool { return s.assigns(name) })
			maps.Copy(wanted, setOf(s.Reads))
		}
	}
	return marks
}

func never(int) bool { return false }

// slice returns the program that computes some variables, and also runs the steps that pass a test.
func slice(steps []step, ask []string, also func(i int) bool) *program {
	p := &program{ask: ask}
	for i, isNeeded := range needed(steps, ask, also) {
		if isNeeded {
			p.steps = append(p.steps, steps[i])
		}
	}
	return p
}

// affected marks the steps that pass a test or depend on one that does, and returns the variables that end up
// depending on them.
func (p *program) affected(test func(i int) bool) (marks []bool, variables map[string]bool) {
	marks, variables = make([]bool, len(p.steps)), map[string]bool{}
	for i, s := range p.steps {
		marks[i] = test(i) || anyIn(variables, s.Reads) || compound.MatchString(s.Code) && anyIn(variables, s.Writes)
		for _, name := range s.Writes {
			variables[name] = marks[i]
		}
	}
	return marks, variables
}

// way returns a run of every step under some conditions.
func (p *program) way(conditions kernel.Conditions) kernel.Way {
	way := kernel.Way{Conditions: conditions, Ask: p.ask, Steps: []kernel.Step{}}
	for _, s := range p.steps {
		way.Steps = append(way.Steps, kernel.Step{Code: s.Code})
	}
	return way
}

// kept returns a run of every step that later ways can reuse.
func (p *program) kept() kernel.Way {
	way, changedLater := p.way(kernel.Conditions{}), map[string]bool{}
	way.Keep = true
	for i, s := range slices.Backward(p.steps) {
		way.Steps[i].Writes = s.Writes
		for _, name := range s.Writes {
			if changedLater[name] {
				way.Steps[i].Fragile = append(way.Steps[i].Fragile, name)
			}
			changedLater[name] = !s.assigns(name)
		}
	}
	return way
}

// reusing returns a way that runs only the marked steps, and takes the rest from the way that was kept. If a marked
// step acts, as by drawing random numbers, it may depend on any other, and then all are run.
func (p *program) reusing(way kernel.Way, marks []bool) kernel.Way {
	steps := p.kept().Steps
	for i, s := range p.steps {
		switch {
		case marks[i] && s.acts():
			return way
		case marks[i] || imports.MatchString(s.Code):
			steps[i] = way.Steps[i]
		default:
			steps[i] = kernel.Step{Fragile: steps[i].Fragile, Reuse: true}
		}
	}
	way.Steps = steps
	return way
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

func anyIn(set map[string]bool, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}
