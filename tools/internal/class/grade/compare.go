package grade

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
)

// Unit returns the worth of the last digit that a question asks for.
func Unit(q lessons.Question) float64 { return math.Pow10(-q.Decimals) }

// snap rounds to the digits that a question asks for.
func snap(q lessons.Question, x float64) float64 {
	return math.Round(x*math.Pow10(q.Decimals))/math.Pow10(q.Decimals) + 0 // Adding zero turns -0 into 0.
}

// rounds reports whether written is exact rounded to a unit, either way at a tie.
func rounds(written, exact, unit, slack float64) bool {
	return math.Abs(written-exact) <= unit/2+slack+lastBits(exact, unit)
}

// halfway reports whether x lies between two roundings, give or take slack.
func halfway(q lessons.Question, x, slack float64) bool {
	return math.Abs(x-snap(q, x)) >= Unit(q)/2-slack-lastBits(x, Unit(q))
}

// lastBits bounds what floating point alone can do to a value: a millionth of the last digit asked for, or some
// tens of its own last bits if it is very large.
func lastBits(x, unit float64) float64 { return 1e-6*unit + 1e-14*math.Abs(x) }

// matches reports whether an answer gives a value, which may be off by slack.
// Further digits must round to the right ones, and dropped zeros are implied.
func matches(q lessons.Question, a answer.Answer, value golden.Value, slack float64) bool {
	exact, isNumber := value.Number()
	switch {
	case a.State != answer.Readable || value.IsNull():
		return false
	case q.Kind == lessons.Decimal:
		written := a.Number.Value
		if halfway(q, written, 0) { // It rounds neither way, so its own last digit must be right.
			return isNumber && rounds(written, exact, Unit(q)/10, q.Noise)
		}
		return isNumber && rounds(snap(q, written), exact, Unit(q), slack)
	case q.Kind == lessons.Whole:
		return a.Number.Value == exact
	case q.Kind == lessons.YesOrNo:
		return value.Any() == a.Truth
	case isNumber: // A label such as 10 may be written 10.0.
		written, err := strconv.ParseFloat(strings.Replace(a.Label, ",", ".", 1), 64)
		return err == nil && written == exact
	}
	return a.Label == answer.Fold(value.Key())
}

// tooFewDigits reports whether an answer is the value, rounded more than was asked.
func tooFewDigits(q lessons.Question, a answer.Answer, value golden.Value) bool {
	exact, _ := value.Number()
	return q.Kind == lessons.Decimal && a.Number.Decimals < q.Decimals &&
		a.Number.Unit() < math.Abs(exact) && rounds(a.Number.Value, exact, a.Number.Unit(), 0)
}

// offByPercent reports whether an answer is the value in the other form of a
// share: 78.4 for 0.784, or 0.784 for 78.4.
func offByPercent(q lessons.Question, a answer.Answer, value golden.Value) bool {
	exact, _ := value.Number()
	if q.Kind != lessons.Decimal || snap(q, exact) == 0 {
		return false
	}
	asShare, asPercent := a, a
	asShare.Number.Value /= 100
	asPercent.Number.Value *= 100
	return math.Abs(exact) <= 1 && matches(q, asShare, value, 0) ||
		math.Abs(a.Number.Value) <= 1 && matches(q, asPercent, value, 0)
}

// amongOtherWords reports whether an answer holds a label and more, as
// num__duration holds duration.
func amongOtherWords(q lessons.Question, a answer.Answer, value golden.Value) bool {
	words := func(label string) string {
		apart := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '.' }
		return " " + strings.Join(strings.FieldsFunc(label, apart), " ") + " "
	}
	written, label := words(a.Label), words(answer.Fold(value.Key()))
	return q.Kind == lessons.Label && written != label && strings.Contains(written, label)
}

// Spell writes a value as a question asks for it.
func Spell(q lessons.Question, value golden.Value) string {
	number, isNumber := value.Number()
	switch {
	case isNumber && q.Kind == lessons.Decimal:
		return fmt.Sprintf("%.*f", max(q.Decimals, 0), snap(q, number))
	case value.Any() == true:
		return "yes"
	case value.Any() == false:
		return "no"
	case value.IsNull():
		return ""
	}
	return value.Key()
}

// NearBoundary reports whether the question's noise could change a value's digits.
func NearBoundary(q lessons.Question, value golden.Value) bool {
	exact, _ := value.Number()
	return q.Kind == lessons.Decimal && halfway(q, exact, q.Noise)
}

// CouldPass reports whether a student who got one value, give or take the
// question's noise and at any precision, could be marked right against another.
func CouldPass(q lessons.Question, got, key golden.Value) bool {
	if q.Kind != lessons.Decimal {
		return answer.Fold(got.Key()) == answer.Fold(key.Key())
	}
	x, _ := got.Number()
	exact, _ := key.Number()
	// The second test is for an answer written halfway between two roundings, which [matches] accepts within a
	// twentieth of a digit of the key. The student's own value may lie as far again from what they wrote.
	return rounds(x, snap(q, exact), Unit(q), q.Noise) || rounds(x, exact, Unit(q)/5, 2*q.Noise)
}
