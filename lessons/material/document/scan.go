package document

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons"
)

// A scanner finds the numbers of one passage.
type scanner struct {
	passage *Passage
	text    string
	numbers []Number
}

func scan(numbers []Number, passage *Passage) []Number {
	s := scanner{passage, passage.Text, numbers}
	for at := 0; at < len(s.text) && len(s.numbers) <= MaxNumbers; {
		switch c := s.text[at]; {
		case isDigit(c) || c == '.' && s.digitAt(at+1) && s.standsApart(at):
			at = s.number(at)
		case c == ':' && strings.HasPrefix(s.text[at:], "://"):
			for at < len(s.text) && s.text[at] > ' ' {
				at++
			}
		default:
			at++
		}
	}
	return s.numbers
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (s *scanner) digitAt(at int) bool { return 0 <= at && at < len(s.text) && isDigit(s.text[at]) }

func (s *scanner) runeBefore(at int) rune {
	r, _ := utf8.DecodeLastRuneInString(s.text[:at])
	return r
}

// standsApart reports whether a point or a dash at an offset opens a number,
// rather than ending a word or joining a range.
func (s *scanner) standsApart(at int) bool {
	r := s.runeBefore(at)
	return !isCased(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".)]}%-", r)
}

// number adds the readings of the digits at an offset, and returns their end.
func (s *scanner) number(start int) (end int) {
	run := digitRun(s.text[start:])
	end = start + len(run)
	if s.inName(start) {
		return end
	}
	if len(run) <= 3 {
		if joined := spacedGroups(s.text[start:]); joined != "" {
			// Between other numbers, or in an output, spaces more likely part a list than group thousands.
			after := start + len(joined)
			inList := s.digitAt(start-2) && s.text[start-1] == ' ' || s.digitAt(after+1) && s.text[after] == ' '
			if digits, ok := grouped(joined); ok && (inList || s.passage.Kind == Output) {
				defer s.add(start, after, digits, true)
			} else if ok {
				s.add(start, after, digits, false)
			}
		}
	}
	return max(end, s.readings(start, run))
}

// inName reports whether digits belong to a name or a formula: F1, x_1, y^{2}.
func (s *scanner) inName(start int) bool {
	before := strings.TrimSuffix(strings.TrimSuffix(s.text[:start], "-"), "{")
	if strings.HasSuffix(before, "_") || strings.HasSuffix(before, "^") {
		return true
	}
	return isCased(s.runeBefore(start)) && !s.afterCommand(start)
}

// afterCommand reports whether a LaTeX command, such as \approx, ends at an offset.
func (s *scanner) afterCommand(at int) bool {
	return strings.HasSuffix(strings.TrimRight(s.text[:at], "abcdefghijklmnopqrstuvwxyz"), `\`)
}

// readings adds each way to read a run, and returns the end of the likeliest.
func (s *scanner) readings(start int, run string) (end int) {
	end = start + len(run)
	asDecimal, isDecimal := decimal(run)
	asGrouped, isGrouped := grouped(run)
	hasComma := strings.Contains(run, ",")
	switch {
	case isDecimal && isGrouped && hasComma:
		s.add(start, end, asGrouped, false)
		return s.add(start, end, asDecimal, false)
	case isDecimal && isGrouped:
		s.add(start, end, asDecimal, false)
		return s.add(start, end, asGrouped, true)
	case isDecimal:
		s.fraction(start, run)
		end = s.add(start, end, asDecimal, false)
	case isGrouped:
		end = s.add(start, end, asGrouped, false)
	}
	if hasComma && !isGrouped { // a list without spaces; with points alone it is a version or a date
		for item := range strings.SplitSeq(run, ",") {
			if digits, ok := decimal(item); ok {
				end = max(end, s.add(start, start+len(item), digits, isDecimal))
			}
			start += len(item) + 1
		}
	}
	return end
}

// fraction adds the value of 1/4 or \frac{1}{4}, to four decimals at most. A denominator above 20 is more likely a
// total, as in "57/60 right".
func (s *scanner) fraction(start int, above string) {
	rest, closing := s.text[start+len(above):], 0
	switch {
	case strings.HasPrefix(rest, "/"):
		rest = rest[1:]
	case strings.HasPrefix(rest, "}{") && strings.HasSuffix(s.text[:start], `\frac{`):
		rest, start, closing = rest[2:], start-len(`\frac{`), 1
	default:
		return
	}
	below := digitRun(rest)
	numerator, _ := strconv.Atoi(above)
	denominator, _ := strconv.Atoi(below)
	if 0 < numerator && numerator < denominator && denominator <= 20 && above[0] != '0' {
		digits := strconv.FormatFloat(math.Round(1e4*float64(numerator)/float64(denominator))/1e4, 'f', -1, 64)
		s.add(start, min(len(s.text)-len(rest)+len(below)+closing, len(s.text)), digits, false)
	}
}

// add adds digits with their sign and their exponent or percent sign, and
// returns where those end.
func (s *scanner) add(start, end int, digits string, unusual bool) int {
	const mostDigits = 40 // A longer run is a hash or an identifier.
	if len(digits) > mostDigits {
		return end
	}
	n := Number{Printed: lessons.Printed{Digits: digits}, Passage: s.passage, Unusual: unusual}
	if exponent, length := power(s.text[end:]); digits == "10" && length > 0 {
		n.Digits, n.Exponent, end = "1", exponent, end+length
	} else if exponent, length := exponentOf(s.text[end:]); length > 0 {
		n.Exponent, end = exponent, end+length
	} else if length := percentSign(s.text[end:]); length > 0 {
		n.Percent, n.Exponent, end = true, -2, end+length
	}
	n.Start, n.End, n.Incidental = int32(start), int32(end), s.incidental(start, end)

	beforeSpace := strings.TrimSuffix(s.text[:start], " ")
	dash, size := utf8.DecodeLastRuneInString(beforeSpace)
	at := len(beforeSpace) - size
	if dash != '-' && dash != '−' && dash != '–' && dash != '‑' || !s.standsApart(at) && !s.afterCommand(at) {
		s.numbers = append(s.numbers, n)
		return end
	}
	if len(beforeSpace) < start { // "35 - 0.5" subtracts, or is a dash
		s.numbers = append(s.numbers, n)
		n.Unusual = true
	}
	n.Digits, n.Start = "-"+n.Digits, int32(at)
	s.numbers = append(s.numbers, n)
	return end
}

// incidental reports whether digits look like a constant in code, the number of a section or an item, a name such as
// 2D, or a code such as 08.
func (s *scanner) incidental(start, end int) bool {
	before, written, after := s.text[:start], s.text[start:end], s.text[end:]
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, "-"))
	isWhole := strings.Trim(written, "0123456789") == ""
	const longestMarker = 8 // bytes of bullets or symbols before the number of an item
	opens := start < longestMarker && !strings.ContainsFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '[' || r == '('
	})
	switch {
	case s.passage.Kind == Code:
		return isWhole || isCased(next) || !s.quoted(start)
	case s.passage.Kind == Heading && opens:
		return true
	}
	return isWhole && (s.passage.Kind == Heading || isCased(next) || len(written) > 1 && written[0] == '0' ||
		opens && len(written) <= 2 && (strings.HasPrefix(after, ". ") || strings.HasPrefix(after, ") ")))
}

// quoted reports whether an offset of a line of code lies in a string or a comment.
func (s *scanner) quoted(at int) bool {
	const longestLine = 1000
	before := s.text[max(0, at-longestLine):at]
	return strings.Count(before, `"`)%2 == 1 || strings.Contains(before, "# ")
}
