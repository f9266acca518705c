package tablefile

import (
	"bytes"
	"errors"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A notation is how a file writes numbers.
type notation struct {
	decimal byte // point or comma
	certain bool // so the other mark can only separate thousands
}

// findNotation takes the decimal mark from the numbers that can be read in only one
// way. Without any, it is a comma in a file of semicolons and a point in any other.
func findNotation(body iter.Seq2[record, error], separator byte) notation {
	const enough = 200
	points, commas := 0, 0
	for r, err := range body {
		if err != nil || points+commas >= enough {
			break
		}
		for _, cell := range r.cells {
			if bytes.IndexByte(cell, '.') < 0 && bytes.IndexByte(cell, ',') < 0 {
				continue
			}
			if point, comma := readings(unquote(string(cell))); point && !comma {
				points++
			} else if comma && !point {
				commas++
			}
		}
	}
	switch {
	case points > commas:
		return notation{'.', commas == 0}
	case commas > points:
		return notation{',', points == 0 && separator != ','}
	case separator == ';':
		return notation{',', false}
	}
	return notation{'.', false}
}

// readings reports whether a cell is a number with each decimal mark.
func readings(cell string) (point, comma bool) {
	return notation{'.', true}.reads(cell), notation{',', true}.reads(cell)
}

func (n notation) reads(cell string) bool {
	_, _, ok := n.parse(cell)
	return ok
}

// parse returns the float nearest to a number, and whether it is written as
// an integer.
func (n notation) parse(cell string) (v float64, integer, ok bool) {
	if v, integer, ok = n.parseShort(cell); ok {
		return v, integer, true
	}
	plain, ok := n.plain(strings.TrimSpace(cell))
	if !ok {
		return 0, false, false
	}
	v, err := strconv.ParseFloat(plain, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(v) {
		return 0, false, false
	}
	return v, v == math.Trunc(v) && !strings.ContainsAny(plain, ".eEiI"), true
}

// parseShort reads what nearly all cells are: a sign, a mark and digits that
// fit in a word.
func (n notation) parseShort(cell string) (v float64, integer, ok bool) {
	const mostDigits = len(powersOfTen) - 1
	if cell == "" {
		return 0, false, false
	}
	start := 0
	if cell[0] == '-' {
		start = 1
	}
	mantissa, end := accumulate(0, cell, start)
	digits, decimals := end-start, 0
	if integer = end == len(cell); !integer && cell[end] == n.decimal {
		mark := end
		mantissa, end = accumulate(mantissa, cell, mark+1)
		decimals = end - mark - 1
	}
	if digits += decimals; end < len(cell) || digits == 0 || digits > mostDigits {
		return 0, false, false
	}
	// Setting the sign bit spares a branch that signed data would mispredict.
	magnitude := quotient(mantissa, powersOfTen[decimals])
	return math.Float64frombits(math.Float64bits(magnitude) | uint64(start)<<63), integer, true
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

func accumulate(mantissa uint64, cell string, i int) (_ uint64, end int) {
	for ; i < len(cell) && cell[i]-'0' <= 9; i++ {
		mantissa = 10*mantissa + uint64(cell[i]-'0')
	}
	return mantissa, i
}

// quotient returns the float nearest to a over a power of ten. It divides to
// 62 bits or more and folds the remainder into the last, so that the
// conversion to 53 is the only rounding.
func quotient(a, power uint64) float64 {
	// Up to 15 digits, both are exact as floats. The true bound of 1<<53 would cut through the numbers that are
	// written in full, with 16 or 17 digits, and the processor would mispredict this branch.
	if a < 1e15 {
		return float64(a) / float64(power)
	}
	aShift, powerShift := bits.LeadingZeros64(a), bits.LeadingZeros64(power)
	a <<= aShift
	q, remainder := bits.Div64(a>>2, a<<62, power<<powerShift)
	const exponentBias, fractionBits = 1023, 52
	scale := math.Float64frombits(uint64(exponentBias+powerShift-aShift-62) << fractionBits)
	return float64(int64(q|min(remainder, 1))) * scale
}

// plain respells a number for strconv: with a decimal point, an ASCII minus
// and no separators, which must stand between groups of three digits.
func (n notation) plain(cell string) (string, bool) {
	sign, rest := "", cell
	for _, prefix := range [...]string{"-", "+", "−"} {
		if after, found := strings.CutPrefix(cell, prefix); found {
			sign, rest = prefix, after
		}
	}
	lead := leadingDigits(rest)
	if lead == 0 && !strings.HasPrefix(rest, string(n.decimal)) {
		return cell, strings.EqualFold(rest, "inf") || strings.EqualFold(rest, "infinity")
	}
	whole, rest := rest[:lead], rest[lead:]
	separator, size := utf8.DecodeRuneInString(rest)
	if lead > 0 && lead <= 3 && whole[0] != '0' && n.groupsWith(separator) {
		groups := rest
		for strings.HasPrefix(rest, groups[:size]) && leadingDigits(rest[size:]) == 3 {
			rest = rest[size+3:]
		}
		whole += strings.ReplaceAll(groups[:len(groups)-len(rest)], groups[:size], "")
	}
	fraction, marked := strings.CutPrefix(rest, string(n.decimal))
	if !marked && rest != "" && rest[0] != 'e' && rest[0] != 'E' || strings.Contains(rest, "_") {
		return "", false
	}
	if len(whole) == lead && sign != "−" && (!marked || n.decimal == '.') {
		return cell, true
	}
	if marked {
		whole += "."
	}
	return strings.Replace(sign, "−", "-", 1) + whole + fraction, true
}

func (n notation) groupsWith(r rune) bool {
	switch r {
	case ' ', '\u00a0', '\u202f', '\'', '’':
		return true
	case '.', ',':
		return n.certain && byte(r) != n.decimal
	}
	return false
}

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// isMissing has the spellings that pandas takes for a missing value.
func isMissing(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "NULL", "null", "None",
		"NaN", "nan", "-NaN", "-nan", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN":
		return true
	}
	return false
}
