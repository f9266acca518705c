// Package submission finds each student's work in folders, in Canvas's and
// Moodle's downloads and in a form's export, and reads the answers in it.
//
// The files are untrusted. None is run, unpacked to disk or followed as a link,
// and what is wrong with one is that student's problem, never an error.
package submission

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// A Submission is what one student handed in at one time.
type Submission struct {
	Student int    // a position in the class
	Source  string // where it was found
	Time    timestamp.Time
	Late    bool // the source itself says so

	Answers []answer.Answer // one for each question, or none if there is a Problem
	Problem string
	Doubts  []string // reasons to hold the whole mark until a person has looked
	Notes   []string

	// Digest identifies the work by its content, whatever its files are called and wherever they are kept.
	Digest string

	source int // the position of its source among those that were named
}

// Unmatched is work that is nobody's for certain.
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
	Gradebook *roster.Sheet     // a Moodle worksheet says when work was handed in, and whether it is a draft
	Columns   roster.Columns    // the titles of a form's columns
	Owners    map[string]string // the identity that the instructor gave for each [Unmatched.Source]
}

// ReadAll reads sources, which are named oldest first, and returns the history of each student in the class. The
// members of a group share theirs.
func (r Reader) ReadAll(sources []string) (histories []History, unmatched []Unmatched, err error) {
	histories = make([]History, len(r.Class.Students()))
	for i, source := range sources {
		found, nobodys, err := r.Read(source)
		if err != nil {
			return nil, nil, err
		}
		for _, s := range found {
			s.source = i
			histories[s.Student] = append(histories[s.Student], s)
		}
		unmatched = append(unmatched, nobodys...)
	}
	r.consultGradebook(histories)
	shared := make([]History, len(histories))
	for student, history := range histories {
		for _, member := range r.Class.Group(student) {
			shared[member] = append(shared[member], history...)
		}
	}
	for _, history := range shared {
		history.sort()
	}
	return shared, unmatched, nil
}

// consultGradebook applies what a worksheet says of each student to the last of their work that has no time.
func (r Reader) consultGradebook(histories []History) {
	if r.Gradebook == nil {
		return
	}
	for row, handedIn := range r.Gradebook.SubmissionTimes() {
		student, err := r.Class.FindStudent(r.Gradebook.Students[row])
		if err != nil {
			continue
		}
		for i, s := range slices.Backward(histories[student]) {
			if s.Time == (timestamp.Time{}) {
				s.Time = handedIn
				if r.Gradebook.IsDraft(row) {
					s.Doubts = append(s.Doubts, "Moodle has this as a draft that was not submitted")
				}
				histories[student][i] = s
				break
			}
		}
	}
}

// Read reads one source. An error means that it could not be opened at all.
func (r Reader) Read(source string) ([]Submission, []Unmatched, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, nil, err
	}
	name, extension := filepath.Base(source), strings.ToLower(filepath.Ext(source))
	_, nobody := r.owner(name, !info.IsDir())
	var files []file
	switch {
	case info.IsDir():
		files = listFolder(source)
	case extension == ".zip":
		archive, err := os.Open(source)
		if err != nil {
			return nil, nil, err
		}
		defer archive.Close()
		if files, err = listArchive(archive, info.Size()); err != nil && nobody != nil {
			return nil, nil, fmt.Errorf("%s: %w", source, err)
		}
	case nobody != nil && slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls"}, extension):
		return r.readForm(source)
	}
	// A shell's * names each student's own folder or file as a source.
	switch isOwn := nobody == nil && r.owners(files) < 2; {
	case isOwn && info.IsDir():
		source, files = filepath.Dir(source), below(name, files)
	case isOwn || !info.IsDir() && extension != ".zip":
		source, files = filepath.Dir(source), []file{diskFile(source, name, info)}
	}

	piles, unmatched := r.sort(files)
	submissions := make([]Submission, len(piles))
	parallel.For(context.Background(), len(piles), func(_ context.Context, i int) error {
		submissions[i] = r.readFiles(piles[i].files)
		s := &submissions[i]
		s.Student, s.Source, s.Late = piles[i].student, filepath.Join(source, piles[i].place), piles[i].late
		s.Notes = append(s.Notes, piles[i].notes...)
		return nil
	})
	for i := range unmatched {
		unmatched[i].Source = filepath.Clean(source) + string(filepath.Separator) + unmatched[i].Source // Join would hide a ..
	}
	return submissions, unmatched, nil
}

// ReadFolder reads a folder that is known to be one student's.
func (r Reader) ReadFolder(folder string) Submission { return r.readFiles(listFolder(folder)) }

// Latest applies the rule for repeated submissions: the latest counts, whatever
// it scores. Where times do not tell, the later in the list is the later.
func Latest(all []Submission) map[int]Submission {
	latest, counts := map[int]Submission{}, map[int]int{}
	for _, s := range all {
		if newer, certain := latest[s.Student].Time.After(s.Time); !newer || !certain {
			latest[s.Student] = s
		}
		counts[s.Student]++
	}
	for student, s := range latest {
		if counts[student] > 1 {
			s.Notes = append(s.Notes, fmt.Sprintf("handed in %d times; the latest counts", counts[student]))
			latest[student] = s
		}
	}
	return latest
}
