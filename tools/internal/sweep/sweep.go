// Package sweep reruns a lesson on other seeds, to tell solid numbers and
// conclusions from lucky ones.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

// ErrNoSeed marks a lesson on which a sweep would repeat one run.
var ErrNoSeed = errors.New("no seed parameter left to vary")

// A Sweep says what to rerun. Run number k, counted from 1, sets every seed
// parameter to k, apart from those that Fixed holds.
type Sweep struct {
	Lesson  *lessons.Lesson
	Figures []lessons.Figure // for the published value of each headline
	Fixed   lessons.Settings
	Seeds   int
}

// A Report is the outcome of a sweep.
type Report struct {
	MadeBy      string    `json:"made_by"`
	Lesson      string    `json:"lesson"`
	Varied      []string  `json:"varied"` // the seed parameters
	Seeds       int       `json:"seeds"`  // asked for
	Completed   int       `json:"completed"`
	Failures    []Failure `json:"failures"`
	Interrupted bool      `json:"interrupted"`
	Conclusions []Share   `json:"conclusions"`
	Headlines   []Spread  `json:"headlines"`

	// Of a notebook, every printed number is a headline, and those that no seed moves are only counted.
	Constant int      `json:"constant,omitzero"`
	Errors   []string `json:"errors,omitzero"` // of the cells that raise on its own seeds too
}

// A Failure is a seed on which the analysis could not run.
type Failure struct {
	Seed  int    `json:"seed"`
	Cause string `json:"cause"`
}

// A trial holds what the report needs from the run on one seed.
type trial struct {
	truths    []lessons.Truth
	headlines []float64 // NaN where undefined
	err       error
	ended     bool
}

// Run reruns the lesson in parallel, calling done after each seed. Once ctx
// ends, it reports on the seeds that had begun.
func (s Sweep) Run(ctx context.Context, done func()) (*Report, error) {
	r := &Report{MadeBy: version.Full, Lesson: s.Lesson.Name, Varied: s.varied(), Seeds: s.Seeds, Failures: []Failure{}}
	if len(r.Varied) == 0 {
		return nil, fmt.Errorf("%s has %w", s.Lesson.Name, ErrNoSeed)
	}
	own, err := s.Lesson.Run(s.Fixed)
	if err != nil {
		return nil, err
	}
	refs, err := s.headlines(own.Results)
	if err != nil {
		return nil, err
	}

	trials := make([]trial, s.Seeds)
	// A failed seed and an interruption are both findings, not errors.
	_ = parallel.For(ctx, s.Seeds, func(_ context.Context, i int) error {
		trials[i] = s.try(r.Varied, i+1, refs)
		trials[i].ended = trials[i].err == nil || ctx.Err() == nil // Ctrl-C stops a notebook part of the way.
		done()
		return nil
	})
	for i, t := range trials {
		if r.Interrupted = r.Interrupted || !t.ended; t.ended && t.err != nil {
			r.Failures = append(r.Failures, Failure{i + 1, t.err.Error()})
		}
	}
	trials = slices.DeleteFunc(trials, func(t trial) bool { return !t.ended || t.err != nil })
	r.Completed = len(trials)

	r.Conclusions, r.Headlines = []Share{}, []Spread{}
	for i, conclusion := range s.Lesson.ConcludeAt(own.Results, s.Fixed) {
		truths := mlref.Map(trials, func(t trial) lessons.Truth { return t.truths[i] })
		r.Conclusions = append(r.Conclusions, share(conclusion, truths))
	}
	for i, ref := range refs {
		value, _, _ := own.Results.Lookup(ref)
		values := mlref.Map(trials, func(t trial) float64 { return t.headlines[i] })
		r.Headlines = append(r.Headlines, spread(ref, value, s.printed(ref, own.Results), values))
	}
	if notebook := s.Lesson.Notebook; notebook != nil {
		r.Headlines = slices.DeleteFunc(r.Headlines, Spread.isConstant)
		r.Constant, r.Errors = len(refs)-len(r.Headlines), notebook.Errors()
		for i := range r.Headlines {
			r.Headlines[i].Place = notebook.Describe(r.Headlines[i].Result)
		}
	}
	return r, nil
}

func (s Sweep) varied() (names []string) {
	for _, p := range s.Lesson.Params {
		if d := p.Describe(); d.Role == lessons.SeedRole && s.Fixed[d.Name] == nil {
			names = append(names, d.Name)
		}
	}
	return names
}

func (s Sweep) headlines(results golden.Results) (refs []golden.Ref, err error) {
	for _, headline := range s.Lesson.Headlines {
		ref, err := golden.ParseRef(headline)
		if err == nil {
			_, _, err = results.Lookup(ref)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: headline %s: %w", s.Lesson.Name, headline, err)
		}
		refs = append(refs, ref)
	}
	return refs, nil
}

// printed returns the figure that the text rightly prints for a result. It returns
// nothing once a parameter is set, because the text used the defaults.
func (s Sweep) printed(ref golden.Ref, own golden.Results) string {
	i := slices.IndexFunc(s.Figures, func(f lessons.Figure) bool {
		return f.Ref == ref && f.Erratum == "" && !f.Judge(own).Status.Fails()
	})
	if i < 0 || len(s.Fixed) > 0 {
		return ""
	}
	return s.Figures[i].Text
}

func (s Sweep) try(varied []string, seed int, headlines []golden.Ref) trial {
	assignments := mlref.Map(varied, func(name string) string { return fmt.Sprint(name, "=", seed) })
	settings, err := s.Lesson.Set(assignments...)
	if err != nil {
		return trial{err: err}
	}
	maps.Copy(settings, s.Fixed)
	outcome, err := s.Lesson.Run(settings)
	if err != nil {
		return trial{err: err}
	}
	conclusions := s.Lesson.ConcludeAt(outcome.Results, settings)
	return trial{
		truths: mlref.Map(conclusions, func(c lessons.JudgedConclusion) lessons.Truth { return c.Truth }),
		headlines: mlref.Map(headlines, func(ref golden.Ref) float64 {
			value, _, _ := outcome.Results.Lookup(ref) // a row that this seed lacks is undefined
			number, _ := value.Number()
			return number
		}),
	}
}
