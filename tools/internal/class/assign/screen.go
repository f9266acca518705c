package assign

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
)

// A mistake is subtle if no answer lies further than this many last digits from
// the key. An alternative could then carry it onto the key, or onto another mistake.
const subtleUnits = 30

// A screening solves one variant in every way, and stops at the first reason
// to redraw it.
type screening struct {
	exercise *lessons.Exercise
	variant  lessons.Variant
	solved   map[string]solved // by the detours' names
}

// screen returns a variant's part of the key, or the reason that it is unfit.
func screen(e *lessons.Exercise, v lessons.Variant) (entry answerkey.Entry, err error) {
	s := &screening{e, v, map[string]solved{}}
	if err := s.preview(); err != nil {
		return entry, err
	}
	for _, alternatives := range combinations(e.Alternatives) {
		honest := s.solve(false, alternatives...)
		if err := s.checkHonest(honest); err != nil {
			return entry, err
		}
		entry.Honest = append(entry.Honest, honest.Way)
	}
	for _, mistake := range e.Mistakes {
		for _, alternatives := range combinations(e.Alternatives) {
			wrong := s.solve(false, append([]*lessons.Detour{mistake}, alternatives...)...)
			if err := s.checkWrong(wrong, entry.Honest); err != nil {
				return entry, err
			}
			entry.Wrong = append(entry.Wrong, wrong.Way)
			if len(alternatives) == 0 && !s.isClose(wrong, entry.Honest, subtle) {
				break
			}
		}
	}
	for _, choice := range e.RuledOut {
		entry.Wrong = append(entry.Wrong, s.ruledOut(choice, entry.Honest)...)
	}
	entry.Steps, err = json.Marshal(s.solve(false).Results)
	return entry, err
}

// ruledOut returns the answers by which to recognise a choice: none if it
// fails, and if it is subtle, also those that it gives with the first alternative.
func (s *screening) ruledOut(choice *lessons.Detour, honest []answerkey.Way) (ways []answerkey.Way) {
	tried := []solved{s.solve(false, choice)}
	if len(s.exercise.Alternatives) > 0 && tried[0].err == nil && s.isClose(tried[0], honest, subtle) {
		tried = append(tried, s.solve(false, choice, s.exercise.Alternatives[0]))
	}
	for _, way := range tried {
		if way.err == nil {
			ways = append(ways, way.Way)
		}
	}
	return ways
}

// preview tries the likeliest reasons for a redraw in order of cost: each
// honest way without its costly answers, and beside it the first mistake.
func (s *screening) preview() error {
	var honest []answerkey.Way
	var wrong []solved
	for _, alternatives := range combinations(s.exercise.Alternatives) {
		way := s.solve(true, alternatives...)
		if err := s.checkHonest(way); err != nil {
			return err
		}
		honest = append(honest, way.Way)
		for _, earlier := range wrong {
			if err := s.checkWrong(earlier, honest); err != nil {
				return err
			}
		}
		if len(s.exercise.Mistakes) > 0 && (wrong == nil || s.isClose(wrong[0], honest, subtle)) {
			wrong = append(wrong, s.solve(true, append(s.exercise.Mistakes[:1:1], alternatives...)...))
			if err := s.checkWrong(wrong[len(wrong)-1], honest); err != nil {
				return err
			}
		}
	}
	return nil
}

// solve solves the variant in one way, unless a preview that left nothing out has done so.
func (s *screening) solve(preview bool, detours ...*lessons.Detour) solved {
	name := strings.Join(names(detours), " ")
	if known, ok := s.solved[name]; ok && known.omitted == nil {
		return known
	}
	s.solved[name] = solve(s.exercise, s.variant, preview, detours...)
	return s.solved[name]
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
	case q.Kind == lessons.Decimal && !isNumber, q.Kind == lessons.Whole && number != math.Trunc(number), q.Kind == lessons.YesOrNo && !isTruth:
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

// isClose reports whether every answer is close to that of one honest way.
func (s *screening) isClose(way solved, honest []answerkey.Way, near func(q lessons.Question, got, key golden.Value) bool) bool {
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
