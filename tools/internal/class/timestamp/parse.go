package timestamp

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows has no database of zones such as Europe/Kyiv
)

// The words for the halves of the day, as patterns.
const (
	morning   = `a\.? ?m\.?|дп|vorm\.|上午|午前|오전`
	afternoon = `p\.? ?m\.?|пп|nachm\.|下午|午後|오후`
)

// months has the start of each month's name in English, German, Ukrainian and Russian.
var months = [][]string{
	{"jan", "січ", "янв"}, {"feb", "лют", "фев"}, {"mar", "mär", "бер", "мар"}, {"apr", "кві", "апр"},
	{"may", "mai", "тра", "май", "мая"}, {"jun", "чер", "июн"}, {"jul", "лип", "июл"}, {"aug", "сер", "авг"},
	{"sep", "вер", "сен"}, {"oct", "okt", "жов", "окт"}, {"nov", "лис", "ноя"}, {"dec", "dez", "гру", "дек"},
}

// zoneHours has the offsets of common abbreviations. It leaves out those that stand for several zones in wide use,
// such as CST (Chicago and China) and IST (India, Ireland and Israel).
var zoneHours = map[string]float64{
	"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2,
	"EET": 2, "EEST": 3, "MSK": 3, "МСК": 3, "SAST": 2, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9,
	"AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	"HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4,
}

var pattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday = `(?:[\pL'’]+\.?,? )??`
		date    = `(?P<first>\d{1,4}|\pL{3,})(?P<separator>[-/. ]) ?` +
			`(?P<second>\d{1,2}|\pL{3,})[.,]?[-/. ](?P<third>\d{1,4})`
		year   = `(?: ?(?:року|года|р|г))?\.?`
		half   = `(?:(?P<am>` + morning + `)|(?P<pm>` + afternoon + `))?`
		digits = `(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<seconds>\d\d)(?:\.\d+)?)?`
		clock  = `(?:,?(?: at| um| о| об| в)?[ t]` + half + ` ?` + digits + ` ?` + half + `)?`
		zone   = ` ?(?P<zone>\pL+(?:/[\w/-]+)?)? ?(?:(?P<sign>[-+−])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?)?`
	)
	return regexp.MustCompile("(?i)^" + weekday + date + year + clock + zone + "$")
})

// serial matches a time that has lost its format in a spreadsheet: a count of days, for the years 2009 to 2064.
var serial = regexp.MustCompile(`^[45]\d{4}[.,]\d{4,}$`)

// parts are the pieces of a time, by the names that the pattern gives them.
type parts map[string]string

// number returns 0 for a part that is absent.
func (p parts) number(name string) int {
	n, _ := strconv.Atoi(p[name])
	return n
}

// parse leaves a reading zero if there is no such moment.
func parse(text string) (t Time) {
	if serial.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		elapsed := time.Duration(days * float64(24*time.Hour)).Round(time.Second)
		text = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC).Add(elapsed).Format(time.DateTime)
	}
	p := parts{}
	for i, piece := range pattern().FindStringSubmatch(strings.Join(strings.Fields(text), " ")) {
		if piece != "" {
			p[pattern().SubexpNames()[i]] = piece
		}
	}
	if p["hour"] == "" {
		t.span = 24*time.Hour - time.Second
	}
	switch {
	case p.number("first") > 31:
		t.dayFirst = p.moment("first", "second", "third")
	case p.number("first") == 0: // March 5, 2024
		t.dayFirst = p.moment("third", "first", "second")
	case p.number("second") == 0 || p["separator"] == ".":
		t.dayFirst = p.moment("third", "second", "first")
	default:
		t.dayFirst, t.monthFirst = p.moment("third", "second", "first"), p.moment("third", "first", "second")
		return t
	}
	t.monthFirst = t.dayFirst
	return t
}

// month reads a month's number or name.
func (p parts) month(name string) int {
	word := strings.ToLower(p[name])
	return cmp.Or(p.number(name), 1+slices.IndexFunc(months, func(starts []string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
	}))
}

// moment takes the named parts for the year, the month and the day.
func (p parts) moment(year, month, day string) time.Time {
	y, hour := p.number(year), p.number("hour")
	if len(p[year]) == 2 {
		y += 2000
	}
	switch {
	case p["pm"] != "" && hour < 12: // some translations of Moodle write 14:07 PM
		hour += 12
	case p["am"] != "" && hour == 12:
		hour = 0
	case p["am"] != "" && hour > 12:
		return time.Time{}
	}
	in := func(zone *time.Location) time.Time {
		return time.Date(y, time.Month(p.month(month)), p.number(day),
			hour, p.number("minute"), p.number("seconds"), 0, zone)
	}
	// time.Date carries a 75th minute into the next hour, and a 30th of February into March.
	t, zone := in(time.UTC), p.zone(in(time.Local))
	if zone == nil || y < 1970 || y > 2200 || int(t.Month()) != p.month(month) || t.Day() != p.number(day) ||
		t.Hour() != hour || t.Minute() != p.number("minute") {
		return time.Time{}
	}
	return in(zone)
}

// zone returns nil for a zone that is unknown. The name that the local zone has on that day means the local zone.
func (p parts) zone(local time.Time) *time.Location {
	const hour, mostHours = 3600, 14
	name := strings.ToUpper(p["zone"])
	hours, known := zoneHours[name]
	localName, _ := local.Zone()
	switch offset := p.number("hours")*hour + p.number("minutes")*60; {
	case p["sign"] != "" && (name != "" && (!known || hours != 0) || offset > mostHours*hour || p.number("minutes") > 59):
		return nil
	case p["sign"] == "+":
		return time.FixedZone("", offset)
	case p["sign"] != "":
		return time.FixedZone("", -offset)
	case name == "" || name == localName:
		return time.Local
	case known:
		return time.FixedZone(name, int(hours*hour))
	case strings.Contains(name, "/"):
		zone, _ := time.LoadLocation(p["zone"])
		return zone
	}
	return nil
}
