package timestamp_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

func TestLateness(t *testing.T) {
	for _, c := range []struct {
		due           string
		column        []string
		late, certain bool
	}{
		{"2024-03-05T13:00Z", []string{"2024/03/05 2:07:09 PM GMT+1"}, true, true},
		{"2024-03-05 14:10+01:00", []string{"2024/03/05 2:07:09\u202fPM GMT+1"}, false, true},
		{"2024-03-05T20:00Z", []string{"2024-03-05T14:31:00.5-05:30"}, true, true},
		{"2024-03-05", []string{"2024-03-05 23:59:59"}, false, true},
		{"2024-03-05T23:59", []string{"05.03.2024 23:59:30"}, false, true},
		{"2024-03-05T01:00", []string{"Tuesday, 5 March 2024, 12:07 AM"}, false, true},
		{"2024-03-04", []string{"Mar 5, 2024 9:00 am"}, true, true},
		{"2024-04-01", []string{"03/05/2024 10:00"}, true, false},
		{"2024-06-01", []string{"03/05/2024 10:00"}, false, true},
		{"2024-04-01", []string{"03/05/2024 10:00", "3/13/24 10:00"}, false, true},
		{"2024-04-01", []string{"03/05/2024 10:00", "13/05/2024 10:00"}, true, true},
		{"2024-04-01", []string{"-"}, false, false},
	} {
		due, err := timestamp.Deadline(c.due)
		if late, certain := timestamp.Column(c.column)[0].After(due); err != nil || late != c.late || certain != c.certain {
			t.Errorf("%q against %s: late %v, certain %v, error %v", c.column, c.due, late, certain, err)
		}
	}
	for _, due := range []string{"03/05/2024", "2024-02-30", "tomorrow"} {
		if _, err := timestamp.Deadline(due); err == nil {
			t.Errorf("%q was taken for a deadline", due)
		}
	}
}
