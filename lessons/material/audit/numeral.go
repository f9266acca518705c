package audit

import (
	"math"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A numeral is a number of the document, as the audit works on it.
type numeral struct {
	*document.Number
	value, unit float64
	unscaled    float64 // its digits, without their exponent or percent sign
	digits      int     // how many are significant
	rank        int     // how many numbers up to this one are not incidental
	tie         *tie
	guess       *target // a result that it equals in its turn, which is too little for a tie but enough for a draft
}

func numeralOf(n *document.Number) *numeral {
	digits := len(strings.Replace(strings.TrimLeft(n.Digits, "-0."), ".", "", 1))
	if n.Decimals() == 0 { // The zeros of 1000 are seldom measured.
		digits = len(strings.Trim(n.Digits, "-0"))
	}
	return &numeral{Number: n, value: n.Value(), unit: n.Unit(), unscaled: digitsValue(n.Printed), digits: max(digits, 1)}
}

// weight is the number of digits in which the numeral's agreement is no accident. Zeros and ones are everywhere.
func (n *numeral) weight() int {
	if n.unit == 1 && math.Abs(n.value) <= 1 {
		return 0
	}
	return n.digits
}

// isOpen reports whether the numeral is untied, and could be a result although no figure says so.
func (n *numeral) isOpen() bool {
	return n.tie == nil && !n.Incidental && n.Passage.Kind != document.Code
}

// reach is how far a result may lie from the numeral and still be shown by it. A small whole number must be exact,
// since nobody writes 1 for 0.8.
func (n *numeral) reach() float64 {
	const exact = 1e-9
	if n.unit == 1 && math.Abs(n.value) < 10 {
		return exact
	}
	return n.unit/2*(1+exact) + math.Abs(n.value)*1e-15
}

// agrees reports whether the numeral has the very digits of a published figure, or is a result rounded.
func (n *numeral) agrees(t *target) bool {
	if t.figure != nil {
		return n.unscaled == t.value && n.Decimals() == t.figure.Number.Decimals() &&
			n.scaled(t).Exponent == t.figure.Number.Exponent
	}
	if n.Percent && math.Abs(t.value) > 1 && math.Abs(n.unscaled-t.value) <= 100*n.reach() {
		return true // The result itself counts in per cent.
	}
	return math.Abs(n.value-t.value) <= n.reach()
}

// scaled returns the numeral at the scale of a target. A text may say "thousand" or "per cent" in words or once for a
// whole column, and a result may itself count in per cent.
func (n *numeral) scaled(t *target) lessons.Printed {
	other, want := lessons.Printed{Digits: n.Digits}, t.value
	if t.figure != nil {
		f := t.figure.Number
		other.Exponent, other.Percent, want = f.Exponent, f.Percent, t.value*math.Pow10(f.Exponent)
	}
	mayBeMeant := n.Exponent == 0 && (other.Percent || other.Exponent > 0) ||
		n.Percent && other.Exponent == 0 && math.Abs(want) > 1
	if mayBeMeant && ratio(n.unscaled*math.Pow10(other.Exponent), want) <= ratio(n.value, want) {
		return other
	}
	return n.Printed
}

// shows reports whether the numeral is a right print of a target's result, whatever was published.
func (n *numeral) shows(t *target) bool { return t.result != nil && t.result.shownBy(n.scaled(t)) }

func (n *numeral) tieTo(t *target, by Evidence) { n.tie = &tie{t, n.scaled(t), by} }

// A number that is this many times too large or too small is more likely another quantity than a misprint.
const mostRatio = 4

// ratio returns how many times the larger of two sizes holds the smaller.
func ratio(a, b float64) float64 {
	a, b = math.Abs(a)+math.SmallestNonzeroFloat64, math.Abs(b)+math.SmallestNonzeroFloat64
	return max(a/b, b/a)
}

// resembles reports whether a printed number is within a tenth of a value, or one slip away from it.
func resembles(p lessons.Printed, value float64) bool {
	return ratio(p.Value(), value) < 1.1 || isSlip(p, value)
}

// isSlip reports whether a printed number has a value's digits but for one, for the order of two, or for the sign.
func isSlip(p lessons.Printed, value float64) bool {
	a, b := strings.TrimPrefix(p.Digits, "-"), strings.TrimPrefix(p.Reprint(value).Digits, "-")
	if len(a) != len(b) || len(a) < 3 { // Any two short numbers are one slip apart.
		return false
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return len(a) <= 1 || a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// loosely reports whether words beside a numeral in prose could make it a value: "about 1500" for 1521, "1.3 billion"
// or "16 per cent". Such a numeral is never called wrong.
func (n *numeral) loosely(value float64) bool {
	if n.Passage.Kind == document.Output || n.FillsCell() || n.Exponent != 0 || n.value == 0 {
		return false
	}
	for _, scale := range []float64{0.01, 1e3, 1e4, 1e6, 1e9} {
		if rounds(value/scale, n.value, n.unit) {
			return true
		}
	}
	zeros := len(n.Digits) - len(strings.TrimRight(n.Digits, "0"))
	return n.unit == 1 && zeros >= 2 && rounds(value, n.value, math.Pow10(zeros))
}
