package lessons_test

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

func TestCommonSlipsJoinAnExerciseWhereTheyChangeAChoice(t *testing.T) {
	e := &lessons.Exercise{
		Solve: func(r *lessons.Run, v lessons.Variant) {
			holdout := lessons.Choose(r, selection.Holdout{TestSize: 0.3, Stratify: true, RandomState: v.RandomState()})
			lessons.Choose(r, selection.KFold{Splits: 5})
			r.Record("c", lessons.Choose(r, linear.Logistic{C: 10}).C)
			r.Record("seed", holdout.RandomState)
		},
		Mistakes: []*lessons.Detour{lessons.NoStratify},
	}
	v := lessons.Variant{Settings: map[string]any{"random_state": uint32(7)}}
	slips := lessons.Must(e.Answer(v, lessons.Preview)).Slips
	names := mlref.Map(slips, func(d *lessons.Detour) string { return d.Name })
	if want := []string{"random-state-42", "default-test-size", "default-c"}; !slices.Equal(names, want) {
		t.Fatalf("got the slips %v, want %v", names, want)
	}
	if got := lessons.Must(e.Answer(v, slips...)).Results.String(); got != "c = 1.0\nseed = 42\n" || v.RandomState() != 7 {
		t.Errorf("the slips give %q, and leave the variant with the seed %d", got, v.RandomState())
	}
}

func TestAStepIsSharedByTheWaysThatAgreeUpToIt(t *testing.T) {
	type (
		input  int
		output int
	)
	early := lessons.Change("early", "", func(n *input) { *n += 10 })
	late := lessons.Change("late", "", func(n *output) { *n += 100 })
	asked, computed := &lessons.Detour{Name: "asked"}, 0
	e := &lessons.Exercise{Solve: func(r *lessons.Run, _ lessons.Variant) {
		n := lessons.Choose(r, input(1))
		if r.Takes(asked) {
			n += 1000
		}
		r.Record("n", int(lessons.Choose(r, lessons.Shared(r, "step", func() output { computed++; return output(n) }))))
	}}
	solver := e.Solver(lessons.Variant{})
	for _, c := range []struct {
		detours  []*lessons.Detour
		want     string
		computed int
	}{
		{nil, "n = 1\n", 1},
		{[]*lessons.Detour{late, lessons.Preview}, "n = 101\n", 1},
		{[]*lessons.Detour{early}, "n = 11\n", 2},
		{[]*lessons.Detour{late, early}, "n = 111\n", 2},
		{[]*lessons.Detour{asked}, "n = 1001\n", 3},
	} {
		if got := lessons.Must(solver.Answer(c.detours...)).Results.String(); got != c.want || computed != c.computed {
			t.Errorf("got %q after %d computations, want %q after %d", got, computed, c.want, c.computed)
		}
	}
}
