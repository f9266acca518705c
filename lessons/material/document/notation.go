package document

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The ways to write each part of a number, LaTeX's included.
var (
	narrowSpaces = []string{"\u00a0", "\u202f", "\u2009", `\,`, `\;`, `\ `, "~"}
	separators   = append([]string{".", ",", "{,}", "'", "’"}, narrowSpaces...)
	spaces       = append([]string{" ", "$"}, narrowSpaces...)
	timesSigns   = []string{"×", "·", "⋅", "*", "x", `\times`, `\cdot`}
	percentSigns = []string{"%", `\%`}
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
)

// prefix returns the length of the first option that text starts with, or 0.
func prefix(text string, options []string) int {
	for _, option := range options {
		if text != "" && text[0] == option[0] && strings.HasPrefix(text, option) {
			return len(option)
		}
	}
	return 0
}

func countDigits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// digitRun returns the digits at the start of text, and any separators between them.
func digitRun(text string) string {
	for end := countDigits(text); ; {
		gap := prefix(text[end:], separators)
		more := countDigits(text[end+gap:])
		if more == 0 || gap > 0 && more != 3 && prefix(text[end:], narrowSpaces) > 0 {
			return text[:end]
		}
		end += gap + more
	}
}

// spacedGroups returns the start of text if it is digits in groups of three
// with plain spaces between, which may as well be several numbers.
func spacedGroups(text string) string {
	const mostGroups = 4 // which reaches the trillions
	first := countDigits(text)
	end := first
	for range mostGroups {
		if !strings.HasPrefix(text[end:], " ") || countDigits(text[end+1:]) != 3 {
			break
		}
		end += len(" 000")
	}
	if end == first {
		return ""
	}
	return text[:end-3+len(digitRun(text[end-3:]))]
}

// decimal reads digits with at most one point or comma.
func decimal(run string) (digits string, ok bool) {
	whole := countDigits(run)
	if whole == len(run) {
		return run, run != ""
	}
	mark := prefix(run[whole:], separators[:3])
	fraction := run[whole+mark:]
	switch {
	case mark == 0 || countDigits(fraction) < len(fraction):
		return "", false
	case whole == 0:
		return "0." + fraction, true
	case run[whole] == '.':
		return run, true
	}
	return run[:whole] + "." + fraction, true
}

// grouped reads digits whose thousands are set apart, with or without decimals.
func grouped(run string) (digits string, ok bool) {
	first := countDigits(run)
	if first == 0 || first > 3 || first == len(run) || run[0] == '0' {
		return "", false
	}
	separator, end := run[first:first+max(prefix(run[first:], separators), 1)], first
	for strings.HasPrefix(run[end:], separator) && countDigits(run[end+len(separator):]) == 3 {
		end += len(separator) + 3
	}
	if end == first || strings.HasPrefix(run[end:], separator) {
		return "", false
	}
	return decimal(strings.ReplaceAll(run[:end], separator, "") + run[end:])
}

func percentSign(text string) (length int) {
	gap := prefix(text, spaces)
	if sign := prefix(text[gap:], percentSigns); sign > 0 {
		return gap + sign
	}
	return 0
}

// exponentOf reads e-11, ×10⁻¹¹ or \cdot 10^{-11}.
func exponentOf(text string) (exponent, length int) {
	if strings.HasPrefix(text, "e") || strings.HasPrefix(text, "E") {
		if exponent, length = signed(text[1:]); length > 0 {
			return exponent, 1 + length
		}
	}
	at := prefix(text, spaces)
	times := prefix(text[at:], timesSigns)
	if times == 0 {
		return 0, 0
	}
	at += times + prefix(text[at+times:], spaces)
	if rest, found := strings.CutPrefix(text[at:], "10"); found {
		if exponent, length = power(rest); length > 0 {
			return exponent, at + len("10") + length
		}
	}
	return 0, 0
}

// power reads ^-11, ^{-11} or ⁻¹¹.
func power(text string) (exponent, length int) {
	if rest, found := strings.CutPrefix(text, "^"); found {
		inner, braced := strings.CutPrefix(rest, "{")
		if exponent, length = signed(inner); length == 0 {
			return 0, 0
		} else if braced && strings.HasPrefix(inner[length:], "}") {
			length++
		}
		return exponent, len(text) - len(inner) + length
	}
	if text == "" || text[0] < utf8.RuneSelf {
		return 0, 0
	}
	var plain []byte
	for _, r := range text {
		if digit := slices.Index(superscripts, r); digit >= 0 {
			plain = append(plain, '0'+byte(digit))
		} else if r == '⁻' && plain == nil {
			plain = append(plain, '-')
		} else {
			break
		}
		length += utf8.RuneLen(r)
	}
	if exponent, read := signed(string(plain)); read > 0 {
		return exponent, length
	}
	return 0, 0
}

// signed reads an exponent that a float can have.
func signed(text string) (value, length int) {
	const largest = 250 // With its digits, the number must stay below 1e308.
	sign := prefix(text, []string{"-", "−", "+"})
	length = sign + countDigits(text[sign:])
	value, err := strconv.Atoi(text[sign:length])
	if err != nil || value > largest {
		return 0, 0
	}
	if sign > 0 && text[0] != '+' {
		value = -value
	}
	return value, length
}
