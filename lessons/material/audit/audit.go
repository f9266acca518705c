// Package audit checks the numbers of a document against a lesson's results.
//
// That a number equals some result proves little, so each number is first tied to the result that it stands for, and
// only a tied number is judged. The kinds of [Evidence] are tried in turn, each on the numbers that are still untied.
// docs/audit.md describes them, and docs/accuracy.md has the measurements by which our constants were chosen.
package audit

import (
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// An Auditor holds one run of a lesson, indexed for any number of documents.
type Auditor struct {
	figures            []lessons.Figure
	published, results *list
	vocabulary         vocabulary
}

// New returns an auditor for a lesson's results and its published figures, if any.
func New(results golden.Results, figures []lessons.Figure) *Auditor {
	a := &Auditor{figures: slices.Clone(figures), vocabulary: vocabulary{}}
	a.results = resultList(results, a.vocabulary)
	a.published = publishedList(a.figures, a.results)
	return a
}

// A tie says which result or published figure a number stands for.
type tie struct {
	*target
	printed lessons.Printed // the number, at the target's scale
	by      Evidence
}

// Check audits a document.
func (a *Auditor) Check(d *document.Document) *Report {
	report, numerals := newReport(d), a.read(d)
	a.tieToFigures(report, numerals)
	a.tieToResults(numerals)
	a.tieByNames(untied(numerals), report.Missing)
	tieQuotes(numerals)
	for i, n := range numerals {
		report.add(Finding{Number: n.Number, Status: judge(numerals, i), tie: n.tie, guess: n.guess})
	}
	return report
}

func untied(numerals []*numeral) []*numeral {
	return slices.DeleteFunc(slices.Clone(numerals), func(n *numeral) bool { return n.tie != nil })
}

func judge(numerals []*numeral, i int) Status {
	switch n, t := numerals[i], numerals[i].tie; {
	case t == nil:
		return Unchecked
	case t.result == nil && t.figure.Illustrative != "" && n.agrees(t.target):
		return Illustrative
	case t.result == nil:
		return Unchecked
	case t.result.shownBy(t.printed):
		return Right
	case t.result.overPrecise(t.printed):
		return OverPrecise
	case t.by == NearbyOutput:
		return Suspect
	case t.erratum() != "" && isCorrected(numerals, i):
		return Quoted
	}
	return Wrong
}

// erratum returns the cause of the known erratum that the tied number repeats, if any.
func (t *tie) erratum() string {
	if t.result == nil || t.result.shownBy(t.printed) {
		return ""
	}
	for _, f := range t.result.errata {
		if f.Number.Value() == t.printed.Value() {
			return f.Erratum
		}
	}
	return ""
}

// isCorrected reports whether the right value of an erratum stands near it in its paragraph or row, as it does on a
// page that lists the errata.
func isCorrected(numerals []*numeral, i int) bool {
	const reach = 8 // numbers on each side, which is more than a sentence holds
	n := numerals[i]
	return slices.ContainsFunc(numerals[max(0, i-reach):min(len(numerals), i+reach)], func(other *numeral) bool {
		return other.Passage.Block == n.Passage.Block && other.unit <= n.unit && n.tie.result.shownBy(other.Printed)
	})
}
