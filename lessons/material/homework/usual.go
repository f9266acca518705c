package homework

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/mlref"
)

// favouriteSeed is the one that students write without thinking.
const favouriteSeed = int64(42)

// usualMistakes returns a detour for each usual mistake that can be made in the solution and is not listed. It sets
// the ways by which the solver finds their answers.
func (t *trial) usualMistakes() (found []*lessons.Detour, err error) {
	slips := slices.Concat(t.seedSlips(), slipsOf(t.uses()))
	fresh, quick := []kernel.Way{t.right.kept()}, []kernel.Way{t.right.kept()}
	var moves []map[string]bool
	for _, s := range slips {
		way, touched := t.wayOf(s)
		marks, variables := t.right.affected(touched)
		fresh, quick, moves = append(fresh, way), append(quick, t.right.reusing(way, marks)), append(moves, variables)
	}

	// Reuse relies on what each statement says that it writes, so it is trusted only if it changes no answer.
	exact, err := t.follow(t.given[0], fresh...)
	if err != nil {
		return nil, err
	}
	reused, err := t.follow(t.given[0], quick...)
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(exact, reused, func(a, b kernel.Outcome) bool { return slices.Equal(a.Values, b.Values) }) {
		quick = fresh
	}

	t.slipWays = quick[:1:1]
	for i, s := range slips {
		if exact[i+1].Error != nil {
			continue
		}
		if listed, err := t.isListed(s, fresh[0], fresh[i+1], exact[i+1].Values); err != nil {
			return nil, err
		} else if listed {
			continue
		}
		t.slipWays = append(t.slipWays, quick[i+1])
		for _, only := range t.forms(s, moves[i]) {
			taken := route{slip: len(t.slipWays) - 1, only: only}
			found = append(found, lessons.Change(s.name, s.feedback, func(r *route) { *r = taken }))
		}
	}
	return found, nil
}

// uses returns each of the right way's uses of scikit-learn once, with all the options that it is ever given.
func (t *trial) uses() (uses []kernel.Use) {
	for _, trace := range t.traces {
		for _, u := range trace.Uses {
			i := slices.IndexFunc(uses, func(k kernel.Use) bool { return k.Name == u.Name && k.Method == u.Method })
			if i < 0 {
				i, uses = len(uses), append(uses, kernel.Use{Name: u.Name, Method: u.Method})
			}
			uses[i].Options = slices.Compact(slices.Sorted(slices.Values(append(uses[i].Options, u.Options...))))
		}
	}
	return uses
}

// seedSlips take the notebook's own value of a setting, or the favourite, in place of the student's: everywhere, or
// in the split alone if something else is seeded too.
func (t *trial) seedSlips() (slips []slip) {
	for _, name := range t.Settings {
		readers := slices.DeleteFunc(slices.Clone(t.right.steps), func(s step) bool {
			return !slices.Contains(s.Reads, name) || slices.Contains(s.Writes, name)
		})
		splits := slices.ContainsFunc(readers, func(s step) bool { return strings.Contains(s.Code, "train_test_split(") })
		for _, seed := range slices.Compact([]any{t.published.Settings[name], favouriteSeed}) {
			words := []string{"{setting}", name, "{seed}", fmt.Sprint(seed)}
			everywhere := newSlip("{setting}-{seed}", words)
			everywhere.settings = map[string]any{name: seed}
			if slips = append(slips, everywhere); splits && len(readers) > 1 {
				change := kernel.Change{Name: splitFunction, Option: "random_state", Code: fmt.Sprint(seed)}
				slips = append(slips, newSlip("{setting}-{seed}", words, change))
			}
		}
	}
	return slips
}

// wayOf returns the way that makes a slip, and a test of whether it touches a step.
func (t *trial) wayOf(s slip) (way kernel.Way, touched func(i int) bool) {
	way = t.right.way(kernel.Conditions{})
	way.Changes = s.changes
	for name, value := range s.settings {
		for i := range way.Steps {
			way.Steps[i].Code = strings.Replace(way.Steps[i].Code, takesGiven(name, name), fmt.Sprint(value), 1)
		}
	}
	return way, func(i int) bool {
		return way.Steps[i].Code != t.right.steps[i].Code || slices.ContainsFunc(t.traces[i].Uses, s.alters)
	}
}

// isListed reports whether the file lists a slip, by its name or as a detour that gives the same answers on every
// trial variant. The slip's answers on the first are known already.
func (t *trial) isListed(s slip, kept, way kernel.Way, first []golden.Value) (bool, error) {
	for i, e := range slices.Concat(t.Mistakes, t.Alternatives) {
		same := t.moved(t.listed[i][0], first) < 0
		for v := 1; same && v < len(t.given); v++ {
			outcomes, err := t.follow(t.given[v], kept, way)
			if err != nil {
				return false, err
			}
			same = outcomes[1].Error == nil && t.moved(t.listed[i][v], outcomes[1].Values) < 0
		}
		// An alternative that changes nothing says nothing about a slip that seldom does.
		changes := !slices.EqualFunc(t.listed[i], t.answers, func(a, b []golden.Value) bool { return t.moved(a, b) < 0 })
		if same && changes || e.Name == s.name {
			return true, nil
		}
	}
	return false, nil
}

func predicts(u kernel.Use) bool {
	return strings.HasPrefix(u.Method, "predict") || u.Method == "score" || u.Method == "decision_function"
}

// forms returns the sets of questions in which a slip may be made, given the variables that it can move.
func (t *trial) forms(s slip, moves map[string]bool) [][]string {
	if s.name == "scored-on-train" { // which leaves the size of the test part, say, as it was
		_, moves = t.right.affected(func(i int) bool {
			return slices.ContainsFunc(t.traces[i].Uses, predicts)
		})
	}
	if !s.inScoring {
		return [][]string{t.right.ask}
	}
	moved := slices.DeleteFunc(slices.Clone(t.right.ask), func(name string) bool { return !moves[name] })
	if len(moved) < 2 {
		return [][]string{moved}
	}
	return append([][]string{moved}, mlref.Map(moved, func(name string) []string { return []string{name} })...)
}
