package lessontest

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A mistake may happen to change nothing on one variant, but not on this many.
const variantsTried = 8

// checkExercise fails if an exercise cannot be solved by one of its detours, if an answer is unstable, if a step is
// shared between ways that differ in it, or if a mistake is listed that the analysis never takes.
func checkExercise(t *testing.T, e *lessons.Exercise) {
	answer := func(solver *lessons.Solver, detours ...*lessons.Detour) golden.Results {
		solution, err := solver.Answer(detours...)
		if err != nil {
			t.Fatal(err)
		}
		return slices.DeleteFunc(solution.Results, func(r golden.Result) bool {
			return !slices.ContainsFunc(e.Questions, func(q lessons.Question) bool { return q.Name == r.Name })
		})
	}

	if err := e.CheckStable(); err != nil {
		t.Error(err)
	}
	variant := e.Draw(0, 0)
	sharing := e.Solver(variant)
	right, err := sharing.Answer()
	if err != nil {
		t.Fatal(err)
	}
	// A common slip may fail, as stratifying a regression's split does, and is then left out of the key.
	slips := slices.DeleteFunc(right.Slips, func(slip *lessons.Detour) bool {
		_, err := sharing.Answer(slip)
		return err != nil
	})
	for _, detour := range slices.Concat(e.Alternatives, e.Mistakes, e.RuledOut, slips) {
		if golden.Compare(answer(e.Solver(variant), detour), answer(sharing, detour)) != nil {
			t.Errorf("%s gives other answers after the right way than alone: is a choice made inside lessons.Shared?",
				detour.Name)
		}
	}

	unseen := slices.Clone(e.Mistakes)
	for seed := uint32(0); seed < variantsTried && len(unseen) > 0; seed++ {
		solver := e.Solver(e.Draw(uint64(seed), seed))
		right := answer(solver)
		unseen = slices.DeleteFunc(unseen, func(mistake *lessons.Detour) bool {
			return golden.Compare(right, answer(solver, mistake)) != nil
		})
	}
	for _, mistake := range unseen {
		t.Errorf("the mistake %s changes no answer on %d variants: does Solve call lessons.Choose or r.Takes for it?",
			mistake.Name, variantsTried)
	}
}
