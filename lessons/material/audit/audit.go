// Package audit checks the numbers of a document against a lesson's results.
//
// Equalling some result proves little, so each number is first tied to the
// result that it stands for: by the order of the published figures, then by
// the order of the results, then by the words and the numbers around it. Only
// a tied number is judged.
//
// Evidence is counted throughout as a natural logarithm of odds, so it adds up:
// one digit that agrees is worth ln 10, and choosing among n results costs ln n.
package audit

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// An Auditor holds one run of a lesson, indexed for any number of documents.
type Auditor struct {
	published, results *list
	vocabulary         vocabulary
	logs               [256]float64 // of small counts
}

// New returns an auditor for a lesson's results and its published figures, if any.
func New(results golden.Results, figures []lessons.Figure) *Auditor {
	a := &Auditor{vocabulary: vocabulary{}}
	for n := range a.logs {
		a.logs[n] = math.Log(float64(n))
	}
	a.results = resultList(results, a.vocabulary)
	a.published = publishedList(figures, a.results)
	return a
}

// A tie says which result a number stands for.
type tie struct {
	*target
	printed  lessons.Printed // the number, at the scale that the target implies
	agrees   bool            // with the result, or with the published figure
	by       Evidence
	doubtful bool
}

// A reading is the work on one document. Its slices are parallel.
type reading struct {
	*Auditor
	numbers  []document.Number
	numerals []numeral
	places   []place
	repeats  []int
	ties     []*tie
}

// Check audits a document.
func (a *Auditor) Check(d *document.Document) *Report {
	r := a.read(d)
	report := newReport(d)
	var last *document.Number
	for i := range r.numbers {
		n := &r.numbers[i]
		if r.ties[i] != nil {
			report.add(r.judge(i))
		} else if !r.taken(i) && (last == nil || !n.Overlaps(last)) {
			report.add(Finding{Number: n, Status: Unchecked})
		} else {
			continue
		}
		last = n
	}
	return report
}

func (a *Auditor) read(d *document.Document) *reading {
	r := &reading{a, d.Numbers, make([]numeral, len(d.Numbers)), places(d.Numbers), repeats(d.Numbers), make([]*tie, len(d.Numbers))}
	for i := range d.Numbers {
		r.numerals[i] = numeralOf(&d.Numbers[i])
	}
	asComputed := make(chan []*link)
	go func() { asComputed <- r.align(a.results) }() // it reads no tie
	r.tieByOrder(a.published, r.align(a.published))
	isTheText := r.fillVacancies()
	r.tieByOrder(a.results, <-asComputed)
	r.tieByNames(isTheText)
	return r
}

// taken reports whether a number, or another reading of its digits, is tied.
func (r *reading) taken(i int) bool {
	const mostReadings = 8
	first := max(0, i-mostReadings)
	for k, t := range r.ties[first:min(len(r.ties), i+mostReadings)] {
		if t != nil && r.numbers[first+k].Overlaps(&r.numbers[i]) {
			return true
		}
	}
	return false
}

func (r *reading) judge(i int) Finding {
	t, n := r.ties[i], &r.numbers[i]
	f := Finding{Number: n, Status: Wrong, tie: t}
	switch {
	case t.result == nil && t.agrees && t.figure.Illustrative != "":
		f.Status = Illustrative
	case t.result == nil:
		return Finding{Number: n, Status: Unchecked}
	case t.result.overPrecise(t.printed):
		f.Status = OverPrecise
	case t.result.shownBy(t.printed):
		f.Status = Right
	case f.erratum() != "" && r.corrects(i):
		f.Status = Quoted
	}
	return f
}

// corrects reports whether the right value of an erratum stands near it in its
// paragraph or row, as it does on a page that lists the errata.
func (r *reading) corrects(i int) bool {
	const reach = 8
	n, t := &r.numbers[i], r.ties[i]
	return slices.ContainsFunc(r.numbers[max(0, i-reach):min(len(r.numbers), i+reach)], func(other document.Number) bool {
		return other.Passage.Block == n.Passage.Block && other.Unit() <= n.Unit() && t.result.shownBy(other.Printed)
	})
}
