package tablefile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// inferred gives a column the first kind that fits all its cells: int, float,
// bool or text. Integers too long for an int stay text, with all their digits.
func (s *source) inferred() (frame.Column, error) {
	if len(s.lines) > 0 && !s.hasText.Load() {
		if s.hasFloats.Load() {
			return frame.Adopt(s.Name, s.numbers), nil
		}
		if ints, bad := s.ints(); bad < 0 {
			return frame.Adopt(s.Name, ints), nil
		}
	}
	texts := s.words()
	if len(texts) == 0 || slices.ContainsFunc(texts, func(text string) bool { return text != "" && !isBool(text) }) {
		return frame.Texts(s.Name, texts), nil
	}
	bools := frame.Bools(s.Name, mlref.Map(texts, isTrue))
	if !slices.Contains(texts, "") {
		return bools, nil
	}
	return frame.Texts(s.Name, mlref.Zip(texts, bools.Texts(), func(text, spelled string) string {
		if text == "" {
			return ""
		}
		return spelled
	})), nil
}

// asRequired gives a column its required kind, or names the first cell that lacks it.
func (s *source) asRequired() (frame.Column, error) {
	gaps := s.AllowMissing && (s.Kind == frame.Float || s.Kind == frame.Text)
	numeric := s.Kind == frame.Float || s.Kind == frame.Int
	for i := range s.texts { // Without them, every number is as required.
		if numeric && !s.hasText.Load() && !math.IsNaN(s.numbers[i]) {
			continue
		}
		cell := s.cell(i)
		switch {
		case isMissing(cell):
			if !gaps {
				return s.refuse(i, "the value is missing")
			}
			s.numbers[i] = math.NaN()
		case s.Kind == frame.Bool && !isBool(cell) && cell != "0" && cell != "1":
			return s.refuse(i, excerpt(cell)+" is neither true nor false")
		case numeric:
			var objection string
			if s.numbers[i], objection = s.table.numbers.requiredNumber(cell); objection != "" {
				return s.refuse(i, excerpt(cell)+objection)
			}
		}
	}
	switch s.Kind {
	case frame.Float:
		return frame.Adopt(s.Name, s.numbers), nil
	case frame.Int:
		ints, bad := s.ints()
		if bad >= 0 {
			return s.refuse(bad, excerpt(s.cell(bad))+" is not a whole number of up to 18 digits")
		}
		return frame.Adopt(s.Name, ints), nil
	case frame.Bool:
		return frame.Bools(s.Name, mlref.Map(s.words(), isTrue)), nil
	}
	return frame.Texts(s.Name, s.words()), nil
}

func (s *source) refuse(i int, cause string) (frame.Column, error) {
	return frame.Column{}, s.table.Errorf(Row{Line: s.lines[i]}, s.position, "%s", cause)
}

// requiredNumber reads a cell that has to be a number, or says why it cannot. It
// accepts the other decimal mark if the cell can be read in no other way.
func (n notation) requiredNumber(cell string) (v float64, objection string) {
	if v, _, ok := n.parse(cell); ok {
		return v, ""
	}
	point, _, isPoint := notation{'.', true}.parse(cell)
	comma, _, isComma := notation{',', true}.parse(cell)
	switch {
	case isPoint && isComma:
		return 0, " could be thousands or a fraction: " +
			"save the numbers without thousands separators, and with a decimal " + markName(n.decimal)
	case isPoint:
		return point, ""
	case isComma:
		return comma, ""
	}
	return 0, " is not a number"
}

func markName(mark byte) string {
	if mark == ',' {
		return "comma"
	}
	return "point"
}

// ints returns the numbers as ints, or the first row whose number is not one.
func (s *source) ints() (ints []int, bad int) {
	ints = make([]int, len(s.numbers))
	for i, v := range s.numbers {
		if ints[i] = int(v); math.Abs(v) >= exactBelow {
			plain, _ := s.table.numbers.plain(s.cell(i))
			var err error
			if ints[i], err = strconv.Atoi(plain); err != nil {
				return nil, i
			}
		} else if !isExactInt(v) {
			return nil, i
		}
	}
	return ints, -1
}

// A float holds every integer below this, and only the text can tell a larger one.
const exactBelow = 1 << 53

func isExactInt(v float64) bool { return math.Abs(v) < exactBelow && v == float64(int(v)) }

// words trims the texts in place, and empties those that stand for a missing value.
func (s *source) words() []string {
	for i := range s.texts {
		if s.texts[i] = s.cell(i); isMissing(s.texts[i]) {
			s.texts[i] = ""
		}
	}
	return s.texts
}

func isTrue(cell string) bool { return cell == "1" || strings.EqualFold(cell, "true") }

func isBool(cell string) bool {
	return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
}
