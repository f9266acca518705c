package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A place says how far into the document a number stands.
type place struct{ figures, block int32 }

func places(numbers []document.Number) []place {
	all := make([]place, len(numbers))
	var count int32
	last := &document.Number{}
	for i := range numbers {
		if n := &numbers[i]; !n.Overlaps(last) {
			if last = n; !n.Incidental {
				count++
			}
		}
		all[i] = place{count, int32(numbers[i].Passage.Block)}
	}
	return all
}

// distance is the cost of the text between two numbers. It grows slowly, so
// that an inserted page costs little more than an inserted line.
func (r *reading) distance(from, to int) float64 {
	a, b := r.places[from], r.places[to]
	between := max(b.figures-a.figures, 1)
	if between > 1 && a.block == b.block {
		return 0.6 + 0.55*r.log(between)
	}
	return 0.55*r.log(between) + 0.35*r.log(1+b.block-a.block)
}

func (a *Auditor) log(n int32) float64 {
	if int(n) < len(a.logs) {
		return a.logs[n]
	}
	return math.Log(float64(n))
}

// parting is the cost of a misprint away from the line of a cell of its own row.
func (r *reading) parting(from *link, number int, t *target) float64 {
	a, b := from.target.result, t.result
	if a == nil || b == nil || a.ref.Row == "" || a.ref.Row != b.ref.Row || a.ref.Result != b.ref.Result ||
		r.places[from.number].block == r.places[number].block {
		return 0
	}
	return 1.5
}

// A link ties one number to one target, at the end of a chain of such ties.
type link struct {
	number   int
	target   *target
	agrees   bool
	jumps    bool    // it starts a run: the document's order leaves the list's here
	worth    float64 // of this tie alone
	score    float64 // of the whole chain
	previous *link
}

// A lead is a link that later numbers may continue, with its score less the
// distance to the number at hand.
type lead struct {
	*link
	standing float64
}

// align returns the likeliest chain of ties between the document and a list. It
// is a diff that allows moves: a beam search in which each number is skipped,
// or stands for a later target than the last, or jumps to any at a price.
func (r *reading) align(l *list) (chain []*link) {
	const (
		misprintLeads  = 3
		misprintMargin = 2.5 // by which a lead must beat a jump
		mostOmitted    = 12
		endBonus       = 4 // a run is likelier to start and end where the list does
	)
	var (
		best         = &link{}
		leads        []lead
		waiting      []*link // their digits overlap the number at hand
		targets      []*target
		choice       = l.choice()
		longestTable = max(len(l.targets), 1000)
	)
	for i := range r.numbers {
		if len(leads)+len(waiting) == 0 && r.repeats[i] > longestTable {
			continue // no run starts in a log
		}
		n := r.numerals[i]
		waiting = slices.DeleteFunc(waiting, func(k *link) bool {
			if r.numbers[k.number].Overlaps(n.Number) {
				return false
			}
			if leads = append(leads, lead{link: k}); k.score > best.score {
				best = k
			}
			return true
		})
		leads = r.rank(leads, i, best.score-choice+1, l.beam)

		targets = l.candidates(targets[:0], n)
		for _, t := range targets {
			worth, agrees := n.agreement(t)
			if !agrees {
				continue
			}
			next := link{i, t, true, true, worth, best.score - choice + worth, best}
			if t.position <= 1 { // the first may be misprinted
				next.score += endBonus - float64(t.position)
			}
			for _, from := range leads {
				omitted := t.position - from.target.position - 1
				if omitted < 0 || omitted > mostOmitted {
					continue
				}
				score := from.standing - l.omission(omitted) + worth
				if !from.agrees {
					score -= r.parting(from.link, i, t)
				}
				if t.position == len(l.targets)-1 {
					score += endBonus
				}
				if score > next.score {
					next.jumps, next.score, next.previous = false, score, from.link
				}
			}
			if next.score > best.score-choice+1 && (!next.jumps || r.mayContinue(l, i, t)) {
				waiting = append(waiting, new(next))
			}
		}
		for _, from := range leads[:min(len(leads), misprintLeads)] {
			if at := from.target.position + 1; at < len(l.targets) && from.standing > best.score-choice+misprintMargin && !slices.Contains(targets, l.targets[at]) {
				worth := -n.misprint(l.targets[at]) - l.asLabel(n, at)
				if score := from.standing + worth - r.parting(from.link, i, l.targets[at]); score > best.score-choice {
					waiting = append(waiting, &link{i, l.targets[at], false, false, worth, score, from.link})
				}
			}
		}
	}
	for _, k := range waiting {
		if k.score > best.score {
			best = k
		}
	}
	for k := best; k.target != nil; k = k.previous {
		chain = append(chain, k)
	}
	slices.Reverse(chain)
	return chain
}

// mayContinue spares a long document the runs that would end at once: one of
// the next few numbers must be about one of the next few targets.
func (r *reading) mayContinue(l *list, number int, t *target) bool {
	const long, numbersAhead, targetsAhead = 20_000, 5, 2
	if len(r.numbers) < long {
		return true
	}
	for _, next := range l.targets[t.position+1 : min(len(l.targets), t.position+1+targetsAhead)] {
		for _, n := range r.numerals[number+1 : min(len(r.numerals), number+1+numbersAhead)] {
			reach := min(n.unit, math.Abs(n.value)/10)
			if next.figure != nil && math.Abs(next.printed-n.value) <= reach || next.result != nil && math.Abs(next.result.number-n.value) <= reach {
				return true
			}
		}
	}
	return false
}

// rank keeps the best few leads that beat a jump. Those that have only just
// jumped get their own quota, or a figure that the text repeats twenty times
// would crowd out the run in progress.
func (r *reading) rank(leads []lead, number int, floor float64, most int) []lead {
	for i, k := range leads {
		leads[i].standing = k.score - r.distance(k.number, number)
	}
	leads = slices.DeleteFunc(leads, func(k lead) bool { return k.standing <= floor })
	slices.SortFunc(leads, func(a, b lead) int {
		if a.standing != b.standing {
			return cmp.Compare(b.standing, a.standing)
		}
		return cmp.Or(b.number-a.number, a.target.position-b.target.position)
	})
	kept, jumped := leads[:0], 0
	for _, k := range leads {
		beaten := slices.ContainsFunc(kept, func(better lead) bool { return better.target == k.target && better.score >= k.score })
		switch {
		case beaten:
		case k.jumps && jumped < most:
			kept, jumped = append(kept, k), jumped+1
		case !k.jumps && len(kept)-jumped < most:
			kept = append(kept, k)
		}
	}
	return kept
}
