// Package verify checks many lessons at once, and sums up their verdicts
// in the words that every form of report shares.
package verify

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/version"
	"golang.org/x/sync/errgroup"
)

// A Report is the outcome of `verify`.
type Report struct {
	MadeBy    string             `json:"made_by"`
	Passes    bool               `json:"passes"`
	Source    string             `json:"source,omitzero"` // whose goldens and figures the Go lessons used
	Totals    Tally              `json:"totals"`
	Reference lessons.Reference  `json:"reference"`
	Verdicts  []*lessons.Verdict `json:"lessons"`
	Orphans   []string           `json:"orphans"` // goldens that belong to no lesson
}

// atOnce is how many lessons are begun for each core. A notebook waits for its reruns, and leaves room for others.
const atOnce = 4

// Each checks every case of the lessons, in parallel, and calls done after each lesson. The verdicts are in order.
func Each(course []*lessons.Lesson, check func(*lessons.Lesson, lessons.Case) (*lessons.Verdict, error), done func()) (
	[]*lessons.Verdict, error,
) {
	type job struct {
		lesson *lessons.Lesson
		of     lessons.Case
	}
	var jobs []job
	for _, l := range course {
		for _, of := range l.AllCases() {
			jobs = append(jobs, job{l, of})
		}
	}
	verdicts, errs := make([]*lessons.Verdict, len(jobs)), make([]error, len(jobs))
	var running errgroup.Group
	running.SetLimit(atOnce * runtime.GOMAXPROCS(0))
	// A slow notebook that began last would leave the other cores idle.
	slowestFirst := stats.ArgSort(mlref.Map(jobs, func(j job) int {
		if j.lesson.Notebook == nil {
			return 0
		}
		return -j.lesson.Notebook.Effort()
	}))
	for _, i := range slowestFirst {
		job := jobs[i]
		running.Go(func() error {
			if verdicts[i], errs[i] = check(job.lesson, job.of); job.of.Name == "" {
				done()
			}
			return nil
		})
	}
	running.Wait()
	return verdicts, cmp.Or(errs...)
}

// Run verifies the lessons. If they are the whole course, it looks for orphaned goldens too.
func Run(checkout lessons.Checkout, course []*lessons.Lesson, whole bool, done func()) (*Report, error) {
	check := func(l *lessons.Lesson, of lessons.Case) (*lessons.Verdict, error) {
		return audit.Verify(checkout, l, of)
	}
	verdicts, err := Each(course, check, done)
	if err != nil {
		return nil, err
	}

	r := &Report{MadeBy: version.Full, Totals: Count(verdicts...), Verdicts: verdicts, Orphans: []string{}}
	if slices.ContainsFunc(course, checkout.Holds) {
		r.Source = "the checkout at " + string(checkout)
	} else if slices.ContainsFunc(course, func(l *lessons.Lesson) bool { return l.Notebook == nil }) {
		r.Source = "built into this program"
	}
	for _, v := range verdicts {
		r.Reference.Add(v.Reference)
	}
	if whole {
		orphans, err := checkout.Orphans(course)
		if err != nil {
			return nil, err
		}
		r.Orphans = append(r.Orphans, orphans...)
	}
	fails := func(v *lessons.Verdict) bool { return !v.Passes() }
	r.Passes = len(r.Orphans) == 0 && !r.Totals.checkedNothing && !slices.ContainsFunc(verdicts, fails)
	return r, nil
}

// Summary gives the verdict and the totals in a sentence.
func (r *Report) Summary() string {
	if r.Passes {
		return "PASS: " + r.Totals.String() + "."
	}
	return "FAIL: " + r.Totals.String() + "."
}

// SecondOpinion says what mlref made of the notebooks' scikit-learn calls, or nothing if there were none.
func (r *Report) SecondOpinion() string {
	ref := r.Reference
	if ref.Confirmed+ref.Departs+ref.Unsupported+ref.Unsettled == 0 {
		return ""
	}
	return fmt.Sprintf("Second opinion: mlref confirms %s; %d departing, %d unsupported, %d unseeded or unstable.",
		english.Count(ref.Confirmed, "scikit-learn call"), ref.Departs, ref.Unsupported, ref.Unsettled)
}

// Mark returns ok, FAIL or skip.
func Mark(v *lessons.Verdict) string {
	switch {
	case v.CheckedNothing():
		return "skip"
	case !v.Passes():
		return "FAIL"
	}
	return "ok"
}

// Describe gives a verdict's counts, or why it was skipped.
func Describe(v *lessons.Verdict) string { return cmp.Or(v.Skipped, Count(v).String()) }
