package submission

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// A claim is what one part of a path says about whose work it is.
type claim struct {
	student int
	name    string // what is left of a file's name
	upload  int
	late    bool
	note    string
}

// errForeign marks the name of someone who is in the download but not on the
// roster. Nothing below such a name may claim to be someone else's.
var errForeign = errors.New("is in the download, but not on the roster")

// owner reads the name of a file or folder.
func (r Reader) owner(name string, isFile bool) (c claim, err error) {
	stem := name
	if isFile {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	c.name = name
	for _, identity := range []string{name, stem, withoutCopyNumber(stem)} {
		if c.student, err = r.Class.Find(identity); !errors.Is(err, roster.ErrUnknown) {
			return c, err
		}
	}
	if c, ok, err := r.moodleOwner(name); ok {
		return c, err
	}
	if c, ok, err := r.canvasOwner(name); ok && isFile {
		return c, err
	}
	for isFile && path.Ext(stem) != "" {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
		if student, err := r.Class.Find(stem); err == nil {
			return claim{student: student, name: name, note: fmt.Sprintf("%.80q was matched by the start of its name", name)}, nil
		}
	}
	return c, err
}

// withoutCopyNumber drops what a browser adds to a second download: s01 (1).
func withoutCopyNumber(stem string) string {
	if at := strings.LastIndexByte(stem, '('); at > 0 && isNumber(strings.TrimSuffix(stem[at+1:], ")")) {
		return strings.TrimSpace(stem[:at])
	}
	return stem
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// moodleOwner reads <full name>_<number>_assignsubmission_<plugin>[_<file name>].
func (r Reader) moodleOwner(name string) (c claim, ok bool, err error) {
	who, rest, ok := strings.Cut(name, "_assignsubmission_")
	at := strings.LastIndexByte(who, '_')
	if !ok || at < 0 || !isNumber(who[at+1:]) {
		return c, false, nil
	}
	_, c.name, _ = strings.Cut(rest, "_")
	if c.student, err = r.Class.FindMoodle(who[:at], who[at+1:]); errors.Is(err, roster.ErrUnknown) {
		err = fmt.Errorf("the Moodle participant %.20s %w under that name; --gradebook matches by the worksheet", who[at+1:], errForeign)
	}
	return c, true, err
}

// canvasOwner reads <name>_[LATE_]<id>_<upload>_<file name> and <name>_[LATE_]<id>_text.html.
// The name may hold underscores and digits too.
func (r Reader) canvasOwner(name string) (c claim, ok bool, err error) {
	parts := strings.Split(name, "_")
	for i := 1; i+1 < len(parts); i++ {
		rest := strings.Join(parts[i+1:], "_")
		isUpload := isNumber(parts[i+1]) && i+2 < len(parts)
		if !isNumber(parts[i]) || !isUpload && rest != "text.html" && rest != "link.html" {
			if ok {
				break // what follows is the student's to name
			}
			continue
		}
		c = claim{name: rest, late: parts[i-1] == "LATE"}
		if isUpload {
			c.upload, _ = strconv.Atoi(parts[i+1])
			c.name = strings.Join(parts[i+2:], "_")
		}
		var unknown error
		if c.student, unknown = r.Class.FindCanvas(parts[i]); unknown == nil {
			return c, true, nil
		}
		ok, err = true, cmp.Or(err, fmt.Errorf("the Canvas user %.20s %w; --gradebook matches by the gradebook", parts[i], errForeign))
	}
	return c, ok, err
}

// A pile is one student's files from one source.
type pile struct {
	student int
	place   string
	files   []file
	late    bool
	notes   []string
}

// sort gives each file to the student named by the first part of its path that names one.
func (r Reader) sort(files []file) (piles []pile, unmatched []Unmatched) {
	pileOf := map[int]int{}
	for _, f := range files {
		c, place, err := r.claimOn(f.path)
		if err != nil {
			if len(unmatched) == 0 || unmatched[len(unmatched)-1].Source != place {
				unmatched = append(unmatched, Unmatched{place, err.Error()})
			}
			continue
		}
		if place == f.path {
			f.name, f.upload = c.name, c.upload
		}
		if _, found := pileOf[c.student]; !found {
			pileOf[c.student] = len(piles)
			piles = append(piles, pile{student: c.student, place: place})
		}
		p := &piles[pileOf[c.student]]
		p.files, p.late = append(p.files, f), p.late || c.late
		if c.note != "" {
			p.notes = append(p.notes, c.note)
		}
	}
	for i := range piles {
		piles[i].dropReplaced()
	}
	return piles, unmatched
}

// claimOn returns whose a path is, and the part of it that says so or fails to.
func (r Reader) claimOn(filePath string) (c claim, place string, err error) {
	if !fs.ValidPath(filePath) {
		return c, filePath, errors.New("the name leads out of the archive")
	}
	parts := strings.Split(filePath, "/")
	for i, part := range parts {
		if c, err = r.owner(part, i == len(parts)-1); !errors.Is(err, roster.ErrUnknown) {
			return c, path.Join(parts[:i+1]...), err
		}
	}
	cause := "no id, login or email on the roster is in the name"
	if len(parts) == 1 && slices.Contains([]string{".zip", ".csv", ".xlsx"}, strings.ToLower(path.Ext(filePath))) {
		cause += "; give a whole class's download or export as an argument of its own"
	}
	return c, filePath, errors.New(cause)
}

// owners counts the students who have work among some files.
func (r Reader) owners(files []file) int {
	piles, _ := r.sort(files)
	return len(piles)
}

// dropReplaced keeps only the last upload of each file to Canvas, which names
// the second answers.txt answers-1.txt.
func (p *pile) dropReplaced() {
	original := func(f file) string {
		stem := strings.TrimSuffix(f.name, path.Ext(f.name))
		if at := strings.LastIndexByte(stem, '-'); at > 0 && isNumber(stem[at+1:]) {
			stem = stem[:at]
		}
		return withoutCopyNumber(stem) + path.Ext(f.name)
	}
	last := map[string]int{}
	for _, f := range p.files {
		last[original(f)] = max(last[original(f)], f.upload)
	}
	p.files = slices.DeleteFunc(p.files, func(f file) bool {
		replaced := 0 < f.upload && f.upload < last[original(f)]
		if replaced {
			p.notes = append(p.notes, fmt.Sprintf("a later upload replaces %.80q", f.name))
		}
		return replaced
	})
}
