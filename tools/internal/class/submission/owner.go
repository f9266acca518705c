package submission

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// A bundle is one student's files from one source.
type bundle struct {
	student int
	place   string
	files   []file
	late    bool
}

// byOwner gives each of a source's files to the student whom its path names, or whom the instructor has named for it.
func (r Reader) byOwner(source string, files []file) (bundles []bundle, unmatched []Unmatched) {
	bundleOf := map[int]int{}
	for _, f := range files {
		m, place, err := r.matchPath(f.path)
		if err != nil {
			where := filepath.Clean(source) + string(filepath.Separator) + place // Join would hide a ..
			if m.student, err = r.givenOwner(where, err); err != nil {
				if len(unmatched) == 0 || unmatched[len(unmatched)-1].Source != where {
					unmatched = append(unmatched, Unmatched{where, err.Error()})
				}
				continue
			}
		}
		if place == f.path && m.name != "" {
			f.name = m.name
		}
		if strings.Contains(place, "_assignsubmission_onlinetext") && path.Ext(f.name) == ".html" {
			f.name = "onlinetext.html" // some of Moodle's translations rename it
		}
		if _, found := bundleOf[m.student]; !found {
			bundleOf[m.student] = len(bundles)
			bundles = append(bundles, bundle{student: m.student, place: place})
		}
		b := &bundles[bundleOf[m.student]]
		b.files, b.late = append(b.files, f), b.late || m.late
	}
	return bundles, unmatched
}

// givenOwner returns the student whom the instructor has named for unmatched work, or else why it was unmatched.
func (r Reader) givenOwner(source string, cause error) (int, error) {
	owner := strings.TrimSpace(r.Owners[source])
	if owner == "" {
		return -1, cause
	}
	student, err := r.Class.Find(owner)
	if errors.Is(err, roster.ErrUnknown) {
		student, err = r.Class.FindName(owner)
	}
	if err != nil {
		return -1, fmt.Errorf("the owner %w", err)
	}
	return student, nil
}

// owners counts the students whose names are on some files.
func (r Reader) owners(files []file) int {
	r.Owners = nil
	bundles, _ := r.byOwner("", files)
	return len(bundles)
}

// A match is what the name of a file or folder says about whose work it is.
type match struct {
	student int
	name    string // the file's own name, without what Canvas or Moodle put before it
	late    bool
	loose   bool // the name says more than who the student is
}

// matchPath returns whose a path is, and the part of it that says so or fails to. The first part that names a student
// decides, so that nobody can hand in work under a classmate's name.
func (r Reader) matchPath(filePath string) (m match, place string, err error) {
	if !fs.ValidPath(filePath) {
		return m, filePath, errors.New("the name leads out of the archive")
	}
	parts := strings.Split(filePath, "/")
	for i, part := range parts {
		found, err := r.owner(part, i == len(parts)-1)
		switch {
		case errors.Is(err, roster.ErrUnknown):
		case place == "" && (err != nil || !found.loose):
			return found, path.Join(parts[:i+1]...), err
		case place == "": // such as a folder of the whole class that is named after one student
			m, place = found, path.Join(parts[:i+1]...)
		case err != nil || !r.together(found.student, m.student):
			return match{}, filePath, errors.New("the path names two different students")
		}
	}
	if place != "" {
		return m, place, nil
	}
	cause := "no id, login or email on the roster is in the name, nor a student's full name"
	if len(parts) == 1 && (isTable(filePath) || strings.EqualFold(path.Ext(filePath), ".zip")) {
		cause += "; give a whole class's download or export as an argument of its own"
	}
	return m, filePath, errors.New(cause)
}

// together reports whether two students are one, or share their work.
func (r Reader) together(a, b int) bool { return r.Class.Group(a)[0] == r.Class.Group(b)[0] }

var (
	// errForeign marks the name of someone who is in the download but not on the
	// roster. Nothing below such a name may claim to be someone else's.
	errForeign = errors.New("is in the download, but not on the roster")

	errAnonymous = errors.New("this is an anonymous download from Canvas, whose file names identify nobody: " +
		"download it again once Canvas shows the students' names")

	anonymousName = regexp.MustCompile(`^(LATE_)?anon_[[:alnum:]]+_(\d+_|text\.html|link\.html)`)
	copyNumber    = regexp.MustCompile(` ?\(\d+\)$`) // what a browser adds to a second download
)

// owner reads the name of a file or folder.
func (r Reader) owner(name string, isFile bool) (m match, err error) {
	stem := name
	if isFile {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	stem = copyNumber.ReplaceAllString(stem, "")
	for _, identity := range []string{name, stem} {
		if m.student, err = r.Class.Find(identity); !errors.Is(err, roster.ErrUnknown) {
			return m, err
		}
	}
	if anonymousName.MatchString(name) {
		return m, errAnonymous
	}
	if m, ok, err := r.moodleOwner(name); ok {
		return m, err
	}
	if m, ok, err := r.canvasOwner(name); ok && isFile {
		return m, err
	}
	if m.student, err = r.Class.FindName(stem); errors.Is(err, roster.ErrUnknown) {
		m.student, err = r.Class.FindWithin(stem)
		m.loose = true
	}
	return m, err
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// moodleOwner reads <full name>_<number>_assignsubmission_<plugin>[_<file name>].
func (r Reader) moodleOwner(name string) (m match, ok bool, err error) {
	who, rest, ok := strings.Cut(name, "_assignsubmission_")
	at := strings.LastIndexByte(who, '_')
	if !ok || at < 0 || !isNumber(who[at+1:]) {
		return m, false, nil
	}
	_, m.name, _ = strings.Cut(rest, "_")
	if m.student, err = r.Class.FindMoodle(who[:at], who[at+1:]); errors.Is(err, roster.ErrUnknown) {
		err = fmt.Errorf("the Moodle participant %.20s %w under that name; --gradebook matches by the worksheet",
			who[at+1:], errForeign)
	}
	return m, true, err
}

// canvasOwner reads <name>_[LATE_]<id>_<upload>_<file name> and <name>_[LATE_]<id>_text.html.
// The name may hold underscores and digits too.
func (r Reader) canvasOwner(name string) (m match, ok bool, err error) {
	parts := strings.Split(name, "_")
	for i := 1; i+1 < len(parts); i++ {
		rest := parts[i+1:]
		isUpload := isNumber(rest[0]) && len(rest) > 1
		isTyped := len(rest) == 1 && (rest[0] == "text.html" || rest[0] == "link.html")
		if !isNumber(parts[i]) || !isUpload && !isTyped {
			if ok {
				break // what follows is the student's to name
			}
			continue
		}
		if isUpload {
			rest = rest[1:]
		}
		student, unknown := r.Class.FindCanvas(parts[i])
		m = match{student: student, name: strings.Join(rest, "_"), late: parts[i-1] == "LATE"}
		if ok = true; unknown == nil {
			return m, true, nil
		}
		err = cmp.Or(err, fmt.Errorf("the Canvas user %.20s %w; --gradebook matches by the gradebook",
			parts[i], errForeign))
	}
	return m, ok, err
}
