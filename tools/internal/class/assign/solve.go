package assign

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// solved is what one way of working gave on one variant.
type solved struct {
	answerkey.Way
	lessons.Solution
	omitted []int // the questions that a preview left out
	err     error
}

func solve(e *lessons.Exercise, v lessons.Variant, preview bool, detours ...*lessons.Detour) solved {
	return solveWith(e.Solver(v), e.Questions, preview, detours)
}

func solveWith(solver *lessons.Solver, questions []lessons.Question, preview bool, detours []*lessons.Detour) solved {
	s := solved{Way: answerkey.Way{Answers: make([]golden.Value, len(questions))}}
	if len(detours) > 0 {
		s.Detours = names(detours)
	}
	if preview {
		detours = append(slices.Clip(detours), lessons.Preview)
	}
	if s.Solution, s.err = solver.Answer(detours...); s.err != nil && s.Detours != nil {
		s.err = fmt.Errorf("with %s: %w", strings.Join(s.Detours, " and "), s.err)
	}
	for i, q := range questions {
		switch result, found := s.Results.Find(q.Name); {
		case q.Kind == lessons.Written:
		case found:
			s.Answers[i] = result.Value
		default:
			s.omitted = append(s.omitted, i)
		}
	}
	return s
}

func names(detours []*lessons.Detour) []string {
	return mlref.Map(detours, func(d *lessons.Detour) string { return d.Name })
}

// combinations returns every subset, the empty one first.
func combinations(detours []*lessons.Detour) [][]*lessons.Detour {
	all := [][]*lessons.Detour{nil}
	for _, detour := range detours {
		for _, others := range all {
			all = append(all, append(slices.Clip(others), detour))
		}
	}
	return all
}
