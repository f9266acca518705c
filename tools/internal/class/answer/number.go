package answer

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Number is a value together with the precision at which it was written.
type Number struct {
	Value    float64 `json:"value"`
	Decimals int     `json:"decimals"` // 3 for 0.796 and for 79.6%
}

// Unit returns the worth of the last digit.
func (n Number) Unit() float64 { return math.Pow10(-n.Decimals) }

// A numeral is a number as it is spelled, before its decimal mark is settled.
type numeral struct {
	sign, digits string // the digits keep their marks
	exponent     int
	percent      bool
}

const largestExponent = 99

var (
	withUnit    = regexp.MustCompile(`^[€£₴]?(.*\d ?%?) ?(\(?[\pL°€£₴₽][\pL²³°/. ]{0,30}\)?)?$`)
	percentUnit = regexp.MustCompile(`(?i)^(per ?cent|pct|відсот|процент)`)

	// changesValue matches words that scale a number or hedge it, and so are no mere unit.
	changesValue = regexp.MustCompile(`(?i)^\(?(k|m|mln|bn|к|e)\)?$|(^|[ (])(or|and|to|not|або|чи|или)( |$)|` +
		`hundred|thousand|illion|тис|тыс|млн|млрд|мільйон|миллион`)
)

// withoutUnit drops the unit from a text such as 12.5 UAH or 1521 rows.
func withoutUnit(text string) string {
	if strings.Trim(text, "-0123456789.,") == "" { // as nearly every answer is
		return text
	}
	m := withUnit.FindStringSubmatch(text)
	switch {
	case m == nil || changesValue.MatchString(m[2]):
		return text
	case percentUnit.MatchString(m[2]):
		return m[1] + "%"
	}
	return strings.TrimSpace(m[1])
}

func parseNumeral(text string) (n numeral, ok bool) {
	text = strings.Map(func(c rune) rune {
		switch {
		case c == '−' || unicode.Is(unicode.Dash, c):
			return '-'
		case unicode.IsSpace(c) || strings.ContainsRune("'’_", c):
			return ' '
		}
		return c
	}, text)
	text, n.percent = strings.CutSuffix(text, "%")
	text = strings.TrimSpace(text)
	if strings.IndexAny(text, "+-") == 0 {
		n.sign, text = text[:1], text[1:]
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent, err := strconv.Atoi(text[at+1:])
		if err != nil || exponent < -largestExponent || exponent > largestExponent {
			return n, false
		}
		text, n.exponent = text[:at], exponent
	}
	n.digits = text
	_, point := n.read('.')
	_, comma := n.read(',')
	return n, point || comma
}

// read takes one mark for the decimal mark. The other, or a space, may group thousands.
func (n numeral) read(mark byte) (Number, bool) {
	whole, fraction, _ := strings.Cut(n.digits, string(mark))
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		groups := strings.Split(whole, whole[at:at+1])
		for i, group := range groups {
			if i > 0 && len(group) != 3 || i == 0 && (group == "" || len(group) > 3 || group[0] == '0') {
				return Number{}, false
			}
		}
		whole = strings.Join(groups, "")
	}
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return Number{}, false
	}
	exponent := n.exponent
	if n.percent {
		exponent -= 2
	}
	value, err := strconv.ParseFloat(n.sign+whole+"."+fraction+"e"+strconv.Itoa(exponent), 64)
	return Number{value, len(fraction) - exponent}, err == nil
}

// A style says which decimal marks a file's answers show beyond doubt.
type style struct{ point, comma bool }

func (s *style) observe(n numeral) {
	_, point := n.read('.')
	_, comma := n.read(',')
	s.point = s.point || point && !comma && strings.Contains(n.digits, ".")
	s.comma = s.comma || comma && !point && strings.Contains(n.digits, ",")
}

// settle reads a numeral. Only one like 1,521 or 1.521 has two readings. The key
// plays no part in the choice, or else feedback about the form would reveal it.
func (s style) settle(n numeral, whole bool) (number Number, settled bool) {
	withPoint, point := n.read('.')
	withComma, comma := n.read(',')
	if !comma || point && withPoint == withComma {
		return withPoint, true
	} else if !point {
		return withComma, true
	}
	decimal, grouped, hasComma := withPoint, withComma, strings.Contains(n.digits, ",")
	if hasComma {
		decimal, grouped = withComma, withPoint
	}
	commasOnly := s.comma && !s.point
	switch {
	case whole && decimal.Value != math.Trunc(decimal.Value):
		return grouped, true
	case whole:
		return withPoint, !commasOnly
	case !hasComma: // Python prints points, whatever the student types elsewhere
		return withPoint, true
	case commasOnly:
		return withComma, true
	}
	return withPoint, s.point && !s.comma
}
