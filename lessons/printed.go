package lessons

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Printed is a number as a text prints it, which fixes its precision:
// 0.796, 16.2%, 2.18e-11, or 82e3 for "82 thousand".
type Printed struct {
	Digits   string // such as -16.2
	Exponent int    // -2 for a percentage
	Percent  bool

	// NumPy says that the text rounded as np.round does, by scaling, and not
	// as Python's round and format do, from the exact binary value.
	NumPy bool
}

// mostDigits bounds a number's length and exponent. A float64 reaches about 1e308.
const mostDigits = 300

// ParsePrinted reads what [Printed.String] writes.
func ParsePrinted(text string) (p Printed, err error) {
	digits, exponent, scaled := strings.Cut(text, "e")
	if scaled {
		p.Exponent, err = strconv.Atoi(exponent)
	} else if digits, p.Percent = strings.CutSuffix(text, "%"); p.Percent {
		p.Exponent = -2
	}
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(digits, "-"), ".")
	tooLarge := max(p.Exponent, -p.Exponent, len(digits)) > mostDigits
	if err != nil || !allDigits(whole) || hasPoint && !allDigits(fraction) || tooLarge {
		return Printed{}, fmt.Errorf("%.40q is not a number such as 0.796, 16.2%% or 2.18e-11", text)
	}
	p.Digits = digits
	return p, nil
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (p Printed) String() string {
	switch {
	case p.Percent:
		return p.Digits + "%"
	case p.Exponent != 0:
		return fmt.Sprintf("%se%d", p.Digits, p.Exponent)
	}
	return p.Digits
}

// Decimals counts the digits after the point.
func (p Printed) Decimals() int {
	_, fraction, _ := strings.Cut(p.Digits, ".")
	return len(fraction)
}

// Value returns the number that was printed.
func (p Printed) Value() float64 {
	text := p.Digits
	if p.Exponent != 0 {
		text += "e" + strconv.Itoa(p.Exponent)
	}
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// Unit returns the place value of the last printed digit.
func (p Printed) Unit() float64 { return math.Pow10(p.Exponent - p.Decimals()) }

// Reprint prints another number in the same way.
func (p Printed) Reprint(number float64) Printed {
	decimals := p.Decimals()
	if p.Exponent < 0 {
		number *= math.Pow10(-p.Exponent)
	} else {
		number /= math.Pow10(p.Exponent)
	}
	if p.NumPy {
		number = math.RoundToEven(number*math.Pow10(decimals)) / math.Pow10(decimals)
	}
	p.Digits = strconv.FormatFloat(number, 'f', decimals, 64)
	if p.Value() == 0 {
		p.Digits = strings.TrimPrefix(p.Digits, "-")
	}
	return p
}

// Correction prints the number that should stand in place of p. It adds decimals where p's would leave fewer than two
// significant digits, so that 0.333 is not shown as 0. An erratum gets three, since its precision may be its mistake.
func (p Printed) Correction(number float64, isErratum bool) Printed {
	significant := 2
	if isErratum {
		significant = 3
	}
	p = p.Reprint(number)
	for p.Value() != number && math.Abs(number) < p.Unit()*math.Pow10(significant-1) && len(p.Digits) < mostDigits {
		p.Digits = "0." + strings.Repeat("0", p.Decimals()+1)
		p = p.Reprint(number)
	}
	return p
}

// Shows reports whether number, printed in the same way, has the same digits.
func (p Printed) Shows(number float64) bool { return p.Reprint(number).Value() == p.Value() }
