package assign

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
)

// A mistake is subtle if no answer lies further than this many last digits from the key. An alternative could then
// carry it onto the key, so the two are also screened together.
const subtleUnits = 30

// A screening solves one variant in every way, and stops at the first reason to redraw it.
type screening struct {
	exercise *lessons.Exercise
	solver   *lessons.Solver
	solved   map[string]solved // by the detours' addresses, since several forms of one slip may share a name
}

func newScreening(e *lessons.Exercise, v lessons.Variant) *screening {
	return &screening{e, e.Solver(v), map[string]solved{}}
}

// honestWays returns the right way and each combination of alternatives, or the reason that the variant is unfit.
func (s *screening) honestWays() (honest []answerkey.Way, err error) {
	if err := s.preview(); err != nil {
		return nil, err
	}
	for _, alternatives := range combinations(s.exercise.Alternatives) {
		way := s.solve(false, alternatives...)
		if err := s.checkHonest(way); err != nil {
			return nil, err
		}
		honest = append(honest, way.Way)
	}
	return honest, nil
}

// preview finds the likeliest reasons for a redraw cheaply: it tries the right way and the first mistake without
// their costly answers.
func (s *screening) preview() error {
	right := s.solve(true)
	if err := s.checkHonest(right); err != nil || len(s.exercise.Mistakes) == 0 {
		return err
	}
	return s.checkWrong(s.solve(true, s.exercise.Mistakes[0]), []answerkey.Way{right.Way})
}

// wrongWays returns the answers by which to recognise each wrong way, or the reason that the variant is unfit.
func (s *screening) wrongWays(honest []answerkey.Way) (wrong []answerkey.Way, err error) {
	for _, mistake := range s.exercise.Mistakes {
		for _, alternatives := range combinations(s.exercise.Alternatives) {
			way := s.solve(false, append([]*lessons.Detour{mistake}, alternatives...)...)
			if err := s.checkWrong(way, honest); err != nil {
				return nil, err
			}
			wrong = append(wrong, way.Way)
			if len(alternatives) == 0 && !s.isClose(way, honest, subtle) {
				break
			}
		}
	}
	// A choice that fails, or changes no answer, can explain nothing.
	right := grade.Signature(s.exercise.Questions, honest[0].Answers)
	for _, choice := range s.ruledOut() {
		switch way := s.solve(false, choice); {
		case errors.Is(way.err, lessons.ErrCannotSolve):
			return nil, way.err
		case way.err == nil && grade.Signature(s.exercise.Questions, way.Answers) != right:
			wrong = append(wrong, way.Way)
		}
	}
	return wrong, nil
}

// ruledOut returns the choices that the exercise rules out, and the common slips that apply to it.
func (s *screening) ruledOut() []*lessons.Detour {
	return slices.Concat(s.exercise.RuledOut, s.solve(false).Slips)
}

// solve solves the variant in one way, unless that has been done with no answer left out.
func (s *screening) solve(preview bool, detours ...*lessons.Detour) solved {
	way := strings.Join(mlref.Map(detours, func(d *lessons.Detour) string { return fmt.Sprintf("%p", d) }), " ")
	if known, ok := s.solved[way]; ok && known.omitted == nil {
		return known
	}
	s.solved[way] = solveWith(s.solver, s.exercise.Questions, preview, detours)
	return s.solved[way]
}

func (s *screening) checkHonest(way solved) error {
	if way.err != nil {
		return way.err
	}
	if len(way.Unfit) > 0 {
		return fmt.Errorf("it does not hold that %s", way.Unfit[0])
	}
	for i, q := range s.exercise.Questions {
		if err := checkAnswer(q, way.Answers[i]); err != nil && !slices.Contains(way.omitted, i) {
			return err
		}
	}
	return nil
}

func checkAnswer(q lessons.Question, value golden.Value) error {
	number, isNumber := value.Number()
	_, isTruth := value.Any().(bool)
	switch {
	case q.Kind == lessons.Written:
	case value.IsNull():
		return fmt.Errorf("%s is undefined", q.Name)
	case q.Kind == lessons.Decimal && !isNumber,
		q.Kind == lessons.Whole && number != math.Trunc(number),
		q.Kind == lessons.YesOrNo && !isTruth:
		return fmt.Errorf("%s is not a %s answer", q.Name, q.Kind)
	case grade.NearBoundary(q, value):
		return fmt.Errorf("%s lies at a rounding boundary", q.Name)
	}
	return nil
}

func (s *screening) checkWrong(way solved, honest []answerkey.Way) error {
	if way.err == nil && s.isClose(way, honest, grade.CouldPass) {
		return fmt.Errorf("the mistake %s could earn full marks", way.Detours[0])
	}
	return way.err
}

type closeness func(q lessons.Question, got, key golden.Value) bool

// isClose reports whether every answer is close to that of one honest way.
func (s *screening) isClose(way solved, honest []answerkey.Way, near closeness) bool {
	return slices.ContainsFunc(honest, func(honest answerkey.Way) bool {
		for i, q := range s.exercise.Questions {
			if !slices.Contains(way.omitted, i) && !near(q, way.Answers[i], honest.Answers[i]) {
				return false
			}
		}
		return true
	})
}

func subtle(q lessons.Question, got, key golden.Value) bool {
	x, _ := got.Number()
	exact, _ := key.Number()
	return q.Kind != lessons.Decimal || math.Abs(x-exact) <= subtleUnits*grade.Unit(q)
}
