// Package assign gives each student on a roster a screened variant of an
// exercise, and keeps the key.
package assign

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
)

// What an assignment's folder holds besides the key and the things to send.
const (
	StudentsFolder = "students"
	GradebookFile  = "roster-copy.csv" // the roster, if it came from Canvas or Moodle
)

// A Report says what [Assign] did.
type Report struct {
	Lesson   string   `json:"lesson"`
	Exercise string   `json:"exercise"`
	Students int      `json:"students"`
	Added    []string `json:"added"`
	Left     []string `json:"left"`     // in the key but no longer on the roster
	NoEmail  []string `json:"no_email"` // whom a mail merge cannot reach
	Redraws  []Redraw `json:"redraws"`
	Moodle   bool     `json:"moodle"`
}

// Run makes the assignment in a folder, or adds to the one there those who
// are new on the roster. It draws its progress on status.
func Run(l *lessons.Lesson, e *lessons.Exercise, sheet *roster.Sheet, folder string, status io.Writer) (*Report, error) {
	before, _ := os.Stat(filepath.Join(folder, answerkey.File))
	key, err := openOrStart(l, e, folder)
	if err != nil {
		return nil, err
	}
	report := &Report{Lesson: l.Name, Exercise: e.Name, Added: []string{}, Left: []string{}, NoEmail: []string{}}
	d, known := newDealer(e, key), len(key.Entries)
	listed, err := enrol(key, sheet)
	if err != nil {
		return nil, err
	}

	bar := progress.Start(status, "drawing variants", len(key.Entries)-known)
	err = d.deal(key.Entries[known:], bar.Advance)
	bar.Finish()
	if err != nil {
		return nil, err
	}
	// The key goes first, since a rerun can restore all else from it.
	if now, _ := os.Stat(filepath.Join(folder, answerkey.File)); now != nil && (before == nil || !os.SameFile(before, now)) {
		return nil, fmt.Errorf("another assign has just written to %s: run this one again", folder)
	}
	if err := save(key, sheet, folder); err != nil {
		return nil, err
	}

	var students []roster.Student
	for i, entry := range key.Entries {
		if i >= known {
			report.Added = append(report.Added, entry.ID)
		}
		if !listed[i] {
			report.Left = append(report.Left, entry.ID)
			continue
		}
		if students = append(students, entry.Student); entry.Email == "" {
			report.NoEmail = append(report.NoEmail, entry.ID)
		}
	}
	report.Students, report.Redraws = len(key.Entries), d.causes()

	h, err := newHandouts(d, folder)
	if err != nil {
		return nil, err
	}
	bar = progress.Start(status, "writing files", len(key.Entries))
	defer bar.Finish()
	err = parallel.For(context.Background(), len(key.Entries), func(_ context.Context, i int) error {
		defer bar.Advance()
		return h.write(&key.Entries[i], i >= known)
	})
	if err != nil {
		return nil, err
	}
	report.Moodle, err = h.outbox.Address(students, "Your task: "+e.Title)
	return report, err
}

func openOrStart(l *lessons.Lesson, e *lessons.Exercise, folder string) (*answerkey.Key, error) {
	key, err := answerkey.Open(folder)
	switch {
	case errors.Is(err, answerkey.ErrNoKey):
		if key, err = start(l, e, folder); err != nil {
			return nil, err
		}
	case err != nil:
		return nil, err
	case key.Lesson != l.Name || key.Exercise != e.Name:
		return nil, fmt.Errorf("%s holds the key to exercise %s of %s: choose another folder", folder, key.Exercise, key.Lesson)
	case !slices.EqualFunc(key.Questions, e.Questions, sameQuestion):
		return nil, fmt.Errorf("the questions of %s have changed since %s was assigned: choose another folder", e.Name, folder)
	case key.Secret == "":
		return nil, fmt.Errorf("the key in %s has no secret, so it serves for marking only", folder)
	}
	for _, list := range []struct {
		kind    answerkey.Kind
		detours []*lessons.Detour
	}{{answerkey.Alternative, e.Alternatives}, {answerkey.Mistake, e.Mistakes}, {answerkey.RuledOut, e.RuledOut}} {
		for _, d := range list.detours {
			if !slices.ContainsFunc(key.Detours, func(known answerkey.Detour) bool { return known.Name == d.Name }) {
				key.Detours = append(key.Detours, answerkey.Detour{Name: d.Name, Kind: list.kind, Feedback: d.Feedback})
			}
		}
	}
	return key, nil
}

func sameQuestion(a, b lessons.Question) bool {
	return a.Name == b.Name && a.Kind == b.Kind && a.Decimals == b.Decimals && a.Points == b.Points
}

func start(l *lessons.Lesson, e *lessons.Exercise, folder string) (*answerkey.Key, error) {
	for _, name := range []string{StudentsFolder, outbox.ZipFolder} {
		if found, _ := os.ReadDir(filepath.Join(folder, name)); len(found) > 0 {
			return nil, fmt.Errorf("%s has files in %s but no %s: restore the key, or choose another folder", folder, name, answerkey.File)
		}
	}
	if len(e.Questions) == 0 {
		return nil, fmt.Errorf("exercise %s has no questions", e.Name)
	}
	key := &answerkey.Key{ID: rand.Text(), Secret: rand.Text(), Lesson: l.Name, Exercise: e.Name, Title: e.Title, Questions: e.Questions}
	if e.Published != nil {
		published := e.Published()
		for _, alternatives := range combinations(e.Alternatives) {
			way := solve(e, published, false, alternatives...)
			if way.err != nil {
				return nil, fmt.Errorf("on the published data: %w", way.err)
			}
			key.Published = append(key.Published, way.Way)
		}
	}
	return key, nil
}

// enrol adds an empty entry for each student who has none, and reports which
// entries are on the roster.
func enrol(key *answerkey.Key, sheet *roster.Sheet) (listed map[int]bool, err error) {
	listed = map[int]bool{}
	index := roster.NewIndex(key.Students())
	for row, student := range sheet.Students {
		i, err := index.FindStudent(student)
		if errors.Is(err, roster.ErrUnknown) {
			if other, free := index.Find(student.Folder()); free == nil && strings.EqualFold(key.Entries[other].Folder(), student.Folder()) {
				err = fmt.Errorf("the id %q already belongs to someone with another name and email", student.ID)
			} else {
				i, err = len(key.Entries), nil
				key.Entries = append(key.Entries, answerkey.Entry{Student: student})
			}
		}
		if err == nil && listed[i] {
			err = fmt.Errorf("%s is listed twice", key.Entries[i].ID)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", sheet.Name, sheet.Lines[row].Line, err)
		}
		listed[i] = true
		key.Entries[i].Learn(student)
	}
	return listed, nil
}

func save(key *answerkey.Key, sheet *roster.Sheet, folder string) error {
	if err := key.Save(folder); err != nil {
		return err
	}
	if err := writeIfAbsent(filepath.Join(folder, ".gitignore"), []byte(answerkey.File+"\n"+GradebookFile+"\n")); err != nil {
		return err
	}
	if sheet.System == roster.Plain {
		return nil
	}
	var gradebook bytes.Buffer
	unicode := *sheet.Table
	unicode.Dialect.Encoding = "" // so that grade needs no --encoding for it
	if err := unicode.WriteCSV(&gradebook); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(folder, GradebookFile), gradebook.Bytes(), 0o600)
}
