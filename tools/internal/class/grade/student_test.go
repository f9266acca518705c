package grade

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// Work for a key whose answers are a = 1.25 for 2 points, b = 7 for 2 points, and words for 1 point.
const (
	allRight  = "a = 1.25\nb = 7\nwhy ="
	halfRight = "a = 1.25\nb = 8\nwhy ="
	allWrong  = "a = 3.33\nb = 8\nwhy ="
	hedged    = "a = 1.25 or 3\nb = 7\nwhy ="
	withWords = "a = 1.25\nb = 7\nwhy = Because."
	photo     = "\xff\xd8 a photo"
)

func smallKey(ids ...string) *answerkey.Key {
	key := &answerkey.Key{Questions: []lessons.Question{
		{Name: "a", Kind: lessons.Decimal, Decimals: 2, Points: 2},
		{Name: "b", Kind: lessons.Whole, Points: 2},
		{Name: "why", Kind: lessons.Written, Points: 1},
	}}
	for i, id := range ids {
		var answers []golden.Value
		json.Unmarshal(fmt.Appendf(nil, "[%v, 7, null]", 1.25+float64(10*i)), &answers)
		key.Entries = append(key.Entries, answerkey.Entry{Student: roster.Student{ID: id}, Honest: []answerkey.Way{{Answers: answers}}})
	}
	return key
}

func tableOf(rows string) (*tablefile.Table, error) {
	text := "id,question,points,value,answer\n" + strings.ReplaceAll(rows, "; ", "\n") + "\n"
	return tablefile.Parse("table", []byte(text), tablefile.Options{Headers: AdjustmentColumns})
}

// A term grades a class run after run, with the memory passed on as it is stored.
type term struct {
	*testing.T
	key    *answerkey.Key
	memory []byte
}

func newTerm(t *testing.T) *term { return &term{t, smallKey("s1", "s2"), []byte("{}")} }

// file returns a new source with one file in it.
func (t *term) file(name, content string) string {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

// work returns a new source with work of s1's.
func (t *term) work(content string) string {
	if strings.HasPrefix(content, photo) {
		return t.file("s1.jpg", content)
	}
	return t.file("s1.txt", content)
}

// form returns a form's export with a response of s1's for each pair of a time and some work.
func (t *term) form(pairs ...string) string {
	text := "Timestamp,id,answers\n"
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf("%s,s1,\"%s\"\n", pairs[i], pairs[i+1])
	}
	return filepath.Join(t.file("form.csv", text), "form.csv")
}

func (t *term) run(rows string, sources ...string) (*Class, error) {
	job := Job{Key: t.key, Sources: sources, Adjustments: lessons.Must(tableOf(rows))}
	if err := json.Unmarshal(t.memory, &job.Earlier); err != nil {
		t.Fatal(err)
	}
	c, err := Run(job)
	if err == nil {
		t.memory = lessons.Must(json.Marshal(c.Memory))
	}
	return c, err
}

// expect grades, and checks the mark of s1.
func (t *term) expect(want, rows string, sources ...string) *Class {
	t.Helper()
	c, err := t.run(rows, sources...)
	if err != nil {
		t.Fatal(err)
	}
	r := c.Results[0]
	got := string(r.Status)
	if r.Score != nil {
		got = fmt.Sprintf("%v/%v %s", *r.Score, c.Key.MaxScore(), got)
	}
	if r.SetAside != nil {
		got += ", set aside"
	}
	if got != want {
		t.Errorf("with %q the mark is %s, want %s: %q", rows, got, want, r.Concerns())
	}
	return c
}

func TestSettlingAMark(t *testing.T) {
	for _, test := range []struct{ work, rows, want string }{
		{allRight, "", "4/5 graded"},
		{withWords, "", "4/5 unmarked"},
		{withWords, "s1,why,0.5", "4.5/5 graded"},
		{withWords, "s1,why,,", "4/5 unmarked"},
		{hedged, "", "2/5 partly-unreadable"},
		{hedged, "s1,total,1", "3/5 partly-unreadable"},
		{hedged, "s1,a,0", "2/5 graded"},
		{hedged, "s1,a,,1.25", "4/5 graded"},
		{hedged, "s1,a,,3", "2/5 graded"},
		{"a = 1.25\na = 3.33\nb = abc\nwhy = Because.", "", "0/5 ambiguous"},
		{allRight, "S1,A,1", "3/5 graded"},
		{allRight, "s1,total,0.1; s1,,0.2", "4.3/5 graded"},
		{allRight, "s1,total,2", "6/5 graded"},
		{halfRight, "s1,total,-3", "0/5 graded"},

		{photo, "", "unreadable"},
		{photo, "s1,total,-1", "unreadable"},
		{photo, "s1,total,3", "3/5 graded"},
		{photo, "s1,a,,1.25", "2/5 unreadable"},
		{photo, "s1,a,,1.25; s1,b,,8; s1,why,1", "3/5 graded"},
		{"", "", "missing"},
		{"", "s1,total,-1", "missing"},
		{"", "s1,total,0", "0/5 graded"},

		{halfRight, "all,b,dropped", "2/3 graded"},
		{withWords, "all,why,,dropped", "4/4 graded"},
		{hedged, "all,a,worth 0", "2/3 graded"},
		{halfRight, "all,a,worth 3", "3/6 graded"},
		{halfRight, "all,b,worth 4; s1,b,1", "4/7 graded"},
		{halfRight, "all,b,dropped; s1,b,2", "2/3 graded"},
	} {
		t := newTerm(t)
		if test.work == "" {
			t.expect(test.want, test.rows)
		} else {
			t.expect(test.want, test.rows, t.work(test.work))
		}
	}
}

func TestLateWork(t *testing.T) {
	const due = "all,due date,2024-03-05; "
	const onTime, oneDay, threeDays = "2024-03-05 23:59", "2024-03-06 00:01", "2024-03-08 10:00"
	for _, test := range []struct {
		rows, want string
		responses  []string
	}{
		{"", "4/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,10%", "4/5 graded", []string{onTime, allRight}},
		{"all,late penalty,10%", "3.5/5 graded", []string{oneDay, allRight}},
		{"all,late penalty,1", "1/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,50%", "0/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,1; s1,late penalty,0", "4/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,1; s1,extension,2024-03-07", "3/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,1; s2,extension,2024-03-09", "1/5 graded", []string{threeDays, allRight}},
		{"all,late penalty,1; s1,handed in,2024-03-06", "3/5 graded", []string{threeDays, allRight}},

		{"all,cut-off,2024-03-07", "0/5 graded", []string{threeDays, withWords}},
		{"all,cut-off,2024-03-07", "2/5 graded", []string{oneDay, halfRight, threeDays, allRight}},
		{"all,cut-off,2024-03-07; s1,due date,2024-03-09", "4/5 graded", []string{threeDays, allRight}},

		{"", "2/5 graded", []string{onTime, allRight, oneDay, halfRight}},
		{"all,counts,last on time", "2/5 graded", []string{onTime, halfRight, oneDay, allRight}},
		{"all,counts,last on time", "4/5 graded", []string{oneDay, halfRight, threeDays, allRight}},
		{"all,counts,best", "4/5 graded", []string{onTime, allRight, oneDay, halfRight}},
		{"all,counts,best; all,late penalty,1", "2/5 graded", []string{onTime, halfRight, threeDays, allRight}},
		{"all,counts,best", "2/5 partly-unreadable", []string{onTime, hedged, oneDay, halfRight}},
		{"all,counts,best", "4/5 graded", []string{onTime, allRight, oneDay, hedged}},
		{"all,late penalty,1", "4/5 graded", []string{onTime, allRight, threeDays, allRight}},

		// This is in February or in April.
		{"", "4/5 graded", []string{"04/02/2024 10:00", allRight}},
		{"all,late penalty,1", "4/5 held", []string{"04/02/2024 10:00", allRight}},
		{"all,cut-off,2024-03-07", "4/5 held", []string{"04/02/2024 10:00", allRight}},
		{"all,late penalty,1; s1,total,0", "4/5 graded", []string{"04/02/2024 10:00", allRight}},
	} {
		t := newTerm(t)
		t.expect(test.want, due+test.rows, t.form(test.responses...))
	}
}

func TestCanvasSaysLateButNotWhen(test *testing.T) {
	const policy = "all,due date,2024-03-05; all,late penalty,1"
	t := newTerm(test)
	t.key.Entries[0].Canvas = "71"
	t.expect("3/5 held", policy, t.file("one_LATE_71_900_answers.txt", allRight))
	t.expect("2/5 graded", policy+"; s1,handed in,2024-03-07 09:00")
}

func TestAHandMarkStaysWithItsWork(test *testing.T) {
	for _, c := range []struct{ first, rows, before, second, after string }{
		{photo, "s1,total,4", "4/5 graded", allRight, "4/5 graded, set aside"},
		{photo, "s1,total,4", "4/5 graded", photo + " of other work", "unreadable, set aside"},
		{"", "s1,total,4", "4/5 graded", allRight, "4/5 graded, set aside"},
		{hedged, "s1,a,0", "2/5 graded", allRight, "4/5 graded, set aside"},
		{hedged, "s1,a,,1.25", "4/5 graded", allWrong, "0/5 graded, set aside"},
		{withWords, "s1,why,1", "5/5 graded", withWords + " Or not.", "4/5 unmarked, set aside"},
		{"a = 0\nb = 7\nwhy = Because.", "s1,why,1", "3/5 graded", withWords, "5/5 graded"}, // the same words
	} {
		t := newTerm(test)
		var first []string
		if c.first != "" {
			first = append(first, t.work(c.first))
		}
		t.expect(c.before, c.rows, first...)
		t.expect(c.after, c.rows, t.work(c.second))
		t.expect(c.after, c.rows, first...)
	}
}

func TestWhichWorkARowIsFor(test *testing.T) {
	t := newTerm(test)
	t.expect("4/5 graded, set aside", "s1,a,0,,1.25 or 3", t.work(hedged), t.work(allRight))

	t = newTerm(test) // the row was typed after the first run
	t.expect("2/5 partly-unreadable", "", t.work(hedged))
	t.expect("2/5 graded", "s1,a,0")
	t.expect("4/5 graded, set aside", "s1,a,0", t.work(allRight))
	t.expect("3/5 graded", "s1,a,0; s1,a,1")

	t = newTerm(test) // the rows come together with a resubmission
	t.expect("2/5 partly-unreadable", "", t.work(hedged))
	t.expect("3/5 held", "s1,a,0; s1,total,-1", t.work(allRight))
	t.expect("3/5 graded", "s1,total,-1")

	t = newTerm(test) // nothing tells
	t.expect("4/5 held", "s1,a,0,,something else", t.work(allRight))
	t = newTerm(test)
	t.expect("4/5 held", "s1,total,1", t.work(halfRight), t.work(allRight))
	c := t.expect("4/5 held", "s1,total,1")
	t.expect("5/5 graded", "s1,total,1,,"+labelPattern.FindString(c.Results[0].Doubts[0]))

	t = newTerm(test) // a spreadsheet has dropped the zero
	t.expect("3/5 graded", "s1,a,1,,1.2", t.work("a = 1.20\nb = 7\nwhy ="))
}

func TestWorkIsRemembered(test *testing.T) {
	t := newTerm(test)
	first, second := t.work(halfRight), t.work(allRight)
	t.expect("2/5 graded", "", first)
	t.expect("2/5 graded", "", t.file("s2.txt", allWrong))
	t.expect("4/5 graded", "", second)
	t.expect("4/5 graded", "", first)
	t.expect("2/5 graded", "", second, first)

	os.Remove(filepath.Join(first, "s1.txt"))
	if c := t.expect("2/5 graded", "", first); !strings.Contains(strings.Join(c.Results[0].Notes, ""), "no longer there") {
		t.Errorf("the notes are %q", c.Results[0].Notes)
	}

	t = newTerm(test) // the file had the wrong name
	misnamed := t.work(halfRight)
	t.expect("2/5 graded", "", misnamed)
	os.Rename(filepath.Join(misnamed, "s1.txt"), filepath.Join(misnamed, "s2.txt"))
	t.expect("missing", "", misnamed)
}

func TestAGroupHasOneMark(test *testing.T) {
	t := newTerm(test)
	t.key.Entries[1].Honest = t.key.Entries[0].Honest
	t.key.Entries[0].Group, t.key.Entries[1].Group = "g", "g"
	c := t.expect("1/5 graded", "s2,b,1", t.file("s2.txt", allWrong))
	if r := c.Results[1]; r.ID != "s2" || *r.Score != 1 || r.Flags != nil {
		t.Errorf("the other member has %+v", r)
	}
}

func TestFaultyAdjustments(test *testing.T) {
	for rows, want := range map[string]string{
		"s9,a,1":                             `row 2, column "id": "s9" is not on the roster`,
		"s1,c,1":                             `column "question": "c" is neither a question nor`,
		"s1,a,3":                             "worth from 0 to 2 points",
		"s1,a,+1":                            "without a sign",
		"s1,a,50%":                           "not a number of points",
		"s1,total,6":                         "more than the 5 points",
		"s1,a,1,1.25":                        "but not both",
		"s1,a,1; s1,a,2":                     "row 3: an earlier row adjusts a",
		"s1,b,,many":                         "cannot be read as an answer to b",
		"s1,why,,Because.":                   "give it points",
		"all,a,1":                            `write "dropped"`,
		"all,total,1":                        "one student at a time",
		"all,a,drop; all,b,drop; *,why,drop": "drops every question",
		"all,due date,03/05/2024":            "is not a time",
		"all,late penalty,1":                 "no due date",
		"all,late penalty,200%":              "write the penalty",
		"all,counts,first":                   `write "latest"`,
		"all,counts,best; all,counts,latest": "an earlier row sets",
	} {
		t := newTerm(test)
		if _, err := t.run(rows, t.work(allRight)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", rows, err, want)
		}
	}
}

func FuzzAdjustments(f *testing.F) {
	f.Add("s1,a,0.5; s1,total,-1; s2,b,,7,8")
	f.Add("all,due,2024-03-05; all,late penalty,10%; all,counts,best; s1,handed in,2024-03-09; all,cutoff,2024-04-01")
	f.Add("all,a,worth 3; *,why,dropped; s1,a,1,,work 0123abcd")
	source := f.TempDir()
	os.WriteFile(filepath.Join(source, "s1.txt"), []byte(hedged), 0o600)
	f.Fuzz(func(t *testing.T, rows string) {
		table, err := tableOf(rows)
		if err != nil {
			return
		}
		c, err := Run(Job{Key: smallKey("s1", "s2"), Sources: []string{source}, Adjustments: table})
		if err != nil {
			return
		}
		for _, r := range c.Results {
			if r.Score != nil && !(*r.Score >= 0 && *r.Score < math.Inf(1)) {
				t.Errorf("%s scores %v", r.ID, *r.Score)
			}
			for i, m := range r.Questions {
				if !(m.Points >= 0 && m.Points <= c.Key.Questions[i].Points*(1+1e-9)) {
					t.Errorf("%s gets %v for %s", r.ID, m.Points, m.Question)
				}
			}
		}
	})
}
