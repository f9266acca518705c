package audit

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A result is one number that the lesson computed.
type result struct {
	ref    golden.Ref
	value  golden.Value
	number float64
	noise  float64 // how far it may lie on another machine
	isKey  bool    // it names its row
	name   name
	errata []*lessons.Figure // the figures that are known to misprint it
}

// shownBy reports whether the result, rounded, gives a printed number.
func (r *result) shownBy(p lessons.Printed) bool { return rounds(r.number, p.Value(), p.Unit()) }

// overPrecise reports whether a printed number differs from the result only in digits that vary between machines.
func (r *result) overPrecise(p lessons.Printed) bool {
	return r.noise > p.Unit()/2 && math.Abs(p.Value()-r.number) <= r.noise+p.Unit()/2
}

// rounds reports whether value, printed to a unit, can give printed. At an exact half both neighbours do, since authors
// and libraries round differently. The two small terms allow for the rounding of this very subtraction.
func rounds(value, printed, unit float64) bool {
	return math.Abs(value-printed) <= unit/2*(1+1e-9)+math.Abs(value)*1e-15
}

// A target is something that a number may stand for: a published figure, or a result at any precision.
type target struct {
	result *result         // nil for a figure with no result behind it
	figure *lessons.Figure // nil in the list of results
	value  float64         // the result, or the figure's digits without their exponent or percent sign
}

// A list holds targets in the order that a document would have them.
type list struct {
	targets []*target
	byValue []int // the positions of the targets, sorted by value
}

func newList(targets []*target) *list {
	l := &list{targets, make([]int, len(targets))}
	for i := range l.byValue {
		l.byValue[i] = i
	}
	slices.SortStableFunc(l.byValue, func(a, b int) int { return cmp.Compare(targets[a].value, targets[b].value) })
	return l
}

func resultList(results golden.Results, words vocabulary) *list {
	var targets []*target
	for _, r := range results {
		for ref, value := range (golden.Results{r}).All() {
			number, isNumber := value.Number()
			if !isNumber {
				continue
			}
			res := &result{ref: ref, value: value, number: number, name: words.learn(ref)}
			res.isKey = r.IsTable() && ref.Column == r.Columns[0]
			if _, isFloat := value.Any().(float64); isFloat {
				res.noise = r.ToleranceAt(ref.Row, ref.Column).Around(number)
			}
			targets = append(targets, &target{result: res, value: number})
		}
	}
	return newList(targets)
}

func publishedList(figures []lessons.Figure, results *list) *list {
	byRef := map[golden.Ref]*result{}
	for _, t := range results.targets {
		byRef[t.result.ref] = t.result
	}
	var targets []*target
	byHand := &lessons.Source{}
	for i := range figures {
		f := &figures[i]
		if f.Source = cmp.Or(f.Source, byHand); f.Number == nil {
			continue
		}
		t := &target{result: byRef[f.Ref], figure: f, value: digitsValue(*f.Number)}
		if t.result != nil && f.Erratum != "" {
			t.result.errata = append(t.result.errata, f)
		}
		targets = append(targets, t)
	}
	return newList(targets)
}

func digitsValue(p lessons.Printed) float64 {
	value, _ := strconv.ParseFloat(p.Digits, 64)
	return value
}

// mostMatches bounds the work on one number. A number that agrees with more targets, such as 0 in a table of flags,
// cannot tell them apart anyway.
const mostMatches = 64

// matches returns the positions of the targets that a numeral agrees with, or of the first mostMatches.
func (l *list) matches(n *numeral) (positions []int) {
	within := func(value, reach float64) {
		first := sort.Search(len(l.byValue), func(i int) bool { return l.targets[l.byValue[i]].value >= value-reach })
		for _, j := range l.byValue[first:min(first+mostMatches, len(l.byValue))] {
			if l.targets[j].value > value+reach {
				break
			} else if n.agrees(l.targets[j]) && !slices.Contains(positions, j) {
				positions = append(positions, j)
			}
		}
	}
	within(n.value, n.reach())
	if n.Exponent != 0 {
		within(n.unscaled, n.reach()/math.Pow10(n.Exponent))
	}
	return positions
}
