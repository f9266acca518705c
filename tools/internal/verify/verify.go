// Package verify checks many lessons at once, and sums up their verdicts
// in the words that every form of report shares.
package verify

import (
	"cmp"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
)

// A Report is the outcome of `verify`.
type Report struct {
	Passes   bool               `json:"passes"`
	Source   string             `json:"source"` // whose goldens and figures were used
	Totals   Tally              `json:"totals"`
	Verdicts []*lessons.Verdict `json:"lessons"`
	Orphans  []string           `json:"orphans"` // goldens that belong to no lesson
}

// Run verifies every case of the lessons, in parallel. If they are the whole
// course, it looks for orphaned goldens too.
func Run(checkout lessons.Checkout, course []*lessons.Lesson, whole bool) (*Report, error) {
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
	var running sync.WaitGroup
	for i, job := range jobs {
		running.Go(func() { verdicts[i], errs[i] = audit.Verify(checkout, job.lesson, job.of) })
	}
	running.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}

	r := &Report{Source: "built into this program", Totals: Count(verdicts...), Verdicts: verdicts, Orphans: []string{}}
	if slices.ContainsFunc(course, checkout.Holds) {
		r.Source = "the checkout at " + string(checkout)
	}
	if whole {
		orphans, err := checkout.Orphans(course)
		if err != nil {
			return nil, err
		}
		r.Orphans = append(r.Orphans, orphans...)
	}
	fails := func(v *lessons.Verdict) bool { return !v.Passes() }
	r.Passes = len(r.Orphans) == 0 && !slices.ContainsFunc(verdicts, fails)
	return r, nil
}

// Summary gives the verdict and the totals in a sentence.
func (r *Report) Summary() string {
	if r.Passes {
		return "PASS: " + r.Totals.String() + "."
	}
	return "FAIL: " + r.Totals.String() + "."
}

// Mark returns ok, FAIL or skip.
func Mark(v *lessons.Verdict) string {
	switch {
	case v.Skipped != "":
		return "skip"
	case v.Passes():
		return "ok"
	}
	return "FAIL"
}

// Describe gives a verdict's counts, or why it was skipped.
func Describe(v *lessons.Verdict) string { return cmp.Or(v.Skipped, Count(v).String()) }
