package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// The evidence that a numeral stands for a result is how well the words around it name the result, from 0 to about 3,
// plus what its digits say.
const (
	enoughEvidence    = 1.5  // a whole name of one word
	enoughForOneDigit = 2.0  // a whole name of two
	perDigit          = 0.35 // for each significant digit that agrees, after the first
	slipEvidence      = 0.3  // for digits that look like a slip
	farEvidence       = -0.3 // for digits that do not
	wrongMargin       = 0.2  // by which a result that differs must beat any that agrees
)

const (
	mostNamed   = 3000 // Among more numerals, some would seem named by chance.
	mostRepeats = 8    // A wording that more numerals have, as in a training log, names no one result.
)

// tieByNames ties numerals by the words around them, as on a page that quotes a few results.
func (a *Auditor) tieByNames(numerals []*numeral, missing []MissingFigure) {
	_, missingAs := group(missing, func(m MissingFigure) string { return m.Figure.Text })
	isIllustrative := func(j int) bool { return a.published.targets[j].figure.Illustrative != "" }
	for _, n := range nameable(numerals) {
		// A figure that has only strayed from its place is no misprint of another result.
		mayHaveStrayed := missingAs[n.String()] != nil || slices.ContainsFunc(a.published.matches(n), isIllustrative)
		a.tieByName(n, !mayHaveStrayed)
	}
}

func (a *Auditor) tieByName(n *numeral, mayBeWrong bool) {
	words := a.vocabulary.around(n.Number)
	var right, wrong *target
	var forRight, forWrong float64
	for _, t := range a.results.targets {
		switch naming := words.naming(t.result.name); {
		case naming == 0 || t.result.isKey:
		case n.agrees(t):
			if evidence := naming + perDigit*float64(n.digits-1); evidence > forRight {
				right, forRight = t, evidence
			}
		case naming+slipEvidence > forWrong:
			if evidence := naming + n.misprintEvidence(t); evidence > forWrong {
				wrong, forWrong = t, evidence
			}
		}
	}
	enough := enoughEvidence
	if n.digits < 2 && n.Decimals() < 2 {
		enough = enoughForOneDigit
	}
	switch {
	case mayBeWrong && forWrong > enough && forWrong > forRight+wrongMargin:
		n.tieTo(wrong, Names)
	case forRight >= enough:
		n.tieTo(right, Names)
	}
}

// misprintEvidence weighs the digits of a numeral that differs from a result.
func (n *numeral) misprintEvidence(t *target) float64 {
	p := n.scaled(t)
	_, isCount := t.result.value.Any().(int64)
	switch {
	case n.digits < 2 && n.Decimals() < 2 && !isCount || isCount && p.Unit() < 1 || n.loosely(t.value):
		return impossible
	case resembles(p, t.value):
		return slipEvidence
	case n.FillsCell():
		return 0
	case ratio(p.Value(), t.value) < mostRatio:
		return farEvidence
	}
	return impossible
}

// nameable returns the numerals on which names are worth trying, with prose before outputs if there are too many.
func nameable(numerals []*numeral) []*numeral {
	numerals = slices.DeleteFunc(numerals, func(n *numeral) bool { return !n.isOpen() })
	if len(numerals) > mostNamed {
		numerals = slices.DeleteFunc(numerals, func(n *numeral) bool { return n.Passage.Kind == document.Output })
	}
	numerals = numerals[:min(len(numerals), mostNamed)]
	_, alike := group(numerals, wording)
	return slices.DeleteFunc(numerals, func(n *numeral) bool { return len(alike[wording(n)]) > mostRepeats })
}

// wording returns the letters of a numeral's headers, and of the few words before it.
func wording(n *numeral) string {
	const reach = 32 // bytes
	before := n.Passage.Text[max(0, n.Start-reach):n.Start]
	return strings.Map(letterOnly, n.Passage.Row+n.Passage.Column+before[strings.LastIndexByte(before, '\n')+1:])
}

func letterOnly(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}
