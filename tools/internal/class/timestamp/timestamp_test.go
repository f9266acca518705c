package timestamp_test

import (
	"encoding/json"
	"testing"
	"time"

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
		{"2024-03-05T12:00", []string{"2024-03-05"}, true, false},
		{"2024-03-05", []string{"2024-03-05"}, false, true},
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

// inZone makes a zone the local one for the length of a test.
func inZone(t *testing.T, zone *time.Location) {
	local := time.Local
	time.Local = zone
	t.Cleanup(func() { time.Local = local })
}

func TestSpellings(t *testing.T) {
	inZone(t, time.FixedZone("CST", -6*3600))
	want := time.Date(2024, time.March, 8, 20, 7, 0, 0, time.UTC)
	for _, text := range []string{
		"2024/03/08 3:07:00 p. m. GMT-5", "2024/03/08 3:07:00 p.m. EST", "2024/03/08 10:07:00 пп GMT+2",
		"2024/03/09 1:37:00 AM GMT+5:30", "2024/03/09 4:07:00 上午 GMT+8", "2024/03/08 下午2:07:00",
		"2024-03-08 22:07 EET", "2024-03-08 22:07 Europe/Kyiv", "2024-03-08 14:07 CST", "2024-03-08 15:07:00 -0500",
		"45359.5881944444", "08.03.2024 14:07", "8.3.24, 14:07", "Fri, 08 Mar 2024 20:07:00 GMT", "March 8, 2024 at 2:07pm",
		"пятница, 8 марта 2024, 14:07", "8 мар. 2024 г., 14:07", "пʼятниця 8 березня 2024 14:07 PM",
		"п'ятниця, 8 березня 2024 р. о 14:07", "Freitag, 8. März 2024, 14:07",
	} {
		if got := timestamp.Column([]string{text})[0]; !got.Time().Equal(want) {
			t.Errorf("%q is read as %v", text, got.Time().UTC())
		}
	}
}

func TestWhatIsNoTime(t *testing.T) {
	inZone(t, time.UTC)
	for _, text := range []string{
		"2024-03-05 10:75", "2024-03-05 10:15 bogus", "2024-03-05 25:00", "2024-03-05 10:15:61", "2024-03-05 14:00 AM",
		"2024-03-05 10:15 IST", "2024-03-05 10:15+25", "2024-03-05 10:15 EST+1", "2024-03-05 10:15 Europe/Nowhere",
		"31.04.2024", "5 Smarch 2024", "1.2.3", "45356.5", "yesterday",
	} {
		if got := timestamp.Column([]string{text})[0]; got.Known() || got.Unread() != text {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func TestStoredTimesKeepTheirDoubt(t *testing.T) {
	content, _ := json.Marshal(timestamp.Column([]string{"03/05/2024 10:00 UTC", "2024-03-05 UTC", "soon", ""}))
	var times []timestamp.Time
	if err := json.Unmarshal(content, &times); err != nil {
		t.Fatal(err)
	}
	least, most := times[0].Sub(times[1])
	if least != -14*time.Hour+time.Second || most != (59*24+10)*time.Hour || times[2].Unread() != "soon" || !times[3].IsZero() {
		t.Errorf("%s gives %+v", content, times)
	}
}

func FuzzTime(f *testing.F) {
	f.Add("2024/03/08 2:07:09 p. m. GMT-5", "3/13/24 10:00 EST")
	f.Add("вторник, 5 марта 2024, 14:07", "03/05/2024")
	f.Fuzz(func(t *testing.T, first, second string) {
		times := timestamp.Column([]string{first, second})
		after, certain := times[0].After(times[1])
		if before, sure := times[1].After(times[0]); after && certain && (before || !sure) {
			t.Errorf("%q is after %q, which is not before it", first, second)
		}
		if moment := times[0].Time().UTC(); moment.Year() > 1970 && moment.Year() < 2200 {
			if again := timestamp.Column([]string{moment.Format(time.RFC3339)})[0]; !again.Time().Equal(moment) {
				t.Errorf("%q is %v, which reads back as %v", first, moment, again.Time())
			}
		}
	})
}
