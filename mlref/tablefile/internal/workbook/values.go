package workbook

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Every error value is spelled as the one that pandas reads as missing.
const errorText = "#N/A"

func boolText(value bool) string {
	if value {
		return "True"
	}
	return "False"
}

// styles tells dates from numbers, which differ only in their format.
type styles struct {
	formatOf []int        // by style
	isDate   map[int]bool // by format, where the workbook defines it
	from1904 bool

	digits strings.Builder // holds the text of many numbers, to spare an allocation for each
}

func (s *styles) define(format int, code string) {
	if s.isDate == nil {
		s.isDate = map[int]bool{}
	}
	s.isDate[format] = isDateCode(code)
}

func (s *styles) showsDate(style int) bool {
	if style < 0 || style >= len(s.formatOf) {
		return false
	}
	id := s.formatOf[style]
	if isDate, defined := s.isDate[id]; defined {
		return isDate
	}
	// The built-in formats of ECMA-376, part 1, 18.8.30, East Asian ones included.
	return 14 <= id && id <= 22 || 27 <= id && id <= 36 || id == 45 || id == 47 || 50 <= id && id <= 58
}

// isDateCode looks for a date's letters outside literal text and brackets.
// Elapsed time, such as [h]:mm, is left a number of days.
func isDateCode(code string) bool {
	for code = strings.ToLower(code); code != ""; {
		first := code[0]
		switch code = code[1:]; first {
		case '"':
			_, code, _ = strings.Cut(code, `"`)
		case '[':
			var inside string
			if inside, code, _ = strings.Cut(code, "]"); strings.Trim(inside, "hms") == "" {
				return false
			}
		case '\\', '_', '*':
			code = code[min(1, len(code)):]
		case 'y', 'm', 'd', 'h', 's':
			return true
		}
	}
	return false
}

func (s *styles) numberText(v float64, style int) string {
	const year10000 = 2958466
	text := make([]byte, 0, 32)
	switch size := math.Abs(v); {
	case v >= 0 && v < year10000 && s.showsDate(style):
		return s.dateText(v)
	case v == math.Trunc(v) && size < 1<<63:
		text = strconv.AppendInt(text, int64(v), 10)
	case size < 1e-4 || size >= 1<<63:
		text = strconv.AppendFloat(text, v, 'e', -1, 64)
	default:
		text = strconv.AppendFloat(text, v, 'f', -1, 64)
	}
	if s.digits.Len()+len(text) > s.digits.Cap() {
		s.digits.Reset()
		s.digits.Grow(16 << 10)
	}
	s.digits.Write(text)
	return s.digits.String()[s.digits.Len()-len(text):]
}

func (s *styles) dateText(days float64) string {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if s.from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	const day = 24 * 60 * 60 * 1000
	milliseconds := int64(math.Round(days * day))
	moment := time.UnixMilli(epoch.UnixMilli() + milliseconds).UTC()
	switch {
	case milliseconds < day:
		return moment.Format("15:04:05.999")
	case milliseconds%day == 0:
		return moment.Format(time.DateOnly)
	}
	return moment.Format("2006-01-02 15:04:05.999")
}
