package audit

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A result is one number that the lesson computed.
type result struct {
	ref    golden.Ref
	step   string
	value  golden.Value
	number float64
	noise  float64 // how far it may lie on another machine
	isKey  bool    // it names its row
	name   name

	rowNumber float64 // that its row's key starts with, or NaN

	figures []*target // where the text prints it
}

// A target is something that a number may stand for: a published figure, or a
// result at no particular precision.
type target struct {
	position int             // in its list
	result   *result         // nil for an illustrative figure
	figure   *lessons.Figure // nil in the list of results
	printed  float64         // the figure's value
}

// A list is targets in the order that a document would have them.
type list struct {
	evidence Evidence
	targets  []*target
	byValue  []entry // sorted

	firstOmission, nextOmission float64 // the cost of leaving targets out
	beam                        int     // how many leads the search keeps
}

// An entry files a target under a value that a document may print for it.
type entry struct {
	value float64
	*target
}

func resultList(results golden.Results, words vocabulary) *list {
	l := &list{evidence: ResultOrder, firstOmission: 3, nextOmission: 0.7, beam: 4}
	for _, r := range results {
		for ref, value := range (golden.Results{r}).All() {
			number, isNumber := value.Number()
			if !isNumber {
				continue
			}
			res := &result{ref: ref, step: r.Step, value: value, number: number, name: words.learn(ref)}
			res.isKey = r.IsTable() && ref.Column == r.Columns[0]
			key, _, _ := strings.Cut(ref.Row, " ")
			if res.rowNumber = math.NaN(); key != "" && isDigit(key[0]) {
				res.rowNumber, _ = strconv.ParseFloat(key, 64)
			}
			if _, isFloat := value.Any().(float64); isFloat {
				res.noise = r.ToleranceAt(ref.Row, ref.Column).Around(number)
			}
			l.add(&target{result: res}, number)
		}
	}
	return l.sorted()
}

func publishedList(figures []lessons.Figure, results *list) *list {
	byRef := map[golden.Ref]*result{}
	for _, t := range results.targets {
		byRef[t.result.ref] = t.result
	}
	l := &list{evidence: PublishedOrder, firstOmission: 4.5, nextOmission: 1.5, beam: 8}
	for _, figure := range figures {
		if figure.Number == nil {
			continue
		}
		t := &target{result: byRef[figure.Ref], figure: &figure, printed: figure.Number.Value()}
		unscaled, _ := strconv.ParseFloat(figure.Number.Digits, 64)
		values := []float64{t.printed, unscaled}
		if t.result != nil {
			t.result.figures = append(t.result.figures, t)
			values = append(values, t.result.number, t.result.number/math.Pow10(figure.Number.Exponent))
		}
		l.add(t, values...)
	}
	return l.sorted()
}

func (l *list) add(t *target, values ...float64) {
	t.position = len(l.targets)
	l.targets = append(l.targets, t)
	slices.Sort(values)
	for _, value := range slices.Compact(values) {
		l.byValue = append(l.byValue, entry{value, t})
	}
}

func (l *list) sorted() *list {
	slices.SortStableFunc(l.byValue, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	return l
}

// near appends the targets that are filed within reach of a value.
func (l *list) near(found []*target, value, reach float64) []*target {
	const most = 200 // a number that fits more says nothing
	i := sort.Search(len(l.byValue), func(i int) bool { return l.byValue[i].value >= value-reach })
	for ; i < len(l.byValue) && l.byValue[i].value <= value+reach && len(found) < most; i++ {
		if t := l.byValue[i].target; !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	return found
}

// choice is the cost of going to any target, from anywhere. It has a floor,
// because a document meets even a short list by chance.
func (l *list) choice() float64 { return math.Log(float64(max(len(l.targets), 200))) + 3 }

// omission is the cost of leaving some targets out.
func (l *list) omission(count int) float64 {
	if count == 0 {
		return 0
	}
	return l.firstOmission + l.nextOmission*float64(count-1)
}
