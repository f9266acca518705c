package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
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
	Adjustments *tablefile.Table
	Gradebook   *roster.Sheet // a fresh download, which may know more identities and times
	Due         timestamp.Time
	Earlier     Memory

	// These are as in a [submission.Reader].
	Encoding string
	Columns  roster.Columns
	Owners   map[string]string
}

// A Class has a result for each of the key's entries, in the same order.
type Class struct {
	Key        *answerkey.Key // with the questions' points as the instructor has changed them
	Reweighted []string       // which says how
	Due        timestamp.Time // the class's own, without any extension
	Index      *roster.Index
	Results    []Result
	Unmatched  []submission.Unmatched
	Memory     Memory
}

// Run grades a class. It writes nothing.
func Run(job Job) (*Class, error) {
	if _, err := htmlindex.Get(job.Encoding); err != nil && job.Encoding != "" {
		return nil, fmt.Errorf("unknown encoding %q: use a name such as windows-1251", job.Encoding)
	}
	students := job.identify()
	index := roster.NewIndex(students)
	table, err := readAdjustments(job.Adjustments, job.Key, index)
	if err != nil {
		return nil, err
	}
	m := marker{key: table.reweighted(), table: table, detector: NewDetector(job.Key)}
	if m.policy, err = table.classPolicy(job.Due, job.Earlier.Due); err != nil {
		return nil, err
	}
	found, unmatched, err := submission.Reader{
		Questions: job.Key.Questions, Class: index, Gradebook: job.Gradebook,
		Language: job.Key.Language,
		Encoding: job.Encoding, Columns: job.Columns, Owners: job.Owners,
	}.ReadAll(job.Sources)
	if err != nil {
		return nil, err
	}

	earlier := func(i int) Record { return job.Earlier.Students[students[index.Group(i)[0]].ID] }
	now, records := newReading(job.Sources, found, earlier), make([]Record, len(students))
	unmatched = now.mergeUnmatched(job.Earlier.Unmatched, unmatched)
	c := &Class{
		Key: m.key, Reweighted: reweightings(job.Key, m.key), Due: m.policy.due, Index: index,
		Results: make([]Result, len(students)), Unmatched: unmatched,
		Memory: Memory{cmp.Or(job.Due, job.Earlier.Due), map[string]Record{}, unmatched},
	}
	err = parallel.For(context.Background(), len(students), func(_ context.Context, i int) (err error) {
		if index.Group(i)[0] != i {
			return nil
		}
		history, notes := now.merge(earlier(i).Work, found[i])
		c.Results[i], records[i], err = m.grade(i, history, earlier(i))
		c.Results[i].Student, c.Results[i].Notes = students[i], append(c.Results[i].Notes, notes...)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.flagSameAnswers()
	for i, s := range students {
		if first := index.Group(i)[0]; first != i {
			c.Results[i] = c.Results[first]
			c.Results[i].Student = s
		} else if records[i].Work != nil || records[i].GivenFor != nil {
			c.Memory.Students[s.ID] = records[i]
		}
	}
	return c, nil
}

// identify returns the class, with what a fresh gradebook adds to the key.
func (job Job) identify() []roster.Student {
	students := job.Key.Students()
	if job.Gradebook == nil {
		return students
	}
	if job.Gradebook.System == roster.Moodle {
		for i := range students {
			students[i].Moodle = "" // the numbers of two worksheets must not mix
		}
	}
	index := roster.NewIndex(job.Key.Students())
	for _, listed := range job.Gradebook.Students {
		if i, err := index.FindStudent(listed); err == nil {
			students[i].Learn(listed)
		}
	}
	return students
}

func reweightings(sheet, key *answerkey.Key) (changes []string) {
	for i, q := range key.Questions {
		switch q.Points {
		case sheet.Questions[i].Points:
		case 0:
			changes = append(changes, q.Name+" dropped")
		default:
			changes = append(changes, fmt.Sprintf("%s worth %g", q.Name, q.Points))
		}
	}
	return changes
}

// flagSameAnswers flags students who hand in the same wrong answers. That finds a copy of work with an unknown
// mistake in it, which matches nothing in the key.
func (c *Class) flagSameAnswers() {
	byAnswers := map[string][]int{}
	for i, r := range c.Results {
		var answers []string
		for j, m := range r.Questions {
			if c.Key.Questions[j].Kind != lessons.Written {
				answers = append(answers, m.Answer)
			}
		}
		isWrong := slices.ContainsFunc(r.Questions, func(m QuestionMark) bool { return m.Verdict == WrongAnswer })
		if isWrong && len(r.Flags)+len(r.Diagnoses) == 0 && len(answers) > 1 && !slices.Contains(answers, "") {
			text := strings.Join(answers, "\n")
			byAnswers[text] = append(byAnswers[text], i)
		}
	}
	for _, alike := range byAnswers {
		if len(alike) == 1 {
			continue
		}
		for k, i := range alike {
			next := c.Results[alike[(k+1)%len(alike)]].ID
			c.Results[i].Flags = append(c.Results[i].Flags, "the same wrong answers as "+next)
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

// KeyIsSuspect reports whether most of the work that could be read is unexplained. So it is when the key is that of
// another assignment, or the sheet and the key disagree.
func (c *Class) KeyIsSuspect() bool {
	const fewest = 5 // a handful of unexplained students say nothing about the key, however small the class
	read, unexplained := 0, 0
	for i := range c.Results {
		if c.Results[i].Cause == "" {
			read++
		}
		if c.Results[i].IsUnexplained() {
			unexplained++
		}
	}
	return unexplained >= fewest && 2*unexplained > read
}

// Scores returns the marks for a sheet's students, by position there, and the ids of those who have a mark but no row.
// A mark that is not final is left out unless provisional is set.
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
