package homework

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/mlref"
)

// noiseUnits is how far an honest answer may move, in its last digits. It covers a sum taken in another order or in
// float32, and costs a redraw in 25 for each question.
const noiseUnits = 0.02

// otherMachine is a student's computer that differs from ours in every way that it may.
var otherMachine = kernel.Conditions{Entropy: 1, LastBits: 1, Ties: kernel.ReversedTies}

// A solver is an exercise's Solve, with what the trial runs have taught it.
type solver struct {
	*Homework
	right  *program
	traces []kernel.Trace     // of its steps
	asked  []lessons.Question // those that the programs answer, in their order

	samples []map[string]any // on which a lean program is tried before it is trusted

	// shaky says that some answers may move between machines, so each variant is also solved as on another.
	shaky bool

	slipWays []kernel.Way // the right way, to be kept, and then one for each slip
}

// A route is the choice that the exercise's detours change.
type route struct {
	edits []edit
	slip  int      // a position in slipWays, or 0
	only  []string // the questions that the slip was made in; the others have the right answers
}

// Lesson tries the solution on some variants, and returns a lesson with the exercise. It refuses a solution by which
// students could not be marked fairly.
func (h *Homework) Lesson() (*lessons.Lesson, error) {
	task, err := h.sheet()
	if err != nil {
		return nil, err
	}
	t, err := h.try()
	if err != nil {
		return nil, err
	}
	e := &lessons.Exercise{
		Name: h.name(), Title: cmp.Or(h.Title, h.name()), Source: h.path, Task: task, Questions: t.questions,
		Published: func() lessons.Variant { return t.published },
		Solve:     t.solver.solve, Mistakes: detours(h.Mistakes), Alternatives: detours(h.Alternatives),
		Draw: func(seed uint64, randomState uint32) lessons.Variant {
			v, err := h.draw(h.seeds(seed, randomState))
			if err != nil {
				panic(err)
			}
			return v
		},
	}
	if e.RuledOut, err = t.usualMistakes(); err != nil {
		return nil, err
	}
	return &lessons.Lesson{Name: filepath.Base(h.path), Title: e.Title, Exercises: []*lessons.Exercise{e}}, nil
}

func detours(edits []edit) []*lessons.Detour {
	return mlref.Map(edits, func(e edit) *lessons.Detour {
		return lessons.Change(e.Name, e.Feedback, func(r *route) { r.edits = append(slices.Clip(r.edits), e) })
	})
}

// An attempt is what the ways through one variant have in common.
type attempt struct {
	given map[string]any
	slips []kernel.Outcome // of slipWays, once one is asked for
}

func (s *solver) solve(r *lessons.Run, v lessons.Variant) {
	a := lessons.Shared(r, "attempt", func() *attempt { return &attempt{given: givenTo(v)} })
	var answers []golden.Value
	if way := lessons.Choose(r, route{}); way.slip > 0 {
		answers = lessons.Must(s.slip(a, way))
	} else {
		conditions := []kernel.Conditions{{}}
		if isMistake := func(e edit) bool { return e.isMistake }; s.shaky && !slices.ContainsFunc(way.edits, isMistake) {
			conditions = append(conditions, otherMachine)
		}
		runs := lessons.Must(s.run(lessons.Must(s.solving(way.edits, s.samples...)), a.given, conditions...))
		answers = runs[0]
		r.Require(s.moved(answers, runs[len(runs)-1]) < 0, "the answers are the same on every machine")
	}
	for i, q := range s.asked {
		r.Record(q.Name, answers[i])
	}
}

// slip returns the answers of a slip. All slips are solved together, so that they can reuse the right way's steps.
func (s *solver) slip(a *attempt, way route) (answers []golden.Value, err error) {
	if a.slips == nil {
		if a.slips, err = s.follow(a.given, s.slipWays...); err != nil {
			return nil, err
		}
	}
	right, slipped := a.slips[0], a.slips[way.slip]
	if err := cmp.Or(s.raised(s.right, right), s.raised(s.right, slipped)); err != nil {
		return nil, err
	}
	answers = slices.Clone(right.Values)
	for i, q := range s.asked {
		if slices.Contains(way.only, q.Name) {
			answers[i] = slipped.Values[i]
		}
	}
	return answers, nil
}

// moved returns the position of the first answer that differs by more than its noise between two runs, or -1.
func (s *solver) moved(a, b []golden.Value) int {
	for i, q := range s.asked {
		x, _ := a[i].Number()
		y, _ := b[i].Number()
		if q.Kind == lessons.Decimal && math.Abs(x-y) > q.Noise || q.Kind != lessons.Decimal && a[i] != b[i] {
			return i
		}
	}
	return -1
}

// settle returns the question at a position of the file. What the file leaves open is taken from some answers to it.
func (f *file) settle(position int, answers []golden.Value) (lessons.Question, error) {
	given := f.Questions[position]
	q := lessons.Question{Name: given.Name, Prompt: given.Prompt, Kind: given.Kind}
	q.Points = *cmp.Or(given.Points, new(1.0))
	if q.Kind == lessons.Written {
		return q, nil
	}
	answers = slices.DeleteFunc(slices.Clone(answers), golden.Value.IsNull)
	key := fmt.Sprint("questions.", position, ".name")
	if len(answers) == 0 {
		return q, f.errorAt(key, "%s is undefined on every variant that was tried", q.Name)
	}
	natural := lessons.Whole
	for _, answer := range answers {
		switch answer.Any().(type) {
		case bool:
			natural = lessons.YesOrNo
		case string:
			natural = lessons.Label
		case float64:
			natural = lessons.Decimal
		}
	}
	if natural == lessons.Whole && given.Decimals != nil && *given.Decimals > 0 {
		natural = lessons.Decimal
	}
	isNumber := natural == lessons.Whole || natural == lessons.Decimal
	if q.Kind = cmp.Or(q.Kind, natural); q.Kind != natural && (!isNumber || q.Kind == lessons.YesOrNo) {
		return q, f.errorAt(key, "%s is %s, which is no %s answer", q.Name, answers[0], q.Kind)
	}
	q.Constant = isLopsided(q.Kind, answers)
	if q.Kind == lessons.Decimal {
		q.Decimals = *cmp.Or(given.Decimals, new(defaultDecimals))
		q.Noise = noiseUnits * math.Pow10(-q.Decimals)
	}
	return q, nil
}

// isLopsided reports whether so few answers occur that spreading them over the class would take many redraws for each
// student. That is so if two answers make up three quarters of them, or if a yes-or-no answer never changes.
func isLopsided(kind lessons.AnswerKind, answers []golden.Value) bool {
	counts := map[golden.Value]int{}
	for _, answer := range answers {
		counts[answer]++
	}
	sorted := slices.Sorted(maps.Values(counts))
	last := len(sorted) - 1
	return last == 0 || kind != lessons.YesOrNo && 4*(sorted[last]+sorted[last-1]) >= 3*len(answers)
}
