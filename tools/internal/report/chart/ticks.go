package chart

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tick struct {
	value float64
	label string
}

const (
	// More ticks than this crowd the height of a chart.
	mostTicks = 8

	// phoneWidth is how many characters fit under a chart on a narrow phone.
	phoneWidth = 34
)

func fitsBeside(ticks []tick) bool { return len(ticks) <= mostTicks }

func fitsBelow(ticks []tick) bool {
	return len(ticks) <= 2 || fitsBeside(ticks) && len(ticks)*(widest(ticks)+1) <= phoneWidth
}

func widest(ticks []tick) (width int) {
	for _, t := range ticks {
		width = max(width, utf8.RuneCountInString(t.label))
	}
	return width
}

// ticks returns the finest round values that fit.
func (a axis) ticks(fits func([]tick) bool) []tick {
	if !a.log {
		return a.even(a.low, a.high, fits)
	}
	if a.high-a.low < 1 {
		return a.even(math.Pow(10, a.low), math.Pow(10, a.high), fits)
	}
	ticks := a.decades(1, 1, 2, 5)
	for stride := 1; !fits(ticks); stride++ {
		ticks = a.decades(stride, 1)
	}
	return ticks
}

// even steps by 1, 2 or 5 times a power of ten.
func (a axis) even(low, high float64, fits func([]tick) bool) []tick {
	const slack = 1e-9 // keeps a tick that lies on an end
	exponent := int(math.Floor(math.Log10(high-low))) - 1
	if a.whole {
		exponent = max(exponent, 0)
	}
	for ; ; exponent++ {
		for _, multiple := range []float64{1, 2, 5} {
			var ticks []tick
			step := multiple * math.Pow10(exponent)
			first := math.Ceil(low/step - slack)
			for i := range int(math.Floor(high/step+slack)-first) + 1 {
				if value := (first + float64(i)) * step; a.place(value).defined() {
					ticks = append(ticks, tick{value, label(value, exponent, max(-low, high))})
				}
			}
			if fits(ticks) {
				return ticks
			}
		}
	}
}

// decades marks the multiples of every stride-th power of ten.
func (a axis) decades(stride int, multiples ...float64) (ticks []tick) {
	for exponent := int(math.Floor(a.low)); exponent <= int(math.Ceil(a.high)); exponent++ {
		for _, multiple := range multiples {
			value := multiple * math.Pow10(exponent)
			if exponent%stride != 0 || !a.place(value).inside() {
				continue
			}
			if a.low > -4 && a.high < 6 { // From 0.0001 to a million, plain digits are no longer than a power.
				ticks = append(ticks, tick{value, decimal(value, -exponent, a.high >= 4)})
			} else {
				ticks = append(ticks, tick{value, strings.TrimPrefix(scientific(value, 0), "1×")})
			}
		}
	}
	return ticks
}

// label writes a value down to the digit worth 10^last, in the notation that
// suits the largest value beside it.
func label(value float64, last int, largest float64) string {
	switch {
	case value == 0:
		return "0"
	case largest >= 1e7 || largest < 1e-4:
		return scientific(value, int(math.Floor(math.Log10(math.Abs(value))+1e-12))-last)
	}
	return decimal(value, -last, largest >= 1e4)
}

// decimal writes a value without an exponent. Callers group thousands only from five digits on, so a year has no comma.
func decimal(value float64, decimals int, grouped bool) string {
	text := strconv.FormatFloat(math.Abs(value), 'f', max(decimals, 0), 64)
	if whole, _, _ := strings.Cut(text, "."); grouped {
		for i := len(whole) - 3; i > 0; i -= 3 {
			text = text[:i] + "," + text[i:]
		}
	}
	if value < 0 {
		return "−" + text
	}
	return text
}

func scientific(value float64, decimals int) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', max(decimals, 0), 64), "e")
	power, _ := strconv.Atoi(exponent)
	raised := strings.Map(func(c rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", c)]
	}, strconv.Itoa(power))
	return strings.Replace(digits, "-", "−", 1) + "×10" + raised
}
