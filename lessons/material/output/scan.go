package output

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons"
)

// mostNesting bounds the brackets that a scanner follows. Deeper ones are read as plain punctuation.
const mostNesting = 100

// A scanner turns a text into values.
type scanner struct {
	text   string
	marks  []mark
	place  func(offset int) (line, source int)
	single bool // the text mentions float32

	values  []Value
	row     int
	line    string    // the current one
	open    []bracket // innermost last
	objects int       // the reprs such as SVC(C=10) that have begun
}

// A bracket is one that is open.
type bracket struct {
	items   []int  // of a dict or a set: where each of its items starts among the values
	object  int    // of a repr with keywords: which one it is, from 1
	keyword string // the argument that is being read, here or in an enclosing repr
}

func scan(text string, place func(offset int) (line, source int)) []Value {
	s := &scanner{text: text, marks: marks(text), place: place, single: strings.Contains(text, "float32")}
	s.open = []bracket{{}}
	for at := 0; at < len(text); {
		if at == 0 || text[at-1] == '\n' {
			s.row++
			s.line, _, _ = strings.Cut(text[at:], "\n")
		}
		at = s.next(at)
	}
	return s.values
}

var (
	numberStart = regexp.MustCompile(`^(-?)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,3}))?(%|L\b)?`)
	keywordRepr = regexp.MustCompile(`^[A-Z]\w+\((?:\)|\w+=)`)
)

// next reads what starts at an offset, and returns the offset after it.
func (s *scanner) next(at int) int {
	rest := s.text[at:]
	c, size := utf8.DecodeRuneInString(rest)
	switch {
	case s.marks[at] == volatile:
		if at == 0 || s.marks[at-1] != volatile {
			s.add(at, Value{Kind: Unchecked})
		}
	case strings.ContainsRune("([{}]),", c):
		s.punctuate(c)
	case s.marks[at] == form:
	case strings.HasPrefix(rest, "..") || c == '…':
		s.add(at, Value{Kind: Ellipsis, Text: "..."})
		return len(s.text) - len(strings.TrimLeft(rest, ".…"))
	case s.startsNumber(at):
		return s.number(at)
	case inWord(c):
		return s.word(at, at)
	case unicode.Is(unicode.So, c) && (c < '─' || c > '▟') && c != utf8.RuneError: // a tick, say, but no box
		s.add(at, Value{Text: rest[:size]})
	}
	return at + size
}

func inWord(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) || c == '_'
}

// startsNumber tells a sign or a point that begins a number from one that joins two, as in a date or a version.
func (s *scanner) startsNumber(at int) bool {
	digits := strings.TrimPrefix(strings.TrimPrefix(s.text[at:], "-"), ".")
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.text[:at])
	return len(digits) == len(s.text)-at || !inWord(before) && before != '-' || s.marks[at-1] == form
}

func (s *scanner) number(at int) (end int) {
	match := numberStart.FindStringSubmatch(s.text[at:])
	if end = at + len(match[0]); strings.HasSuffix(match[0], ".") && strings.HasPrefix(s.text[end:], ".") {
		end-- // the point belongs to an ellipsis
	}
	if after, _ := utf8.DecodeRuneInString(s.text[end:]); after == '_' {
		return s.word(at, end)
	}
	p := lessons.Printed{Digits: match[1] + cmp.Or(strings.TrimLeft(match[2], "0"), "0")}
	if match[3] != "" {
		p.Digits += "." + match[3]
	}
	p.Exponent, _ = strconv.Atoi(match[4])
	if match[5] == "%" && p.Exponent == 0 {
		p.Exponent, p.Percent = -2, true
	}
	s.add(at, Value{Kind: Number, Text: s.text[at:end], Printed: p, Number: p.Value(), Exact: p.Value()})
	return end
}

// word reads a word that starts at an offset, and is known to reach at least to end.
func (s *scanner) word(at, end int) int {
	for end < len(s.text) && s.marks[end] != form {
		c, size := utf8.DecodeRuneInString(s.text[end:])
		if !inWord(c) {
			break
		}
		end += size
	}
	word, rest, inner := s.text[at:end], s.text[end:], &s.open[len(s.open)-1]
	switch {
	case strings.HasPrefix(rest, "(") && keywordRepr.MatchString(s.text[at:]) && len(s.open) < mostNesting:
		s.objects++
		s.open = append(s.open, bracket{object: s.objects})
		return end + 1
	case inner.object > 0 && strings.HasPrefix(rest, "="):
		inner.keyword = fmt.Sprint(inner.object, word)
	case word == "True" || word == "False":
		s.add(at, truth(word == "True"))
	case word == "NaN" || word == "None" || word == "NA" || word == "NaT":
		s.add(at, Value{Text: "nan"})
	case word == "inf" && strings.HasSuffix(s.text[:at], "-"):
		s.add(at, Value{Text: "-inf"})
	default:
		s.add(at, Value{Text: word})
	}
	return end
}

// punctuate follows the brackets, and puts the items of a dict or a set in order once it closes.
func (s *scanner) punctuate(c rune) {
	inner := &s.open[len(s.open)-1]
	switch {
	case c == ',':
		if inner.items != nil {
			inner.items = append(inner.items, len(s.values))
		}
	case strings.ContainsRune("([{", c):
		if len(s.open) < mostNesting {
			s.open = append(s.open, bracket{keyword: inner.keyword})
			if c == '{' {
				s.open[len(s.open)-1].items = []int{len(s.values)}
			}
		}
	case len(s.open) > 1:
		if c == '}' && inner.items != nil {
			s.sortItems(inner.items)
		}
		s.open = s.open[:len(s.open)-1]
	}
}

func (s *scanner) sortItems(starts []int) {
	var items [][]Value
	for i, end := range append(starts[1:], len(s.values)) {
		items = append(items, s.values[starts[i]:end])
	}
	slices.SortStableFunc(items, func(a, b []Value) int {
		return slices.CompareFunc(a, b, func(x, y Value) int {
			return cmp.Or(cmp.Compare(x.Number, y.Number), cmp.Compare(x.Text, y.Text))
		})
	})
	copy(s.values[starts[0]:], slices.Concat(items...))
}

func (s *scanner) add(at int, v Value) {
	v.Line, v.Source = s.place(at)
	v.Context, v.row, v.single = s.line, s.row, s.single
	v.optional, v.keyword = s.marks[at] == optional, s.open[len(s.open)-1].keyword
	s.values = append(s.values, v)
}
