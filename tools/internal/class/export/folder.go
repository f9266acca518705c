package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outdir"
)

// What a [Folder] holds, besides the things to send and a filled-in gradebook.
const (
	GradesFile      = "grades.csv"
	UnmatchedFile   = "unmatched.csv"
	WrittenFile     = "written.csv"
	AdjustmentsFile = "adjustments.csv"
	ClassFile       = "class.html"
	FeedbackFolder  = "feedback"
	BundleFile      = "gradescope.zip"
	marksFile       = "marks.json"
	workFile        = "work.json"
)

const private = 0o600 // every file here has marks in it

// A Folder is where one assignment's reports go, run after run.
type Folder struct {
	path  string
	dir   *outdir.Dir // nil if the folder is only read
	marks storedMarks
	work  storedWork
}

// A header starts each of the two files that one run leaves for the next.
type header struct {
	Format     int    `json:"format"` // 0 if there is no file
	Assignment string `json:"assignment"`
}

// The formats that are written. Every earlier one is read.
const (
	marksFormat = 2
	workFormat  = 1
)

// storedMarks serve only to list the marks that change, so their file can be deleted.
type storedMarks struct {
	header
	MaxScore    float64               `json:"max_score"`
	Reweighted  []string              `json:"reweighted,omitzero"`
	Marks       map[string]storedMark `json:"marks"`
	Adjustments string                `json:"adjustments,omitzero"` // only format 1 kept this here
}

// storedWork is all that the marks depend on besides the key and the instructor's tables.
type storedWork struct {
	header
	Adjustments string `json:"adjustments,omitzero"` // a table that lies elsewhere
	// FirstRead is when the folder first read any work. That is unknown if an earlier release did so.
	FirstRead time.Time `json:"first_read,omitzero"`
	grade.Memory
}

// Open locks a folder for a run that writes to it, after checking that it is a safe place for marks.
func Open(path string, key *answerkey.Key, sources []string) (*Folder, error) {
	if err := checkPlace(path, sources); err != nil {
		return nil, err
	}
	dir, err := outdir.Open(path, 0o700)
	if err != nil {
		return nil, err
	}
	f, err := Read(path, key)
	if err != nil {
		dir.Close()
		return nil, err
	}
	f.dir = dir
	return f, nil
}

// Close unlocks the folder.
func (f *Folder) Close() error {
	if f.dir == nil {
		return nil
	}
	return f.dir.Close()
}

// checkPlace refuses a folder whose reports would reach students, or be read back as their work.
func checkPlace(path string, sources []string) error {
	if exists(path, answerkey.File) {
		return fmt.Errorf("%s is an assignment's own folder: give --out another", path)
	}
	above, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	for ; above != filepath.Dir(above); above = filepath.Dir(above) {
		if filepath.Base(above) == assign.StudentsFolder && exists(filepath.Dir(above), answerkey.File) {
			return fmt.Errorf("%s lies among the files that students get: give --out another folder", path)
		}
		folder, err := os.Stat(above)
		for i := 0; i < len(sources) && err == nil; i++ {
			if source, err := os.Stat(sources[i]); err == nil && os.SameFile(source, folder) {
				return fmt.Errorf("%s lies among the submissions in %s: give --out another folder", path, sources[i])
			}
		}
	}
	return nil
}

// Read recalls the last run in a folder, for a run that writes nothing.
func Read(path string, key *answerkey.Key) (*Folder, error) {
	f := &Folder{path: path}
	err := cmp.Or(
		f.load(marksFile, &f.marks, &f.marks.header, marksFormat, "remove it, which loses only the list of changes"),
		f.load(workFile, &f.work, &f.work.header, workFormat, "restore it from a backup. Failing that, remove it, "+
			"and name all the submissions and any --adjustments and --due again"),
	)
	if err != nil {
		return nil, err
	}
	for _, h := range []header{f.marks.header, f.work.header} {
		if h.Format != 0 && h.Assignment != key.ID {
			return nil, fmt.Errorf("%s holds the marks of another assignment: give --out another folder", path)
		}
	}
	for id, record := range f.work.Students {
		for _, work := range record.Work {
			if work.Answers != nil && len(work.Answers) != len(key.Questions) {
				return nil, fmt.Errorf("%s: the work of %s does not fit the key's questions",
					filepath.Join(path, workFile), id)
			}
		}
	}
	f.work.Adjustments = cmp.Or(f.work.Adjustments, f.marks.Adjustments)
	return f, nil
}

func (f *Folder) load(name string, stored any, h *header, format int, remedy string) error {
	path := filepath.Join(f.path, name)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	switch err := json.Unmarshal(content, stored); {
	case h.Format > format:
		return fmt.Errorf("%s has format %d, and this coursecheck reads up to %d: use a newer one", path, h.Format, format)
	case err != nil || h.Format < 1:
		return fmt.Errorf("%s is damaged, or was not written by coursecheck: %s", path, remedy)
	}
	return nil
}

func (m storedMarks) encode(file *os.File) error { return json.NewEncoder(file).Encode(m) }

// encode writes the JSON a student at a time, since encoding/json would hold all of it in memory, twice over.
func (w storedWork) encode(file *os.File) error {
	const start = `"students":{`
	students := w.Students
	w.Students = map[string]grade.Record{}
	outline, err := json.Marshal(w)
	if err != nil {
		return err
	}
	before, after, _ := strings.Cut(string(outline), start)
	buffered, comma := bufio.NewWriter(file), ""
	buffered.WriteString(before + start)
	for _, id := range slices.Sorted(maps.Keys(students)) {
		name, _ := json.Marshal(id) // a string cannot fail
		record, err := json.Marshal(students[id])
		if err != nil {
			return err
		}
		fmt.Fprintf(buffered, "%s%s:%s", comma, name, record)
		comma = ","
	}
	buffered.WriteString(after + "\n")
	return buffered.Flush()
}

func (f *Folder) store(name string, encode func(*os.File) error) error {
	return atomicfile.Stream(f.dir.Path(name), private, encode)
}

func (f *Folder) write(name string, content []byte) error { return f.dir.Write(name, content, private) }

func exists(folder, name string) bool {
	_, err := os.Stat(filepath.Join(folder, name))
	return err == nil
}

// HasWork reports whether the folder remembers the submissions of an earlier run.
func (f *Folder) HasWork() bool { return f.work.Format != 0 }

// noteFirstRead remembers the time if this is the first run to have found any work.
func (f *Folder) noteFirstRead(c *grade.Class) {
	hadWork := len(f.work.Students) > 0 || !f.HasWork() && f.marks.Format != 0
	if !hadWork && len(c.Memory.Students) > 0 {
		f.work.FirstRead = time.Now().Truncate(time.Second)
	}
}

// Recall fills in a job with what the folder remembers, and with what the instructor has typed into its tables. The
// adjustments are those named, or else those named last time, or else the folder's own.
func (f *Folder) Recall(job *grade.Job, adjustments string) (err error) {
	own, err := filepath.Abs(filepath.Join(f.path, AdjustmentsFile))
	if err != nil {
		return err
	}
	if adjustments != "" {
		if f.work.Adjustments, err = filepath.Abs(adjustments); err != nil {
			return err
		}
		if f.work.Adjustments == own {
			f.work.Adjustments = ""
		}
	}
	if f.work.Adjustments != "" && hasAdjustments(own) {
		return fmt.Errorf("both %s and %s have marks: move them all into one, and name it with --adjustments",
			own, f.work.Adjustments)
	}
	if f.work.Adjustments != "" || exists(f.path, AdjustmentsFile) {
		if job.Adjustments, err = grade.OpenAdjustments(cmp.Or(adjustments, f.adjustmentsPath()), job.Encoding); err != nil {
			return err
		}
	}
	if job.Earlier = f.work.Memory; !f.HasWork() {
		job.Earlier.Students = map[string]grade.Record{}
		for id, mark := range f.marks.Marks {
			job.Earlier.Students[id] = grade.Record{Points: mark.Points}
		}
	}
	job.Owners, err = f.readOwners(job.Encoding)
	return err
}

func (f *Folder) adjustmentsPath() string {
	return cmp.Or(f.work.Adjustments, filepath.Join(f.path, AdjustmentsFile))
}

// checkNothingIsLost refuses to turn marks into "missing" in a folder that has marks but not the work behind them.
func (f *Folder) checkNothingIsLost(c *grade.Class) error {
	var lost []string
	for _, r := range c.Results {
		if !f.HasWork() && r.Status == grade.Missing && f.marks.Marks[r.ID].Score != nil {
			lost = append(lost, r.ID)
		}
	}
	if lost == nil {
		return nil
	}
	return fmt.Errorf("%s does not remember the work behind its marks, and %.100s would lose theirs: "+
		"name all the submissions this once", f.path, strings.Join(lost, ", "))
}

// WriteBundle writes the Gradescope autograder, and returns the folder to which it has moved an unknown one, if any.
func (f *Folder) WriteBundle(bundle []byte) (moved string, err error) {
	if moved, err = f.dir.Adopt(BundleFile); err != nil {
		return "", err
	}
	if err := f.dir.Ignore(BundleFile); err != nil { // it holds the key
		return "", err
	}
	return moved, f.dir.Stream(BundleFile, private, func(w io.Writer) error { // which Ctrl-C cannot leave half done
		_, err := w.Write(bundle)
		return err
	})
}
