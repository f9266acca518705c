package homework

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/mlref"
)

const (
	// trialVariants is how many variants a solution is tried on before any is handed out, and trialDraws how many
	// may be drawn to find them. They are the same on every run, and so is the verdict.
	trialVariants, trialDraws = 8, 24
	// sampleVariants is how many of them show whether a lean program gives what the whole one does.
	sampleVariants = 2
	// An answer that moves on this many of them is the solution's fault. One may be a tie, which screening redraws.
	unstableVariants = 2
)

// A trial runs a solution on a few variants, to learn its answers' kinds and to find any reason to refuse it.
type trial struct {
	*solver
	questions []lessons.Question
	published lessons.Variant

	given   []map[string]any // for each variant
	answers [][]golden.Value
	listed  [][][]golden.Value // the same for each listed mistake and alternative
}

func (h *Homework) try() (*trial, error) {
	t := &trial{solver: &solver{Homework: h}}
	for _, stage := range []func() error{
		t.drawOwn, t.checkTables, t.solveVariants, t.settleQuestions,
		t.checkSeeded, t.checkSecret, t.checkStable, t.checkVaried, t.checkEdits,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// drawOwn draws the variant that the notebook's own seeds give.
func (t *trial) drawOwn() error {
	settings := map[string]any{}
	for _, name := range t.Settings {
		first := slices.IndexFunc(t.script.steps, func(s step) bool { return s.assigns(name) })
		own, err := t.run(slice(t.script.steps[:first+1], []string{name}, never), nil, kernel.Conditions{})
		if errors.Is(err, lessons.ErrCannotSolve) {
			return err
		} else if err != nil || !isWhole(own[0][0]) {
			return t.errorAt("settings", "a setting is a seed, and %s is not a whole number", name)
		}
		settings[name] = own[0][0].Any()
	}
	lean, whole := t.script.drawing()
	given, _ := t.seeds(0, 0)
	var err error
	if t.drawing, err = t.pick(lean, whole, nil, given); err != nil {
		return err
	}
	t.published, err = t.draw(nil, settings)
	for _, table := range t.tables() {
		if err != nil && strings.Contains(err.Error(), "'to_csv'") {
			return t.errorAt("data."+table, "each table must be a pandas DataFrame: %w", err)
		}
	}
	return err
}

func isWhole(v golden.Value) bool {
	_, is := v.Any().(int64)
	return is
}

// checkTables refuses tables that the seed does not fix, or does not change.
func (t *trial) checkTables() error {
	given, _ := t.seeds(0, 0)
	runs, err := t.run(t.drawing, given, kernel.Conditions{}, kernel.Conditions{}, kernel.Conditions{Entropy: 1})
	if err != nil {
		return fmt.Errorf("with another seed: %w", err)
	}
	if !slices.Equal(runs[0], runs[1]) || !slices.Equal(runs[0], runs[2]) {
		draws := mlref.Map(t.drawing.steps, func(s step) string { return s.Drew })
		return t.unseeded("the data differs", t.drawing, draws)
	}
	given, _ = t.seeds(1, 0)
	other, err := t.run(t.drawing, given, kernel.Conditions{})
	if err == nil && t.Seed != "" && slices.Equal(runs[0], other[0]) {
		return t.errorAt("seed", "every student would get the same data, since it does not depend on %s", t.Seed)
	}
	return nil
}

// unseeded blames the first step of a program that drew without a seed.
func (t *trial) unseeded(what string, p *program, draws []string) error {
	if i := slices.IndexFunc(draws, func(name string) bool { return name != "" }); i >= 0 {
		return fmt.Errorf("%s: unseeded: %s from run to run, because %s draws without a seed that students are given",
			p.steps[i].place, what, draws[i])
	}
	return fmt.Errorf("%s: unseeded: %s from run to run; look for the clock, or for another library's seed",
		t.notebook.Path, what)
}

// solveVariants solves the trial variants. A few may fail, since screening would redraw those.
func (t *trial) solveVariants() (err error) {
	var failure error
	t.samples = []map[string]any{givenTo(t.published)}
	for seed := uint32(0); seed < trialDraws && len(t.given) < trialVariants; seed++ {
		v, err := t.draw(t.seeds(uint64(seed), seed))
		if err == nil && len(t.samples) < sampleVariants {
			t.samples = append(t.samples, givenTo(v))
		}
		if err == nil {
			err = t.solveVariant(givenTo(v))
		}
		if failure = cmp.Or(failure, err); errors.Is(err, lessons.ErrCannotSolve) {
			return err
		}
	}
	if len(t.given) < trialVariants {
		return failure
	}
	way := t.right.way(kernel.Conditions{})
	way.Trace = true
	outcomes, err := t.follow(t.given[0], way)
	if err != nil {
		return err
	}
	t.traces = outcomes[0].Traces
	return t.raised(t.right, outcomes[0])
}

func (t *trial) solveVariant(given map[string]any) (err error) {
	if t.right, err = t.solving(nil, t.samples...); err != nil {
		return err
	}
	runs, err := t.run(t.right, given, kernel.Conditions{})
	if err != nil {
		return fmt.Errorf("on a student's data, as pandas.read_csv reads it back: %w", err)
	}
	t.given, t.answers = append(t.given, given), append(t.answers, runs[0])
	return nil
}

var rounding = regexp.MustCompile(`round\((?:.*, )?(\d+)\)+$`)

func (t *trial) settleQuestions() error {
	for position := range t.Questions {
		var answers []golden.Value
		if i := slices.Index(t.right.ask, t.Questions[position].Name); i >= 0 {
			answers = mlref.Map(t.answers, func(all []golden.Value) golden.Value { return all[i] })
		}
		q, err := t.settle(position, answers)
		if err != nil {
			return err
		}
		if t.questions = append(t.questions, q); q.Kind == lessons.Written {
			continue
		}
		t.asked = append(t.asked, q)
		if digits := rounding.FindStringSubmatch(t.writer(q.Name).Code); digits != nil {
			if kept, _ := strconv.Atoi(digits[1]); kept < q.Decimals && isRounded(answers, kept) {
				return t.errorAt(fmt.Sprint("questions.", position, ".decimals"),
					"%s asks for %d decimals, but %s rounds it to %d", q.Name, q.Decimals, t.writer(q.Name).place, kept)
			}
		}
	}
	return nil
}

func isRounded(answers []golden.Value, decimals int) bool {
	return !slices.ContainsFunc(answers, func(v golden.Value) bool {
		x, _ := v.Number()
		return math.Abs(math.Remainder(x*math.Pow10(decimals), 1)) > 1e-6
	})
}

// writer returns the last step of the right way that writes a variable.
func (t *trial) writer(name string) (last step) {
	for _, s := range t.right.steps {
		if slices.Contains(s.Writes, name) {
			last = s
		}
	}
	return last
}

// A movement is an answer that was another in a rerun.
type movement struct {
	name     string
	from, to golden.Value
}

// rerun solves each variant again under some conditions, with more given to it. It returns the first movement on
// each variant that has one.
func (t *trial) rerun(more map[string]any, conditions ...kernel.Conditions) (movements []movement, err error) {
	for i, given := range t.given {
		given = maps.Clone(given)
		maps.Copy(given, more)
		runs, err := t.run(t.right, given, conditions...)
		if err != nil {
			return nil, err
		}
		for _, again := range runs {
			if q := t.moved(t.answers[i], again); q >= 0 {
				movements = append(movements, movement{t.asked[q].Name, t.answers[i][q], again[q]})
				break
			}
		}
	}
	return movements, nil
}

// breaksTies reports whether an estimator uses chance to break ties, which is too rare for a few reruns to show.
func breaksTies(u kernel.Use) bool {
	return strings.HasPrefix(u.Name, "sklearn.tree.") || strings.HasPrefix(u.Name, "sklearn.ensemble.")
}

func (t *trial) checkSeeded() error {
	draws := mlref.Map(t.traces, func(trace kernel.Trace) string { return trace.Drew })
	movements, err := t.rerun(nil, kernel.Conditions{Entropy: 1, Clock: true})
	if len(movements) > 0 {
		return t.unseeded(movements[0].name+" differs", t.right, draws)
	}
	for i, trace := range t.traces {
		t.shaky = t.shaky || trace.Drew != ""
		if !slices.ContainsFunc(trace.Uses, breaksTies) {
			draws[i] = ""
		}
	}
	if cmp.Or(draws...) != "" {
		return t.unseeded("the answers can differ", t.right, draws)
	}
	return err
}

// checkSecret refuses answers that a student could not reach from the tables and the settings alone.
func (t *trial) checkSecret() error {
	takesSeed := func(i int) bool { return strings.Contains(t.right.steps[i].Code, strconv.Quote(secretKey)) }
	if !slices.ContainsFunc(mlref.Range(len(t.right.steps)), takesSeed) {
		return nil
	}
	given, _ := t.seeds(trialDraws, 0)
	movements, err := t.rerun(map[string]any{secretKey: given[secretKey]}, kernel.Conditions{})
	marks, _ := t.right.affected(takesSeed)
	for i := range t.right.steps {
		ties := slices.ContainsFunc(t.traces[i].Uses, breaksTies)
		if marks[i] && ties && !slices.Contains(t.Settings, t.Seed) && movements == nil {
			movements = []movement{{name: "the model"}}
		}
	}
	if movements == nil {
		return err
	}
	place := t.notebook.Path
	for i, s := range t.right.steps {
		if !takesSeed(i) && slices.Contains(s.Reads, t.Seed) {
			place = s.place
			break
		}
	}
	return fmt.Errorf("%s: %s depends on the secret %s other than through the tables, so students could not reach it. "+
		"If %[3]s also seeds the analysis, list it under settings too", place, movements[0].name, t.Seed)
}

func (t *trial) checkStable() error {
	for _, cause := range []struct {
		applies    func(kernel.Trace) bool
		conditions []kernel.Conditions
		with       string
	}{
		{func(s kernel.Trace) bool { return s.Rounds },
			[]kernel.Conditions{{LastBits: 1}, {LastBits: 2}, {LastBits: 3}},
			"other last bits in the arithmetic, so students' machines will disagree; " + lessons.Remedy},
		{func(s kernel.Trace) bool { return s.Sorts },
			[]kernel.Conditions{{Ties: kernel.ReversedTies}, {Ties: kernel.StableTies}},
			"another order of ties in a sort, so students' machines will disagree; pass kind='stable'"},
	} {
		first := slices.IndexFunc(t.traces, cause.applies)
		if first < 0 {
			continue
		}
		movements, err := t.rerun(nil, cause.conditions...)
		if err != nil {
			return err
		}
		if len(movements) >= unstableVariants {
			m := movements[0]
			return fmt.Errorf("%s: unstable: %s is %s, or %s with %s",
				t.right.steps[first].place, m.name, m.from, m.to, cause.with)
		}
		t.shaky = t.shaky || len(movements) > 0 || t.traces[first].Sorts
	}
	return nil
}

func (t *trial) checkVaried() error {
	if slices.ContainsFunc(t.answers, func(other []golden.Value) bool { return t.moved(t.answers[0], other) >= 0 }) {
		return nil
	}
	return t.errorAt("questions.0", "every student would get the same answers: to the decimals asked for, "+
		"none of them changes with the data or the settings")
}

// checkEdits refuses a listed detour that fails, and a mistake that changes no answer.
func (t *trial) checkEdits() error {
	for _, e := range slices.Concat(t.Mistakes, t.Alternatives) {
		p, err := t.solving([]edit{e}, t.samples...)
		if err != nil {
			return t.errorAt(e.key+".replace", "with %s: %w", e.Name, err)
		}
		var answers [][]golden.Value
		matters := false
		for i, given := range t.given {
			runs, err := t.run(p, given, kernel.Conditions{})
			if err != nil {
				return t.errorAt(e.key+".replace", "with %s: %w", e.Name, err)
			}
			answers, matters = append(answers, runs[0]), matters || t.moved(t.answers[i], runs[0]) >= 0
		}
		if t.listed = append(t.listed, answers); e.isMistake && !matters {
			return t.errorAt(e.key+".replace",
				"the mistake %s changed no answer on %d variants, so it would earn full marks", e.Name, trialVariants)
		}
	}
	return nil
}
