package audit

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// tieByNames ties the numbers that order leaves, as on a page that quotes a few
// figures. Each round has the ties of the last as neighbours, and only the last
// looks for misprints.
func (r *reading) tieByNames(isTheText bool) {
	const (
		rounds      = 4
		mostOpen    = 3000 // among more, some would seem named by chance
		mostRepeats = 8    // a label that more numbers have names no one result
	)
	if len(r.results.targets) == 0 {
		return
	}
	words := &context{vocabulary: r.vocabulary, weights: make([]float64, len(r.vocabulary))}
	var open []int
	for i := range r.numbers {
		if n := &r.numbers[i]; r.ties[i] == nil && !n.Incidental && n.Passage.Kind != document.Code && r.repeats[i] <= mostRepeats {
			open = append(open, i)
		}
	}
	if len(open) > mostOpen {
		open = slices.DeleteFunc(open, func(i int) bool { return r.numbers[i].Passage.Kind == document.Output })
		open = open[:min(len(open), mostOpen)]
	}
	for round := range rounds {
		company := r.company(open)
		for _, i := range open {
			if !r.taken(i) {
				r.ties[i] = r.guess(i, words, company(&r.numbers[i]), round == rounds-1, isTheText)
			}
		}
		slices.Reverse(open)
	}
}

// company returns the evidence that a number is a result at all, from how many
// others of its form, and of its column, are tied. Whole numbers in prose are
// too often something else.
func (r *reading) company(open []int) func(*document.Number) float64 {
	type group struct {
		decimals, exponent int
		column             string
	}
	groups := func(n *document.Number) (in []group) {
		if n.Decimals() >= 2 || n.Exponent != 0 || n.Decimals() == 1 && len(n.Digits) > 3 {
			in = append(in, group{decimals: n.Decimals(), exponent: n.Exponent})
		}
		if n.FillsCell() {
			in = append(in, group{column: n.Passage.Column})
		}
		return in
	}
	tied, untied := map[group]float64{}, map[group]float64{}
	for i, t := range r.ties {
		if t != nil {
			for _, g := range groups(&r.numbers[i]) {
				tied[g]++
			}
		}
	}
	for _, i := range open {
		if !r.taken(i) {
			for _, g := range groups(&r.numbers[i]) {
				untied[g]++
			}
		}
	}
	return func(n *document.Number) (evidence float64) {
		for _, g := range groups(n) {
			evidence += min(max(1.5*math.Log((tied[g]+1)/max(untied[g], 1)), 0), 3)
		}
		return evidence
	}
}

// A guess is a target with the evidence for it.
type guess struct {
	*target
	evidence float64
}

func (r *reading) guess(i int, words *context, company float64, mayBeWrong, isTheText bool) *tie {
	n := r.numerals[i]
	equal := r.published.candidates(r.results.candidates(nil, n), n)
	mayBeWrong = mayBeWrong && !n.Unusual && n.worth > 2
	if len(equal) == 0 && !mayBeWrong {
		return nil
	}
	words.around(n.Number)
	choice := r.results.choice()
	var neighbours []neighbour
	if n.worth > 2 { // a lone digit has kin everywhere
		neighbours = r.neighbours(i)
	}
	circumstances := func(res *result) float64 {
		evidence := company + words.naming(res.name) - choice
		if res.figures != nil {
			evidence += 1.5
		}
		for _, other := range neighbours {
			evidence += other.nearness * kinship(res, other.result)
		}
		return evidence
	}

	right, rival := guess{evidence: math.Inf(-1)}, math.Inf(-1)
	for _, t := range equal {
		worth, agrees := n.agreement(t)
		if !agrees || t.result != nil && t.result.isKey {
			continue
		}
		g := guess{t, worth + 2 - choice}
		if t.result != nil {
			g.evidence = worth + circumstances(t.result)
		}
		if g.evidence > right.evidence {
			g, right = right, g
		}
		if g.target != nil && g.result != right.result {
			rival = max(rival, g.evidence)
		}
	}
	wrong := guess{evidence: math.Inf(-1)}
	if len(words.weighed)+len(neighbours) > 0 && (mayBeWrong || right.evidence > 0) {
		wrong = r.likeliestMisprint(n, right.target != nil, words, circumstances)
	}
	if isTheText { // whose figures are all accounted for
		right.evidence -= 3
		wrong.evidence -= 5 + company
	}
	switch {
	case right.evidence > max(0, wrong.evidence):
		t := n.tieTo(right.target, true, Names)
		t.doubtful = right.evidence < max(0, rival)+2
		return t
	case mayBeWrong && wrong.evidence > max(0, right.evidence+2):
		t := n.tieTo(wrong.target, false, Names)
		t.doubtful = true
		return t
	}
	return nil
}

func (r *reading) likeliestMisprint(n numeral, isAnother bool, words *context, circumstances func(*result) float64) guess {
	const mostCloseness = 4
	best := guess{evidence: math.Inf(-1)}
	for _, t := range r.results.targets {
		evidence := circumstances(t.result)
		if t.result.isKey || evidence+mostCloseness < max(0, best.evidence) {
			continue
		}
		if _, agrees := n.agreement(t); !agrees {
			closeness := n.closeness(t)
			if n.unit >= 1 && closeness <= -1 && !n.FillsCell() && !words.spells(t.result.name) {
				continue // in prose, a whole number that is nowhere near is something else
			}
			if isAnother { // pasting the wrong result is a common slip
				closeness = max(closeness, min(n.worth-3, mostCloseness))
			}
			if evidence += closeness - 1.5*n.misprint(t); evidence > best.evidence {
				best = guess{t, evidence}
			}
		}
	}
	return best
}

// closeness is the evidence in the digits that a wrong numeral does share with
// a result, less the odds against any one figure being wrong.
func (n numeral) closeness(t *target) float64 {
	const rarity = 1
	p, value, unit := n.scaled(t)
	unitsOff := math.Abs(value-t.result.number) / unit
	if oneSlipApart(p.Digits, p.Reprint(t.result.number).Digits) {
		unitsOff = min(unitsOff, 10)
	}
	return min(max(n.worth-math.Log(1+2*unitsOff), 0), 5) - rarity
}

// A neighbour is a tied number near the one at hand.
type neighbour struct {
	*result
	nearness float64
}

// neighbours returns the nearest number on each side that agrees with a result.
func (r *reading) neighbours(i int) (found []neighbour) {
	const reach = 12
	for _, step := range []int{-1, 1} {
		for k := i + step; 0 <= k && k < len(r.ties) && k != i+step*reach; k += step {
			if t := r.ties[k]; t != nil && t.agrees && t.result != nil {
				found = append(found, neighbour{t.result, math.Exp(-r.distance(min(i, k), max(i, k)))})
				break
			}
		}
	}
	return found
}

// kinship is the evidence that one result would be quoted beside another.
func kinship(a, b *result) (evidence float64) {
	sameTable := a.ref.Result == b.ref.Result
	switch {
	case a == b:
		return 0
	case sameTable && (a.ref.Row == b.ref.Row || a.ref.Column == b.ref.Column):
		return 3.5
	case slices.ContainsFunc(a.figures, func(x *target) bool {
		return slices.ContainsFunc(b.figures, func(y *target) bool { return x.position == y.position+1 || y.position == x.position+1 })
	}):
		return 3
	case sameTable || a.step == b.step:
		return 2
	case a.ref.Row == b.ref.Row && a.ref.Column == b.ref.Column && a.ref.Row != "":
		return 2
	}
	return 0
}
