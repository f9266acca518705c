// Package submission finds each student's work in folders, in Canvas's and
// Moodle's downloads and in a form's export, and reads the answers in it.
//
// The files are untrusted. None is run, unpacked to disk or followed as a link.
// A fault in one is reported with that student's work, and the class goes on.
package submission

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// A Submission is what one student handed in at one time.
type Submission struct {
	Student int            `json:"-"`      // a position in the class
	Source  string         `json:"source"` // where it was found
	Time    timestamp.Time `json:"time,omitzero"`
	Late    bool           `json:"late,omitzero"` // the source itself says so

	Answers []answer.Answer `json:"answers,omitzero"` // one for each question, or none if there is a Problem
	Problem string          `json:"problem,omitzero"`
	Doubts  []string        `json:"doubts,omitzero"` // reasons to hold the whole mark until a person has looked
	Notes   []string        `json:"notes,omitzero"`

	// Digest identifies the work by its content, whatever its files are called and wherever they are kept. Batch
	// identifies in the same way all the work that came in one source with it.
	Digest string `json:"digest"`
	Batch  string `json:"batch,omitzero"`
}

// Unmatched is work whose owner could not be told.
type Unmatched struct {
	Source string `json:"source"`
	Cause  string `json:"cause"`
}

// A Reader reads a class's work.
type Reader struct {
	Questions []lessons.Question
	Class     *roster.Index
	Encoding  string // the code page of text that is not Unicode

	// The rest is optional.
	Language  translation.Catalog // in which the questions were handed out
	Gradebook *roster.Sheet       // a Moodle worksheet says when work was handed in, and whether it is a draft
	Columns   roster.Columns      // the titles of a form's columns
	Owners    map[string]string   // the identity that the instructor gave for each [Unmatched.Source]
}

func (r Reader) newSheet() *answer.Sheet {
	sheet := answer.NewSheet(r.Questions)
	sheet.Language = r.Language
	return sheet
}

// ReadAll reads sources, which are named oldest first, and returns the history of each student in the class. The
// members of a group share theirs.
func (r Reader) ReadAll(sources []string) (histories []History, unmatched []Unmatched, err error) {
	var all []Submission
	for _, source := range sources {
		found, nobodys, err := r.read(source)
		if err != nil {
			return nil, nil, err
		}
		batch := digest(mlref.Map(found, func(s Submission) string { return s.Digest })...)
		for i := range found {
			if found[i].Batch = batch; found[i].Problem != "" {
				// Points given for work that could not be read must not be added to it if a later run can read it.
				found[i].Digest = digest(found[i].Digest, "unreadable")
			}
		}
		all, unmatched = append(all, found...), append(unmatched, nobodys...)
	}
	r.consultGradebook(all)
	histories = make([]History, len(r.Class.Students()))
	for _, s := range all {
		for _, member := range r.Class.Group(s.Student) {
			histories[member] = append(histories[member], s)
		}
	}
	for _, history := range histories {
		history.SortByTime()
	}
	return histories, unmatched, nil
}

// consultGradebook applies what a worksheet says of each student to the last of their work that has no time.
func (r Reader) consultGradebook(all []Submission) {
	if r.Gradebook == nil {
		return
	}
	last := map[int]*Submission{}
	for i, s := range all {
		if s.Time.IsZero() {
			last[s.Student] = &all[i]
		}
	}
	for row, handedIn := range r.Gradebook.SubmissionTimes() {
		student, _ := r.Class.FindStudent(r.Gradebook.Students[row])
		if s := last[student]; s != nil {
			if s.Time = handedIn; r.Gradebook.IsDraft(row) {
				s.Doubts = append(s.Doubts, "Moodle has this as a draft that was not submitted")
			}
		}
	}
}

// read reads one source. An error means that it could not be opened at all.
func (r Reader) read(source string) ([]Submission, []Unmatched, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, nil, err
	}
	name, isZip := filepath.Base(source), strings.EqualFold(filepath.Ext(source), ".zip")
	m, nobody := r.owner(name, !info.IsDir())
	var files []file
	switch {
	case info.IsDir():
		files = listFolder(source)
	case isZip:
		archive, err := os.Open(source)
		if err != nil {
			return nil, nil, err
		}
		defer archive.Close()
		if files, err = listArchive(archive, info.Size()); err != nil && nobody != nil {
			return nil, nil, fmt.Errorf("%s: %w", source, err)
		}
		if nobody != nil && len(files) == 1 && isTable(files[0].name) && r.owners(files) == 0 {
			return r.readForm(source, files[0]) // Google Forms zips its export
		}
	case isTable(name) && (nobody != nil || m.loose):
		// An export may have a student's or a group's name in its own.
		if found, unmatched, err := r.readForm(source, diskFile(source, name, info)); err == nil || nobody != nil {
			return found, unmatched, err
		}
	}
	// A shell's * names each student's own folder or file as a source.
	switch isOwn := nobody == nil && r.owners(files) < 2; {
	case isOwn && info.IsDir():
		source, files = filepath.Dir(source), below(name, files)
	case isOwn || !info.IsDir() && !isZip:
		source, files = filepath.Dir(source), []file{diskFile(source, name, info)}
	}

	bundles, unmatched := r.byOwner(source, files)
	submissions := make([]Submission, len(bundles))
	parallel.For(context.Background(), len(bundles), func(_ context.Context, i int) error {
		b, s := bundles[i], r.readFiles(bundles[i].files)
		s.Student, s.Source, s.Late = b.student, filepath.Join(source, b.place), b.late
		submissions[i] = s
		return nil
	})
	return submissions, unmatched, nil
}

func isTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls"}, strings.ToLower(filepath.Ext(name)))
}

// ReadFolder reads a folder that is known to be one student's.
func (r Reader) ReadFolder(folder string) Submission { return r.readFiles(listFolder(folder)) }
