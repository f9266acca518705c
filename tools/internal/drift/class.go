package drift

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// mostFoldersARun is enough folders to repay Python's start, and few enough for a Windows command line.
const mostFoldersARun = 100

// A Class is an assignment that has been handed out.
type Class struct {
	Folder string
	Key    *answerkey.Key
}

// A Student follows the sheet in each of some folders, and returns the lines that it would hand in for each.
type Student func(ctx context.Context, folders []string) (sheets []string, err error)

// A ClassFinding says who would lose marks by following the sheet under one Python.
type ClassFinding struct {
	Python   string `json:"python"`
	Students int    `json:"students"`
	Losses   []Loss `json:"losses"`
}

// A Loss is what one student would lose.
type Loss struct {
	ID      string       `json:"id"`
	Points  float64      `json:"points"`
	Answers []LostAnswer `json:"answers"`
}

// A LostAnswer is a question whose honest answer no longer earns its points.
type LostAnswer struct {
	Question string `json:"question"`
	Key      string `json:"key"`
	Now      string `json:"now"`
}

// Under solves every variant with a model student who uses some Python, and marks its answers as
// `grade` would. It calls done after each student.
func (c Class) Under(ctx context.Context, python string, student Student, done func()) (*ClassFinding, error) {
	students, cores := len(c.Key.Entries), runtime.GOMAXPROCS(0)
	batches := slices.Collect(slices.Chunk(mlref.Range(students), min(mostFoldersARun, students/cores+1)))
	losses := make([]Loss, students)
	err := parallel.For(ctx, len(batches), func(ctx context.Context, b int) error {
		folders := mlref.Map(batches[b], func(i int) string {
			return filepath.Join(c.Folder, assign.StudentsFolder, c.Key.Entries[i].Folder())
		})
		sheets, err := student(ctx, folders)
		for k, sheet := range sheets {
			losses[batches[b][k]] = c.loss(&c.Key.Entries[batches[b][k]], sheet)
			done()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	losses = slices.DeleteFunc(losses, func(l Loss) bool { return l.Answers == nil })
	return &ClassFinding{python, students, losses}, nil
}

func (c Class) loss(entry *answerkey.Entry, sheet string) Loss {
	loss, marks := Loss{ID: entry.ID}, grade.Mark(c.Key, entry, answer.Read(c.Key.Questions, sheet))
	for i, q := range c.Key.Questions {
		if mark := marks.Questions[i]; q.Kind != lessons.Written && mark.Verdict != grade.RightAnswer {
			loss.Points += q.Points
			loss.Answers = append(loss.Answers, LostAnswer{q.Name, grade.Spell(q, marks.Way.Answers[i]), mark.Answer})
		}
	}
	return loss
}

// Summary counts those who would lose marks.
func (f *ClassFinding) Summary() string {
	return fmt.Sprintf("%s: %d of %s would lose marks", f.Python, len(f.Losses), english.Count(f.Students, "student"))
}

// Table has a header row, then a row for each lost answer.
func (f *ClassFinding) Table() [][]string {
	rows := [][]string{{"student", "points lost", "question", "key → now"}}
	for _, loss := range f.Losses {
		for _, lost := range loss.Answers {
			change := lost.Key + " → " + cmp.Or(lost.Now, "no answer")
			rows = append(rows, []string{loss.ID, fmt.Sprint(loss.Points), lost.Question, change})
		}
	}
	return rows
}
