// Package timestamp reads the times at which work was handed in, as forms and
// gradebooks spell them, without guessing what 03/05/2024 means.
package timestamp

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// A Time is what a text says about a moment. The zero Time is unknown.
type Time struct {
	dayFirst, monthFirst time.Time     // these differ only for a date such as 03/05/2024
	span                 time.Duration // how much later it may be, for a date without a time of day
	unread               string
}

// Known reports whether there is a time.
func (t Time) Known() bool { return !t.dayFirst.IsZero() }

// IsZero reports whether no time was given.
func (t Time) IsZero() bool { return !t.Known() && t.unread == "" }

// Unread returns the text of a time that was given but could not be read.
func (t Time) Unread() string { return t.unread }

// Time returns the moment, or the zero time if it is unknown or can be read in two ways.
func (t Time) Time() time.Time {
	if !t.dayFirst.Equal(t.monthFirst) {
		return time.Time{}
	}
	return t.dayFirst
}

// Sub returns how long after another known time t is, at least and at most.
func (t Time) Sub(other Time) (least, most time.Duration) {
	a, b := t.dayFirst.Sub(other.dayFirst), t.monthFirst.Sub(other.monthFirst)
	return min(a, b) - other.span, max(a, b) + t.span
}

// After reports whether t may be later than another time, and whether that answer is certain.
func (t Time) After(other Time) (after, certain bool) {
	if !t.Known() || !other.Known() {
		return false, false
	}
	least, most := t.Sub(other)
	return most > 0, least > 0 || most <= 0
}

// Column reads the times of one file, where any date that can be read only one
// way settles the others. A time without a zone is local.
func Column(cells []string) []Time {
	times := make([]Time, len(cells))
	var onlyDayFirst, onlyMonthFirst bool
	for i, cell := range cells {
		times[i] = parse(cell)
		dayFirst, monthFirst := !times[i].dayFirst.IsZero(), !times[i].monthFirst.IsZero()
		onlyDayFirst = onlyDayFirst || dayFirst && !monthFirst
		onlyMonthFirst = onlyMonthFirst || monthFirst && !dayFirst
	}
	for i := range times {
		switch t := &times[i]; {
		case t.dayFirst.IsZero() && t.monthFirst.IsZero():
			*t = Time{unread: strings.Trim(cells[i], "- \t")} // Moodle writes a hyphen for no time
		case t.dayFirst.IsZero() || onlyMonthFirst && !onlyDayFirst && !t.monthFirst.IsZero():
			t.dayFirst = t.monthFirst
		case t.monthFirst.IsZero() || onlyDayFirst && !onlyMonthFirst:
			t.monthFirst = t.dayFirst
		}
	}
	return times
}

// Deadline reads a due date. A day, or a minute that ends in 59, lasts to its end.
func Deadline(text string) (Time, error) {
	t := parse(text)
	due := t.Time()
	switch {
	case due.IsZero():
		return Time{}, fmt.Errorf("%q is not a time such as 2024-03-05, 2024-03-05T23:59 or 2024-03-05T23:59+01:00", text)
	case t.span > 0:
		due = due.AddDate(0, 0, 1).Add(-time.Second)
	case due.Minute() == 59 && due.Second() == 0:
		due = due.Add(59 * time.Second)
	}
	return Time{dayFirst: due, monthFirst: due}, nil
}

// stored is the form of a Time in a marks folder.
type stored struct {
	DayFirst   time.Time `json:"day_first,omitzero"`
	MonthFirst time.Time `json:"month_first,omitzero"`
	Span       int64     `json:"span_seconds,omitzero"`
	Unread     string    `json:"unread,omitzero"`
}

// MarshalJSON keeps both readings.
func (t Time) MarshalJSON() ([]byte, error) {
	return json.Marshal(stored{t.dayFirst, t.monthFirst, int64(t.span / time.Second), t.unread})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Time) UnmarshalJSON(data []byte) error {
	var s stored
	err := json.Unmarshal(data, &s)
	*t = Time{s.DayFirst, s.MonthFirst, time.Duration(s.Span) * time.Second, s.Unread}
	return err
}
