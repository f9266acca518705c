// Package output compares what a notebook's cell shows by value, whatever its form.
//
// [Read] reduces the outputs of a cell to a list of numbers and words, leaving out what only depends on the
// versions of the libraries. [Compare] aligns two such lists.
package output

import (
	"math"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// A Value is one number, word or gap of an output.
type Value struct {
	Kind Kind
	Text string // as it is printed
	Form Form

	Printed lessons.Printed // of a Number
	Number  float64         // what the digits say, so 0.162 for 16.2%
	Exact   float64         // the float that was printed, where that is known, and otherwise Number

	Context string // the line of the output that holds it
	Line    int    // of the notebook's file, if the output is stored there
	Source  int    // the [Piece.Source] of its piece

	row      int    // counts the lines of the cell's outputs
	optional bool   // some versions print it and some do not
	keyword  string // the argument that it belongs to, in the likes of SVC(C=10)
	single   bool   // it may be a float32
	complete bool   // no digit of it was rounded away
}

// A Kind is a sort of [Value].
type Kind uint8

// The kinds of values. True and False are numbers, since libraries have changed between them and 1 and 0.
const (
	Word Kind = iota
	Number
	Ellipsis  // stands for values that a long array or table leaves out
	Unchecked // stands for anything, as a picture or a timing does
)

// A Form is a way in which a cell shows values. Each is compared apart, since Jupyter does not keep their order.
type Form uint8

// The forms. A table is shown twice, as HTML and as text.
const (
	Printed Form = iota
	Displayed
	Table
	TableText
)

// Checked reports whether the value is a word or a number.
func (v *Value) Checked() bool { return v.Kind == Word || v.Kind == Number }

// IsWhole reports whether a number is printed as a count is.
func (v *Value) IsWhole() bool {
	return v.Kind == Number && (v.IsTruth() || !strings.ContainsAny(v.Text, ".eE%"))
}

// IsTruth reports whether the value is True or False.
func (v *Value) IsTruth() bool { return v.Text == "True" || v.Text == "False" }

// Golden returns the value as a result holds it, with every digit that is known.
func (v *Value) Golden() golden.Value {
	switch {
	case v.IsTruth():
		return golden.ValueOf(v.Text == "True")
	case v.Kind != Number:
		return golden.ValueOf(v.Text)
	case v.IsWhole() && math.Abs(v.Number) < 1<<53:
		return golden.ValueOf(int64(v.Number))
	}
	return golden.ValueOf(v.Exact)
}

// Significant counts the digits of a number, from its first that is not zero.
func (v *Value) Significant() int { return Significant(v.Printed) }

// Significant counts the digits of a printed number, from its first that is not zero.
func Significant(p lessons.Printed) int {
	return len(strings.TrimLeft(strings.ReplaceAll(p.Digits, ".", ""), "-0"))
}

// float32Noise is to a float32 what the goldens' tolerance is to a float64: the last bits of a few operations.
const float32Noise = 1e-5

// agrees reports whether a computed value is the stored one: the same but for the last bits, or the same
// number to fewer digits.
func agrees(stored, computed *Value) bool {
	if stored.Kind != Number || computed.Kind != Number {
		return stored.Kind == computed.Kind && (stored.Kind != Word || stored.Text == computed.Text)
	}
	if stored.IsWhole() && computed.IsWhole() {
		return stored.Printed.Digits == computed.Printed.Digits
	}
	noise := golden.DefaultTolerance.Around(stored.Number)
	if stored.single || computed.single {
		noise = max(noise, float32Noise*math.Abs(stored.Number))
	}
	// Python drops trailing zeros, so a short number such as 0.9 or 1.0 is exact. A stored one with two decimals
	// may have been rounded by its author, and a computed one with six by pandas or NumPy.
	switch p, q := stored.Printed, computed.Printed; {
	case stored.complete:
	case p.Unit() > q.Unit() && (p.Decimals() >= 2 && stored.Significant() >= 2 || hasSixDigits(stored)):
		noise += p.Unit() / 2
	case p.Unit() < q.Unit() && hasSixDigits(computed):
		noise += q.Unit() / 2
	}
	return math.Abs(stored.Number-computed.Number) <= noise
}

func hasSixDigits(v *Value) bool {
	return !v.IsWhole() && max(v.Printed.Decimals(), v.Significant()) >= 6
}

// FromGolden returns a value that has every digit of a result's.
func FromGolden(g golden.Value) Value {
	switch g := g.Any().(type) {
	case bool:
		return truth(g)
	case string:
		if g == "..." {
			return Value{Kind: Ellipsis, Text: g}
		}
		return Value{Text: g}
	}
	number, _ := g.Number()
	printed, _ := lessons.ParsePrinted(g.String())
	return Value{Kind: Number, Text: g.String(), Printed: printed, Number: number, Exact: number, complete: true}
}

func truth(holds bool) Value {
	if holds {
		return Value{Kind: Number, Text: "True", Printed: lessons.Printed{Digits: "1"}, Number: 1, Exact: 1}
	}
	return Value{Kind: Number, Text: "False", Printed: lessons.Printed{Digits: "0"}}
}
