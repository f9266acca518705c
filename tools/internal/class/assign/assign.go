// Package assign gives each student on a roster a screened variant of an
// exercise, and keeps the key.
package assign

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/outdir"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

// What an assignment's folder holds besides the key and the things to send.
const (
	StudentsFolder = "students"
	GradebookFile  = "roster-copy.csv" // the roster, if it came from Canvas or Moodle
)

// A Report says what [Run] did.
type Report struct {
	Lesson   string   `json:"lesson"`
	Exercise string   `json:"exercise"`
	Students int      `json:"students"`
	Added    []string `json:"added"`
	Left     []string `json:"left"`     // in the key but no longer on the roster
	NoEmail  []string `json:"no_email"` // whom a mail merge cannot reach
	Redraws  []Redraw `json:"redraws"`
	Moodle   bool     `json:"moodle"`
	Moved    string   `json:"moved,omitzero"` // the folder that now holds the tables of an earlier release

	Language     string   `json:"language,omitzero"`     // its tag, unless it is English
	Untranslated []string `json:"untranslated,omitzero"` // the exercise's paragraphs that are handed out as written
	NewHandIn    bool     `json:"new_hand_in,omitzero"`  // earlier sheets do not name the place that the key now has
}

// Run makes the assignment in a folder, or adds to the one there those who are new on the roster.
func Run(l *lessons.Lesson, e *lessons.Exercise, sheet *roster.Sheet, folder string, o Options) (*Report, error) {
	dir, err := outdir.Open(folder, 0o777)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	key, err := openOrStart(l, e, folder)
	if err != nil {
		return nil, err
	}
	if e.Source != "" {
		key.Source = pathFrom(folder, e.Source)
	}
	known := len(key.Entries)
	class, listed, err := sheet.Enrol(key.Students())
	if err != nil {
		return nil, err
	}
	e, answerable := asAssigned(key, e)
	if len(class) > known && !answerable {
		return nil, fmt.Errorf("the questions of %s have changed since %s was assigned. Its key still grades as before. "+
			"To enrol late students, assign a roster of only them into another folder, and grade that folder too",
			e.Name, folder)
	}
	report := &Report{Lesson: l.Name, Exercise: e.Name, Students: len(class)}
	if err := o.remember(l, e, key, report); err != nil {
		return nil, err
	}
	recipients := report.sort(class, listed, known)

	tables := []string{outbox.MailMerge, outbox.MoodleZip}
	copyRoster := sheet.System != roster.Plain && !sameFile(sheet.Name, dir.Path(GradebookFile))
	if copyRoster {
		tables = append(tables, GradebookFile)
	}
	if known > 0 {
		if report.Moved, err = dir.Adopt(tables...); err != nil {
			return nil, err
		}
	}
	if err := dir.Check(tables...); err != nil {
		return nil, err
	}

	d, index := newDealer(e, key), roster.NewIndex(class)
	if err := dealToNewcomers(d, index, o.Status); err != nil {
		return nil, err
	}
	report.Redraws = d.causes()

	// The key is written before the rest, which a rerun can restore from it.
	if err := dir.Ignore(answerkey.File, GradebookFile); err != nil {
		return nil, err
	}
	if err := key.Save(folder); err != nil {
		return nil, err
	}
	if copyRoster {
		if err := writeRosterCopy(dir, sheet); err != nil {
			return nil, err
		}
	}
	h, err := newHandouts(d, dir)
	if err != nil {
		return nil, err
	}
	bar := progress.Start(o.Status, "writing files", len(class))
	defer bar.Finish()
	err = outdir.ForEach(len(class), func(i int) error {
		defer bar.Advance()
		return h.write(class[i], &key.Entries[index.Group(i)[0]], i >= known)
	})
	if err != nil {
		return nil, err
	}
	report.Moodle, err = h.outbox.Address(recipients, h.sheet.Say("Your task: {title}", h.sheet.Title))
	return report, err
}

// sort notes who is new, who has left and who has no address, and returns those who are on the roster.
func (r *Report) sort(class []roster.Student, listed map[int]bool, known int) (recipients []roster.Student) {
	r.Added, r.Left, r.NoEmail = []string{}, []string{}, []string{}
	for i, s := range class {
		if i >= known {
			r.Added = append(r.Added, s.ID)
		}
		if !listed[i] {
			r.Left = append(r.Left, s.ID)
			continue
		}
		if recipients = append(recipients, s); s.Email == "" {
			r.NoEmail = append(r.NoEmail, s.ID)
		}
	}
	return recipients
}

// dealToNewcomers brings the key up to date with the class. The members of a group get the variant of its first.
func dealToNewcomers(d *dealer, class *roster.Index, status io.Writer) error {
	key, known := d.key, len(d.key.Entries)
	var dealt []answerkey.Entry
	for i, s := range class.Students() {
		if i >= known && class.Group(i)[0] == i {
			dealt = append(dealt, answerkey.Entry{Student: s})
		}
	}
	bar := progress.Start(status, "drawing variants", len(dealt))
	defer bar.Finish()
	if err := d.deal(dealt, bar.Advance); err != nil {
		return err
	}
	if known == 0 && d.exercise.Source == "" { // a notebook has been checked in Python already
		if err := d.exercise.CheckStable(); err != nil {
			return err
		}
	}
	for i, s := range class.Students() {
		switch first := class.Group(i)[0]; {
		case i >= known && first == i:
			key.Entries, dealt = append(key.Entries, dealt[0]), dealt[1:]
		case i >= known:
			key.Entries = append(key.Entries, key.Entries[first])
		}
		key.Entries[i].Student = s
	}
	return nil
}

func openOrStart(l *lessons.Lesson, e *lessons.Exercise, folder string) (*answerkey.Key, error) {
	key, err := answerkey.Open(folder)
	switch {
	case errors.Is(err, answerkey.ErrNoKey):
		return start(l, e, folder)
	case err != nil:
		return nil, err
	case key.Lesson != l.Name || key.Exercise != e.Name:
		return nil, fmt.Errorf("%s holds the key to exercise %s of %s: choose another folder", folder, key.Exercise, key.Lesson)
	case key.Secret == "":
		return nil, fmt.Errorf("the key in %s has no secret, so it serves for marking only", folder)
	}
	return key, nil
}

// asAssigned returns the exercise with the questions of a key, so that a late enrolment is asked what the class was,
// to the same decimals. It reports whether the exercise can still answer them all.
func asAssigned(key *answerkey.Key, e *lessons.Exercise) (*lessons.Exercise, bool) {
	assigned := *e
	assigned.Questions = slices.Clone(key.Questions)
	for i, q := range key.Questions {
		now := slices.IndexFunc(e.Questions, func(now lessons.Question) bool { return now.Name == q.Name })
		if now < 0 || e.Questions[now].Kind != q.Kind {
			return e, false
		}
		assigned.Questions[i].Prompt = e.Questions[now].Prompt // which goes with today's sheet
	}
	return &assigned, true
}

func start(l *lessons.Lesson, e *lessons.Exercise, folder string) (*answerkey.Key, error) {
	for _, name := range []string{StudentsFolder, outbox.ZipFolder} {
		if found, _ := os.ReadDir(filepath.Join(folder, name)); len(found) > 0 {
			return nil, fmt.Errorf("%s has files in %s but no %s: restore the key, or choose another folder",
				folder, name, answerkey.File)
		}
	}
	if len(e.Questions) == 0 {
		return nil, fmt.Errorf("exercise %s has no questions", e.Name)
	}
	key := &answerkey.Key{
		MadeBy: version.Full,
		ID:     rand.Text(), Secret: rand.Text(), Lesson: l.Name, Exercise: e.Name, Title: e.Title, Questions: e.Questions,
	}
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

// pathFrom returns the way from a folder to a file, which still holds when both are moved together.
func pathFrom(folder, file string) string {
	folder, _ = filepath.Abs(folder)
	file, _ = filepath.Abs(file)
	if relative, err := filepath.Rel(folder, file); err == nil {
		return filepath.ToSlash(relative)
	}
	return file // which is on another drive
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func writeRosterCopy(dir *outdir.Dir, sheet *roster.Sheet) error {
	unicode := *sheet.Table
	unicode.Dialect.Encoding = "" // so that grade needs no --encoding for it
	return dir.Stream(GradebookFile, 0o600, unicode.WriteCSV)
}
