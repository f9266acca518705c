package audit

import (
	"math"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A numeral is a number of the document, with what its digits alone say.
type numeral struct {
	*document.Number
	value, unit float64
	worth       float64 // of its agreeing with a target
}

func numeralOf(n *document.Number) numeral {
	digits, zeros := 0.0, 0.0 // the significant ones, of which trailing zeros count half
	for _, c := range []byte(n.Digits) {
		if '1' <= c && c <= '9' {
			digits, zeros = digits+zeros+1, 0
		} else if c == '0' && digits > 0 {
			zeros++
		}
	}
	worth := min(math.Ln10*max(digits+zeros/2, float64(n.Decimals())*0.75, 1)-1.2, 11)
	value := n.Value()
	if n.Percent {
		worth++
	} else if isYear := n.Decimals() == 0 && 1990 <= value && value <= 2040; isYear {
		worth = 3.5
	}
	return numeral{n, value, n.Unit(), worth - oddness(n)}
}

// oddness is the cost of taking a number for a figure at all.
func oddness(n *document.Number) (cost float64) {
	if n.Incidental {
		cost += 2.5
	}
	if n.Unusual {
		cost += 1.5
	}
	return cost
}

// rounds reports whether value, printed to a unit, can give printed. At an
// exact half both neighbours do, since authors and libraries round differently.
func rounds(value, printed, unit float64) bool {
	return math.Abs(value-printed) <= unit/2*(1+1e-9)+math.Abs(value)*1e-15
}

func (r *result) shownBy(p lessons.Printed) bool { return rounds(r.number, p.Value(), p.Unit()) }

func (r *result) overPrecise(p lessons.Printed) bool {
	return r.noise > p.Unit()/2 && math.Abs(p.Value()-r.number) <= r.noise+p.Unit()/2
}

// reprint prints the result as p is printed, with more decimals if it would
// otherwise vanish.
func (r *result) reprint(p lessons.Printed) lessons.Printed {
	if p.Decimals() == 0 && p.Exponent == 0 && math.Abs(r.number) < 10 && r.number != math.Round(r.number) {
		p.Digits = "0.000"
	}
	return p.Reprint(r.number)
}

// candidates appends the targets that a numeral may agree with.
func (l *list) candidates(found []*target, n numeral) []*target {
	if n.Percent { // the result may itself count in per cent
		found = l.near(found, n.value*100, n.unit*50.001)
	}
	reach := n.unit * 0.50001
	if n.unit == 1 && math.Abs(n.value) < 10 {
		reach = 0.01
	}
	return l.near(found, n.value, reach+math.Abs(n.value)*1e-9)
}

// scaled returns the numeral at the scale nearest to the target's: a text may
// say "thousand" or "per cent" in words, or once for a whole column.
func (n numeral) scaled(t *target) (p lessons.Printed, value, unit float64) {
	exponent, want := n.Exponent, t.printed
	switch {
	case t.figure != nil && n.Exponent == 0 && (t.figure.Number.Percent || t.figure.Number.Exponent >= 0):
		exponent = t.figure.Number.Exponent
	case n.Percent && t.figure == nil:
		exponent, want = 0, t.result.number
	case n.Percent && !t.figure.Number.Percent:
		exponent = 0
	}
	if exponent == n.Exponent {
		return n.Printed, n.value, n.unit
	}
	factor := math.Pow10(exponent - n.Exponent)
	if ratio(n.value*factor, want) >= ratio(n.value, want) || n.Percent && math.Abs(want) <= 1 {
		return n.Printed, n.value, n.unit
	}
	p = lessons.Printed{Digits: n.Digits, Exponent: exponent, Percent: n.Exponent == 0 && t.figure.Number.Percent}
	return p, n.value * factor, n.unit * factor
}

// ratio returns how many times larger the larger of two sizes is.
func ratio(a, b float64) float64 {
	const tiny = 1e-300
	a, b = math.Abs(a)+tiny, math.Abs(b)+tiny
	return max(a/b, b/a)
}

// agreement is the evidence that a numeral is the target, if its digits agree
// with the result or with the published figure.
func (n numeral) agreement(t *target) (worth float64, agrees bool) {
	p, value, unit := n.scaled(t)
	if unit == 1 && math.Abs(value) < 10 && (t.figure == nil || t.printed != value) {
		unit = 0.02 // "1" does not stand for 0.8
	}
	asPublished := t.figure != nil && rounds(t.printed, value, unit)
	if !asPublished && (t.result == nil || !rounds(t.result.number, value, unit+2*t.result.noise)) {
		return 0, false
	}
	if !asPublished && t.result.noise > unit { // digits of noise agree with anything
		return min(n.worth, math.Log1p(math.Abs(value)/t.result.noise)), true
	}
	if t.figure != nil && (p.Decimals() != t.figure.Number.Decimals() || n.Percent != t.figure.Number.Percent) {
		return n.worth - 2.5, true
	}
	return n.worth, true
}

// never is the cost of what cannot be.
const never = 1000.0

// misprint is the cost of taking a numeral for a wrong print of the target. It
// is least for the same form and nearly the same digits.
func (n numeral) misprint(t *target) float64 {
	p, value, unit := n.scaled(t)
	var usual lessons.Printed
	want := t.printed
	switch {
	case t.figure != nil:
		usual = *t.figure.Number
	case t.result.figures != nil:
		usual, want = *t.result.figures[0].figure.Number, t.result.number
	default:
		usual, want = p, t.result.number
		if _, isCount := t.result.value.Any().(int64); isCount {
			usual = lessons.Printed{}
		} else if unit == 1 && math.Abs(want) < 10 {
			usual = lessons.Printed{Digits: "0.0"}
		}
	}
	cost := 0.3 + oddness(n.Number)
	switch isWhole := unit >= 1; {
	case p.Percent != usual.Percent || isWhole != (usual.Exponent >= usual.Decimals()):
		cost += 2.5
	case p.Decimals() != usual.Decimals():
		cost += 1.2
	case isWhole:
		cost += 0.4
	}
	switch times := ratio(value, want); {
	case times < 1.5 && n.approximates(want) || times > 50 && n.abbreviates(want):
		return never
	case times < 1.1 || oneSlipApart(p.Digits, usual.Digits) && t.figure != nil:
	case times < 10 || math.Abs(value) <= 1 && math.Abs(want) <= 1:
		cost += 0.6
	default:
		cost += 1.2
	}
	return cost
}

// asLabel is the cost of taking for a misprint what names the row of the target
// at a position, or of one just after.
func (l *list) asLabel(n numeral, position int) float64 {
	for _, t := range l.targets[position:min(position+3, len(l.targets))] {
		if t.result != nil && !t.result.isKey && t.result.rowNumber == n.value {
			return 2.5
		}
	}
	return 0
}

// approximates reports whether a round numeral may be "about" a value: 1500 for 1521.
func (n numeral) approximates(value float64) bool {
	zeros := len(n.Digits) - len(strings.TrimRight(n.Digits, "0"))
	return n.unit == 1 && zeros >= 2 && rounds(value, n.value, math.Pow10(zeros))
}

// abbreviates reports whether a word after the numeral may make it a value, as
// in "1.3 billion" or "16 per cent".
func (n numeral) abbreviates(value float64) bool {
	for _, scale := range []float64{0.01, 1e3, 1e4, 1e6, 1e9} {
		if n.Exponent == 0 && n.value != 0 && rounds(value/scale, n.value, n.unit) {
			return true
		}
	}
	return false
}

// oneSlipApart reports whether two numbers of three digits or more differ in
// one digit, in the order of two, or in sign.
func oneSlipApart(a, b string) bool {
	a, b = strings.TrimPrefix(a, "-"), strings.TrimPrefix(b, "-")
	if len(a) != len(b) || len(a) < 3 {
		return false
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return len(a) <= 1 || a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

func (n numeral) tieTo(t *target, agrees bool, by Evidence) *tie {
	p, _, _ := n.scaled(t)
	return &tie{target: t, printed: p, agrees: agrees, by: by}
}
