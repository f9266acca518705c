package audit

import "slices"

// Suspects has the last word on a misprint that order suggests. A figure may
// also be missing from its place because it was moved or deleted, and then some
// other number stands there, innocently.
type suspects struct {
	*reading
	list *list

	// For each target, the numbers that could be its right print: those tied to
	// it, and the untied that agree with it.
	elsewhere [][]int
	found     []bool // some number is tied to it
}

func (r *reading) suspects(l *list) *suspects {
	s := &suspects{r, l, make([][]int, len(l.targets)), make([]bool, len(l.targets))}
	var targets []*target
	for i := range r.numbers {
		if t := r.ties[i]; t != nil && t.by == l.evidence {
			s.elsewhere[t.position], s.found[t.position] = append(s.elsewhere[t.position], i), true
		} else if !r.numbers[i].Incidental && r.repeats[i] <= len(l.targets) && !r.taken(i) {
			n := r.numerals[i]
			targets = l.candidates(targets[:0], n)
			for _, t := range targets {
				if _, agrees := n.agreement(t); agrees {
					s.elsewhere[t.position] = append(s.elsewhere[t.position], i)
				}
			}
		}
	}
	return s
}

// credible reports whether a number is a misprint of a target, given the numbers
// of the target's neighbours in the list, or -1.
func (s *suspects) credible(number int, t *target, before, after int) bool {
	const (
		touching    = 0.7 // the next number, a few lines away at most
		weak        = 4   // the worth of two digits
		sameForm    = 1.6
		mostInDoubt = 3.3
	)
	n := s.numerals[number]
	near, far := never, never
	if 0 <= before && before < number {
		near = s.distance(before, number)
	}
	if after > number {
		far = s.distance(number, after)
	}
	near, far = min(near, far), max(near, far)
	label := s.list.asLabel(n, t.position)
	cost := n.misprint(t) + label
	switch {
	case label > 0 && n.Start == 0: // the target's own row was deleted
		return false
	case cost > sameForm && n.Passage.Cell > 0 && t.result != nil && len(t.result.figures) > 1:
		return false // this repeat may stand in the notebook's code, which is not read
	case n.worth < weak && (s.found[t.position] || n.unit < 1 && s.isMissingFigure(n)):
		return false
	case far <= touching || far <= touching+0.3 && s.places[before].block == s.places[after].block:
		return true
	case s.strayed(t, number, before, after):
		return false
	case near <= touching && cost <= sameForm && (near == 0 || n.worth >= weak), near == 0 && s.elsewhere[t.position] == nil:
		return true
	}
	return s.elsewhere[t.position] == nil && cost+near <= mostInDoubt || n.Decimals() >= 2 && cost <= 1
}

// isMissingFigure reports whether a numeral is a figure that was found nowhere.
func (s *suspects) isMissingFigure(n numeral) bool {
	return slices.ContainsFunc(s.list.candidates(nil, n), func(t *target) bool {
		return t.figure != nil && t.figure.Text == n.String() && !s.found[t.position]
	})
}

// strayed reports whether the target stands in the paragraph of one of some
// numbers, as it does once sentences are reordered.
func (s *suspects) strayed(t *target, numbers ...int) bool {
	const reach = 16
	all := s.elsewhere[t.position]
	return slices.ContainsFunc(numbers, func(number int) bool {
		from, _ := slices.BinarySearch(all, number-reach)
		to, _ := slices.BinarySearch(all, number+reach)
		return number >= 0 && slices.ContainsFunc(all[from:to], func(i int) bool {
			return s.places[i].block == s.places[number].block && s.numerals[i].worth > 2
		})
	})
}
