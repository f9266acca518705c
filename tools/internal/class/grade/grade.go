package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
	"golang.org/x/text/encoding/htmlindex"
)

// A Job says what to grade. Only the key is required.
type Job struct {
	Key         *answerkey.Key
	Sources     []string
	Adjustments string        // a file
	Gradebook   *roster.Sheet // a fresh download, which may know more identities and times
	Due         timestamp.Time
	Encoding    string
}

// A Class has a result for each of the key's entries, in the same order.
type Class struct {
	Key       *answerkey.Key
	Index     *roster.Index
	Results   []Result
	Unmatched []submission.Unmatched
}

// Run grades a class. It writes nothing.
func Run(job Job) (*Class, error) {
	if _, err := htmlindex.Get(job.Encoding); err != nil && job.Encoding != "" {
		return nil, fmt.Errorf("unknown encoding %q: use a name such as windows-1251", job.Encoding)
	}
	students, times := job.identify()
	c := &Class{Key: job.Key, Index: roster.NewIndex(students), Results: make([]Result, len(students)), Unmatched: []submission.Unmatched{}}
	adjustments, err := c.readAdjustments(job.Adjustments, job.Encoding)
	if err != nil {
		return nil, err
	}
	var all []submission.Submission
	reader := submission.Reader{Questions: job.Key.Questions, Class: c.Index, Encoding: job.Encoding}
	for _, source := range job.Sources {
		found, unmatched, err := reader.Read(source)
		if err != nil {
			return nil, err
		}
		all, c.Unmatched = append(all, found...), append(c.Unmatched, unmatched...)
	}

	latest, detector := submission.Latest(all), NewDetector(job.Key)
	parallel.For(context.Background(), len(students), func(_ context.Context, i int) error {
		work, found := latest[i]
		if !work.Time.Known() {
			work.Time = times[i]
		}
		r := c.mark(i, work, detector)
		r.Student, r.Adjustments = students[i], adjustments[i]
		if found {
			r.Late = lateness(work, job.Due)
		} else {
			r.Status, r.Cause = Missing, "no work was found"
		}
		r.settle()
		c.Results[i] = r
		return nil
	})
	c.flagTwins()
	return c, nil
}

// identify returns the class, with what a fresh gradebook adds to the key.
func (job Job) identify() (students []roster.Student, times map[int]timestamp.Time) {
	students, times = job.Key.Students(), map[int]timestamp.Time{}
	if job.Gradebook == nil {
		return students, times
	}
	index := roster.NewIndex(job.Key.Students())
	for i := 0; i < len(students) && job.Gradebook.System == roster.Moodle; i++ {
		students[i].Moodle = "" // the numbers of two worksheets must not mix
	}
	for row, time := range job.Gradebook.SubmissionTimes() {
		if i, err := index.FindStudent(job.Gradebook.Students[row]); err == nil {
			students[i].Learn(job.Gradebook.Students[row])
			times[i] = time
		}
	}
	return students, times
}

func (c *Class) mark(student int, work submission.Submission, detector *Detector) Result {
	r := Result{Source: work.Source, Notes: work.Notes, Cause: work.Problem}
	if work.Answers == nil {
		r.Status = Unreadable
		work.Answers = slices.Repeat([]answer.Answer{{State: answer.Blank}}, len(c.Key.Questions))
	}
	marks := Mark(c.Key, &c.Key.Entries[student], work.Answers)
	r.Questions, r.Diagnoses, r.Way = marks.Questions, marks.Diagnoses, marks.Way
	r.Mistakes, r.Flags = append([]string{}, marks.Mistakes(c.Key)...), detector.Flags(student, work.Answers, marks)
	return r
}

func lateness(work submission.Submission, due timestamp.Time) Lateness {
	switch late, certain := work.Time.After(due); {
	case work.Late || late && certain:
		return Late
	case certain:
		return OnTime
	case due.Known() && work.Time.Known():
		return MaybeLate
	}
	return ""
}

// flagTwins flags those who hand in the same wrong answers as someone else,
// which no key explains if that other made a mistake of their own.
func (c *Class) flagTwins() {
	groups := map[string][]int{}
	for i, r := range c.Results {
		var answers []string
		for j, m := range r.Questions {
			if c.Key.Questions[j].Kind != lessons.Written {
				answers = append(answers, m.Answer)
			}
		}
		isWrong := slices.ContainsFunc(r.Questions, func(m QuestionMark) bool { return m.Verdict == WrongAnswer })
		if text := strings.Join(answers, "\n"); isWrong && len(r.Flags)+len(r.Diagnoses) == 0 && len(answers) > 1 && !slices.Contains(answers, "") {
			groups[text] = append(groups[text], i)
		}
	}
	for _, group := range groups {
		for k := 0; k < len(group) && len(group) > 1; k++ {
			r, other := &c.Results[group[k]], c.Results[group[(k+1)%len(group)]].ID
			r.Flags = append(r.Flags, "the same wrong answers as "+other)
		}
	}
}

// Count returns how many students have a status.
func (c *Class) Count(status Status) (n int) {
	for i := range c.Results {
		if c.Results[i].Status == status {
			n++
		}
	}
	return n
}

// Scores returns the marks for a sheet's students, by position there, and the
// ids of those who have a mark but no row. A provisional mark is held back
// unless asked for.
func (c *Class) Scores(sheet *roster.Sheet, provisional bool) (scores map[int]float64, unlisted []string, err error) {
	scores = map[int]float64{}
	rowOf := map[int]int{}
	for row, student := range sheet.Students {
		i, err := c.Index.FindStudent(student)
		if _, twice := rowOf[i]; twice {
			err = fmt.Errorf("%s is listed twice", c.Results[i].ID)
		}
		if err == nil {
			rowOf[i] = row
		} else if !errors.Is(err, roster.ErrUnknown) {
			return nil, nil, fmt.Errorf("%s, row %d: %w", sheet.Name, sheet.Lines[row].Line, err)
		}
	}
	for i, r := range c.Results {
		if r.Score == nil || r.Status != Graded && !provisional {
			continue
		}
		if row, listed := rowOf[i]; listed {
			scores[row] = *r.Score
		} else {
			unlisted = append(unlisted, r.ID)
		}
	}
	return scores, unlisted, nil
}
