package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// What a [Folder] holds, besides the things to send and a filled-in gradebook.
const (
	GradesFile      = "grades.csv"
	UnmatchedFile   = "unmatched.csv"
	WrittenFile     = "written.csv"
	AdjustmentsFile = "adjustments.csv"
	ClassFile       = "class.html"
	FeedbackFolder  = "feedback"
	ledgerFile      = "marks.json"
)

const (
	private      = 0o600 // every file here has marks in it
	ledgerFormat = 1
)

// A Folder is where one assignment's reports go, run after run.
type Folder struct {
	Path string
	last ledger
}

// A ledger is what one run leaves for the next.
type ledger struct {
	Format      int               `json:"format"`
	Assignment  string            `json:"assignment"`
	Adjustments string            `json:"adjustments,omitzero"` // a table that lies elsewhere
	Marks       map[string]record `json:"marks"`
}

type record struct {
	Score  *float64     `json:"score"`
	Status grade.Status `json:"status"`
	Points []float64    `json:"points"`
}

// Open checks that a folder can take an assignment's reports, and recalls the
// last run there. It makes nothing.
func Open(path string, key *answerkey.Key) (*Folder, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if exists(path, answerkey.File) {
		return nil, fmt.Errorf("%s is an assignment's own folder: give --out another", path)
	}
	for above := absolute; above != filepath.Dir(above); above = filepath.Dir(above) {
		if filepath.Base(above) == assign.StudentsFolder && exists(filepath.Dir(above), answerkey.File) {
			return nil, fmt.Errorf("%s lies among the files that students get: give --out another folder", path)
		}
	}
	f := &Folder{Path: path}
	content, err := os.ReadFile(filepath.Join(path, ledgerFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, nil
	case err != nil:
		return nil, err
	case json.Unmarshal(content, &f.last) != nil || f.last.Format != ledgerFormat:
		return nil, fmt.Errorf("%s is damaged, or from a newer coursecheck: delete it, which loses only the list of changes", filepath.Join(path, ledgerFile))
	case f.last.Assignment != key.ID:
		return nil, fmt.Errorf("%s holds the marks of another assignment: give --out another folder", path)
	}
	return f, nil
}

func exists(folder, name string) bool {
	_, err := os.Stat(filepath.Join(folder, name))
	return err == nil
}

// Adjustments returns the table that applies: the one named, or else the one
// named last time, or else the folder's own if it has one.
func (f *Folder) Adjustments(named string) (path string, err error) {
	if named != "" {
		if f.last.Adjustments, err = filepath.Abs(named); err != nil {
			return "", err
		}
		if own, _ := filepath.Abs(filepath.Join(f.Path, AdjustmentsFile)); own == f.last.Adjustments {
			f.last.Adjustments = ""
		}
	}
	if own := filepath.Join(f.Path, AdjustmentsFile); f.last.Adjustments != "" && hasPoints(own) {
		return "", fmt.Errorf("both %s and %s have marks: move them all into one, and name it with --adjustments", own, f.last.Adjustments)
	}
	if path = cmp.Or(named, f.last.Adjustments); path == "" && exists(f.Path, AdjustmentsFile) {
		path = filepath.Join(f.Path, AdjustmentsFile)
	}
	return path, nil
}

func (f *Folder) write(name string, content []byte) error {
	return atomicfile.Write(filepath.Join(f.Path, name), content, private)
}

// A Change is a mark that differs from the last run's.
type Change struct {
	ID        string   `json:"id"`
	Before    string   `json:"before"`
	After     string   `json:"after"`
	Questions []string `json:"questions,omitzero"`
}

func recordOf(r *grade.Result) record {
	return record{r.Score, r.Status, mlref.Map(r.Questions, func(m grade.QuestionMark) float64 { return m.Points })}
}

func (r record) String() string {
	switch {
	case r.Score == nil:
		return string(cmp.Or(r.Status, "not enrolled"))
	case r.Status == grade.Graded:
		return spreadsheet.Points(*r.Score)
	}
	return fmt.Sprintf("%s (%s)", spreadsheet.Points(*r.Score), r.Status)
}

func (f *Folder) changes(c *grade.Class) []Change {
	changes := []Change{}
	for i := 0; i < len(c.Results) && f.last.Marks != nil; i++ {
		before, after := f.last.Marks[c.Results[i].ID], recordOf(&c.Results[i])
		change := Change{ID: c.Results[i].ID, Before: before.String(), After: after.String()}
		if before.Score != nil && after.Score != nil && len(before.Points) == len(after.Points) {
			for j, q := range c.Key.Questions {
				if before.Points[j] != after.Points[j] {
					change.Questions = append(change.Questions, q.Name)
				}
			}
		}
		if change.Before != change.After || change.Questions != nil {
			changes = append(changes, change)
		}
	}
	return changes
}

func (f *Folder) writeLedger(c *grade.Class) error {
	now := ledger{ledgerFormat, c.Key.ID, f.last.Adjustments, map[string]record{}}
	for i := range c.Results {
		now.Marks[c.Results[i].ID] = recordOf(&c.Results[i])
	}
	content, err := json.Marshal(now)
	if err != nil {
		return err
	}
	return f.write(ledgerFile, content)
}
