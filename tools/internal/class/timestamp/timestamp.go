// Package timestamp reads the times at which work was handed in, as forms and
// gradebooks spell them, without guessing what 03/05/2024 means.
package timestamp

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Time is a time, read day first and month first. The two differ only for
// a date such as 03/05/2024. The zero Time is unknown.
type Time struct {
	dayFirst, monthFirst time.Time
	unread               string
}

// Unread returns the text of a time that was given but could not be read.
func (m Time) Unread() string { return m.unread }

// Sub returns how long after another known time m is, at least and at most.
func (m Time) Sub(other Time) (least, most time.Duration) {
	a, b := m.dayFirst.Sub(other.dayFirst), m.monthFirst.Sub(other.monthFirst)
	return min(a, b), max(a, b)
}

// Known reports whether there is a time.
func (m Time) Known() bool { return !m.dayFirst.IsZero() }

// After reports whether m is later than another, and whether that is certain.
func (m Time) After(other Time) (after, certain bool) {
	after = m.dayFirst.After(other.dayFirst)
	return after, m.Known() && other.Known() && after == m.monthFirst.After(other.monthFirst)
}

// Column reads the times of one file, where any date that can be read only one
// way settles the others. A time without a zone is local.
func Column(cells []string) []Time {
	moments := make([]Time, len(cells))
	var onlyDayFirst, onlyMonthFirst bool
	for i, cell := range cells {
		moments[i], _ = parse(cell)
		dayFirst, monthFirst := !moments[i].dayFirst.IsZero(), !moments[i].monthFirst.IsZero()
		onlyDayFirst, onlyMonthFirst = onlyDayFirst || dayFirst && !monthFirst, onlyMonthFirst || monthFirst && !dayFirst
	}
	for i := range moments {
		switch m := &moments[i]; {
		case m.dayFirst.IsZero() || onlyMonthFirst && !onlyDayFirst && !m.monthFirst.IsZero():
			m.dayFirst = m.monthFirst
		case m.monthFirst.IsZero() || onlyDayFirst && !onlyMonthFirst:
			m.monthFirst = m.dayFirst
		}
	}
	return moments
}

// Deadline reads a due date. A day, or a minute that ends in 59, lasts to its end.
func Deadline(text string) (Time, error) {
	m, clock := parse(text)
	if !m.Known() || !m.dayFirst.Equal(m.monthFirst) {
		return Time{}, fmt.Errorf("%q is not a time such as 2024-03-05, 2024-03-05T23:59 or 2024-03-05T23:59+01:00", text)
	}
	switch due := m.dayFirst; {
	case !clock:
		m.dayFirst = due.AddDate(0, 0, 1).Add(-time.Second)
	case due.Minute() == 59 && due.Second() == 0:
		m.dayFirst = due.Add(59 * time.Second)
	}
	return Time{dayFirst: m.dayFirst, monthFirst: m.dayFirst}, nil
}

var pattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday = `(?:[a-z]+day,? )?`
		date    = `(\d{1,4}|[a-z]{3,9})([-/. ])(\d{1,2}|[a-z]{3,9}),?[-/. ](\d{1,4})`
		clock   = `(?:,?[ t](\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?)?`
		zone    = ` ?([a-z]{1,5})?(?:([+-])(\d{1,2}):?(\d\d)?)?`
	)
	return regexp.MustCompile("^" + weekday + date + clock + zone + "$")
})

func parse(text string) (m Time, hasClock bool) {
	parts := pattern().FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if parts == nil {
		return Time{}, false
	}
	first, separator, second, third := parts[1], parts[2], parts[3], parts[4]
	hour, minute, seconds := number(parts[5]), number(parts[6]), number(parts[7])
	switch parts[8] {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	zone := time.Local // a name such as CET is that of the form's owner, who is grading
	if name := parts[9]; parts[10] != "" || name == "z" || name == "utc" || name == "gmt" {
		zone = time.FixedZone("", number(parts[10]+"1")*(3600*number(parts[11])+60*number(parts[12])))
	}
	at := func(year, month, day string) time.Time {
		const century = 2000
		y, mo, d := number(year), cmp.Or(monthNamed(month), number(month)), number(day)
		if y < 100 {
			y += century
		}
		t := time.Date(y, time.Month(mo), d, hour, minute, seconds, 0, zone)
		if int(t.Month()) != mo || t.Day() != d {
			return time.Time{}
		}
		return t
	}
	switch {
	case number(first) > 31:
		m.dayFirst = at(first, second, third)
	case monthNamed(first) > 0:
		m.dayFirst = at(third, first, second)
	case monthNamed(second) > 0 || separator == ".":
		m.dayFirst = at(third, second, first)
	default:
		return Time{dayFirst: at(third, second, first), monthFirst: at(third, first, second)}, parts[5] != ""
	}
	return Time{dayFirst: m.dayFirst, monthFirst: m.dayFirst}, parts[5] != ""
}

// number returns 0 for what is absent.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func monthNamed(name string) int {
	for month := time.January; month <= time.December && len(name) >= 3; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), name) {
			return int(month)
		}
	}
	return 0
}
