package lessons

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// An Exercise is a set of questions, answered by running the lesson's analysis
// on a student's own variant of the data.
type Exercise struct {
	Name   string
	Title  string
	Source string // the file that defines it, if it is not written in Go

	// Task is the sheet, in Markdown. It must fix every choice that affects an
	// answer. The questions and the way to hand in are added below it.
	Task      string
	Questions []Question

	// Draw makes a variant. The seed stays secret, so nothing in the variant
	// may reveal it; randomState is drawn apart from it, and may be handed out.
	Draw func(seed uint64, randomState uint32) Variant

	// Published returns the course text's own data, if any, so that answers
	// copied from the text can be flagged.
	Published func() Variant

	// Solve records a result for each question that is not [Written], and any
	// intermediate results that would explain them. It sees only what the
	// student sees. Its detours part from it at [Choose] or at [Run.Takes].
	Solve func(r *Run, v Variant)

	// Mistakes never earn full marks, since variants are screened for them.
	// List first the one that most often changes no answer.
	Mistakes []*Detour
	// Alternatives are honest, and earn full marks alone or together. List first
	// the one that most students take.
	Alternatives []*Detour
	// RuledOut are choices that the sheet forbids. They are named when they
	// change an answer, but variants are not screened for them. The common slips
	// that apply are treated in the same way, and need not be listed.
	RuledOut []*Detour
}

// ErrCannotSolve is what Draw or Solve fails with when no other variant would fare better, as when Python has died.
var ErrCannotSolve = errors.New("the exercise cannot be solved")

// A Variant is what one student is given.
type Variant struct {
	Tables   map[string]*frame.Frame // by file name, such as data.csv
	Settings map[string]any          // variant.json, such as random_state
}

// RandomState returns the variant's random_state setting.
func (v Variant) RandomState() uint32 { return v.Settings["random_state"].(uint32) }

// A Question asks for the result with the same name.
type Question struct {
	Name     string     `json:"name"`
	Prompt   string     `json:"prompt"` // Markdown
	Points   float64    `json:"points"`
	Kind     AnswerKind `json:"kind"`
	Decimals int        `json:"decimals,omitzero"` // how many a Decimal is asked to

	// Noise is how far a Decimal may move between honest solutions, such as those
	// in float32. A variant is redrawn if that could change its digits.
	Noise float64 `json:"noise,omitzero"`

	// Constant says that most variants have the same one or two answers, so that
	// none is redrawn for sharing its answer.
	Constant bool `json:"-"`
}

// An AnswerKind is the form of an answer.
type AnswerKind string

// A Written answer is prose, collected for a person to mark.
const (
	Decimal AnswerKind = "decimal"
	Whole   AnswerKind = "whole"
	YesOrNo AnswerKind = "yes-or-no"
	Label   AnswerKind = "label"
	Written AnswerKind = "written"
)

// A Solution is what one way of working gives on one variant.
type Solution struct {
	Results golden.Results
	Unfit   []string // the required conditions that failed

	// Slips are the common slips that apply to the exercise and that it does not list. Only the right way has them.
	Slips []*Detour
}

// A Solver solves one variant in many ways, and keeps their [Shared] steps. It is not safe for concurrent use.
type Solver struct {
	exercise *Exercise
	variant  Variant
	shared   map[[2]string]any
}

// Solver returns a solver of a variant.
func (e *Exercise) Solver(v Variant) *Solver { return &Solver{e, v, map[[2]string]any{}} }

// Answer solves a variant, by the given detours.
func (e *Exercise) Answer(v Variant, detours ...*Detour) (Solution, error) {
	return e.Solver(v).Answer(detours...)
}

// Answer solves the variant, by the given detours.
func (s *Solver) Answer(detours ...*Detour) (Solution, error) {
	e, r := s.exercise, &Run{way: way{detours: detours, shared: s.shared}}
	if err := r.execute("exercise "+e.Name, func(r *Run) { e.Solve(r, Choose(r, s.variant)) }); err != nil {
		return Solution{}, err
	}
	for _, q := range e.Questions {
		result, found := r.results.Find(q.Name)
		if q.Kind != Written && (!found && !r.Takes(Preview) || result.IsTable()) {
			return Solution{}, fmt.Errorf("exercise %s records no answer to %s", e.Name, q.Name)
		}
	}
	solution, listed := Solution{Results: r.results, Unfit: r.unfit}, slices.Concat(e.Mistakes, e.Alternatives, e.RuledOut)
	for _, slip := range commonSlips {
		sameName := func(d *Detour) bool { return d.Name == slip.Name }
		if slices.Contains(r.slips, slip) && !slices.ContainsFunc(listed, sameName) {
			solution.Slips = append(solution.Slips, slip)
		}
	}
	return solution, nil
}

// Exercise finds an exercise by name. The empty name means the main one.
func (l *Lesson) Exercise(name string) (*Exercise, error) {
	var names []string
	for _, e := range l.Exercises {
		if name == "" || name == e.Name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	if names == nil {
		return nil, fmt.Errorf("%s has no exercises", l.Name)
	}
	return nil, fmt.Errorf("%s has no exercise %q; its exercises are: %s", l.Name, name, strings.Join(names, ", "))
}
