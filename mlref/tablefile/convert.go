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
func (s *source) inferred(name string) (frame.Column, error) {
	if len(s.body) > 0 && !s.hasText.Load() {
		if s.hasFloats.Load() {
			return frame.Floats(name, s.numbers), nil
		}
		if ints, bad := s.ints(); bad < 0 {
			return frame.Ints(name, ints), nil
		}
	}
	texts := s.texts()
	if len(texts) == 0 || slices.ContainsFunc(texts, func(text string) bool { return text != "" && !isBool(text) }) {
		return frame.Texts(name, texts), nil
	}
	bools := frame.Bools(name, mlref.Map(texts, isTrue))
	if !slices.Contains(texts, "") {
		return bools, nil
	}
	return frame.Texts(name, mlref.Zip(texts, bools.Texts(), func(text, spelled string) string {
		if text == "" {
			return ""
		}
		return spelled
	})), nil
}

// as gives a column its required kind, or names the first cell that lacks it.
func (s *source) as(want Column) (frame.Column, error) {
	gaps := want.AllowMissing && (want.Kind == frame.Float || want.Kind == frame.Text)
	numeric := want.Kind == frame.Float || want.Kind == frame.Int
	for i, v := range s.numbers {
		if numeric && !s.hasText.Load() && !math.IsNaN(v) {
			continue
		}
		cell := s.cell(i)
		switch {
		case isMissing(cell):
			if !gaps {
				return s.refuse(i, "the value is missing")
			}
			s.numbers[i] = math.NaN()
		case want.Kind == frame.Bool && !isBool(cell) && cell != "0" && cell != "1":
			return s.refuse(i, excerpt(cell)+" is neither true nor false")
		case numeric:
			var objection string
			if s.numbers[i], objection = s.table.numbers.requiredNumber(cell); objection != "" {
				return s.refuse(i, excerpt(cell)+objection)
			}
		}
	}
	switch want.Kind {
	case frame.Float:
		return frame.Floats(want.Name, s.numbers), nil
	case frame.Int:
		ints, bad := s.ints()
		if bad >= 0 {
			return s.refuse(bad, excerpt(s.cell(bad))+" is not a whole number of up to 18 digits")
		}
		return frame.Ints(want.Name, ints), nil
	case frame.Bool:
		return frame.Bools(want.Name, mlref.Map(s.texts(), isTrue)), nil
	}
	return frame.Texts(want.Name, s.texts()), nil
}

func (s *source) refuse(i int, cause string) (frame.Column, error) {
	return frame.Column{}, s.table.Errorf(s.body[i], s.position, "%s", cause)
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
	const exactBelow = 1 << 53
	ints = make([]int, len(s.numbers))
	for i, v := range s.numbers {
		if ints[i] = int(v); math.Abs(v) >= exactBelow {
			plain, _ := s.table.numbers.plain(s.cell(i))
			var err error
			if ints[i], err = strconv.Atoi(plain); err != nil {
				return nil, i
			}
		} else if float64(ints[i]) != v {
			return nil, i
		}
	}
	return ints, -1
}

func (s *source) texts() []string {
	texts := make([]string, len(s.body))
	for i := range texts {
		if cell := s.cell(i); !isMissing(cell) {
			texts[i] = cell
		}
	}
	return texts
}

func isTrue(cell string) bool { return cell == "1" || strings.EqualFold(cell, "true") }

func isBool(cell string) bool {
	return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
}
