// Package drift says what another program's results would change in a lesson:
// its twin under other libraries, or anything that prints the same JSON.
package drift

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A Finding is what one environment changes in one case of a lesson.
type Finding struct {
	Lesson  string `json:"lesson"` // with its case, as in scoring/xls
	Skipped string `json:"skipped,omitempty"`

	FirstStep      string   `json:"first_step,omitempty"` // the first that moved
	UnchangedSteps []string `json:"unchanged_steps"`      // those before it

	// Of a notebook: the scikit-learn call where the change begins, and the cells that now raise.
	FirstCall string   `json:"first_call,omitempty"`
	Breaks    []string `json:"breaks,omitempty"`

	Changes     []Change               `json:"changes"`
	Noise       Noise                  `json:"noise"`
	Figures     []lessons.JudgedFigure `json:"figures"`   // that would be wrong, each once
	Corrected   []lessons.JudgedFigure `json:"corrected"` // errata that would come right, each once
	Conclusions []Flip                 `json:"conclusions"`
}

// A Change is one result that moved by more than its tolerance.
type Change struct {
	Step        string              `json:"step"`
	Result      string              `json:"result"`
	Pattern     lessons.Pattern     `json:"pattern,omitempty"`
	Differences []golden.Difference `json:"differences"`
}

// Noise sums up the floats that moved, but within their tolerance.
type Noise struct {
	Values  int     `json:"values"`
	Largest float64 `json:"largest_share_of_tolerance"`
}

// A Flip is a conclusion whose truth changes.
type Flip struct {
	lessons.JudgedConclusion
	Was lessons.Truth `json:"was"`
}

// Moved reports whether anything changed beyond rounding noise.
func (f *Finding) Moved() bool {
	return len(f.Changes)+len(f.Figures)+len(f.Corrected)+len(f.Conclusions)+len(f.Breaks) > 0
}

// Compare sets another program's results beside the accepted ones, at a lesson's default settings.
func Compare(l *lessons.Lesson, figures []lessons.Figure, accepted, other golden.Results) *Finding {
	return Subject{name: l.Name, lesson: l, accepted: accepted, figures: figures}.compare(other)
}

func (s Subject) compare(other golden.Results) *Finding {
	accepted := s.accepted
	other = placed(other, accepted)
	f := &Finding{
		Lesson: s.name, Changes: changes(accepted, other), Noise: noise(accepted, other),
		Figures: []lessons.JudgedFigure{}, Corrected: []lessons.JudgedFigure{}, Conclusions: []Flip{},
	}

	f.UnchangedSteps = slices.Concat(other, accepted).Steps()
	if len(f.Changes) > 0 {
		f.FirstStep = f.Changes[0].Step
		f.UnchangedSteps = f.UnchangedSteps[:slices.Index(f.UnchangedSteps, f.FirstStep)]
	}

	for _, figure := range lessons.JudgeFigures(s.figures, other) {
		repeats := func(earlier lessons.JudgedFigure) bool {
			return earlier.Ref == figure.Ref && earlier.Text == figure.Text
		}
		switch {
		case figure.Status == lessons.Wrong && !slices.ContainsFunc(f.Figures, repeats):
			f.Figures = append(f.Figures, figure)
		case figure.Status == lessons.NoLongerWrong && !slices.ContainsFunc(f.Corrected, repeats):
			f.Corrected = append(f.Corrected, figure)
		}
	}

	before := s.lesson.ConcludeAt(accepted, s.settings)
	for i, now := range s.lesson.ConcludeAt(other, s.settings) {
		if now.Truth != before[i].Truth {
			f.Conclusions = append(f.Conclusions, Flip{now, before[i].Truth})
		}
	}
	return f
}

// placed gives each result the step and tolerances of the accepted result with
// the same name, so that no program can grant itself a looser tolerance.
func placed(results, accepted golden.Results) golden.Results {
	results = slices.Clone(results)
	for i, r := range results {
		match, _ := accepted.Find(r.Name)
		results[i].Step, results[i].Tolerances = cmp.Or(match.Step, r.Step, "other"), match.Tolerances
	}
	return results
}

func changes(accepted, other golden.Results) []Change {
	found := []Change{}
	for _, d := range golden.Compare(accepted, other) {
		if len(found) == 0 || found[len(found)-1].Result != d.At.Result {
			found = append(found, Change{Step: d.Step, Result: d.At.Result})
		}
		last := &found[len(found)-1]
		last.Differences = append(last.Differences, d)
	}
	for i, change := range found {
		want, _ := accepted.Find(change.Result)
		got, _ := other.Find(change.Result)
		found[i].Pattern = lessons.Recognise(want, got, change.Differences)
	}
	return found
}

func noise(accepted, other golden.Results) (n Noise) {
	for _, want := range accepted {
		got, found := other.Find(want.Name)
		if !found {
			continue
		}
		values := maps.Collect(golden.Results{got}.All())
		for ref, value := range (golden.Results{want}).All() {
			before, isFloat := value.Any().(float64)
			after, _ := values[ref].Number()
			share := math.Abs(after-before) / want.ToleranceAt(ref.Row, ref.Column).Around(before)
			if isFloat && 0 < share && share <= 1 {
				n.Values, n.Largest = n.Values+1, max(n.Largest, share)
			}
		}
	}
	return n
}
