package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ErrUnknown says that an identity is nobody's.
var ErrUnknown = errors.New("is not on the roster")

// An Index finds students' positions in a class. It ignores letter case.
type Index struct {
	students                               []Student
	ids, identities, canvas, moodle, names positions
	groups                                 positions
}

type positions map[string][]int

func (p positions) add(key string, position int) {
	if key = fold(key); key != "" && !slices.Contains(p[key], position) {
		p[key] = append(p[key], position)
	}
}

// fold also drops the apostrophe that guards a spreadsheet's cell, and
// composes the accents that macOS takes apart in file names.
func fold(identity string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimPrefix(strings.TrimSpace(identity), "'")))
}

// letters keeps of a name what survives in a file name.
func letters(name string) string {
	return strings.Join(strings.FieldsFunc(fold(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), "")
}

// NewIndex indexes a class.
func NewIndex(students []Student) *Index {
	x := &Index{students, positions{}, positions{}, positions{}, positions{}, positions{}, positions{}}
	for i, s := range students {
		x.ids.add(s.ID, i)
		x.groups.add(s.Group, i)
		x.canvas.add(s.Canvas, i)
		x.moodle.add(s.Participant(), i)
		x.names.add(letters(s.Name), i)
		for _, identity := range s.Identities() {
			x.identities.add(identity, i)
		}
	}
	return x
}

// Students returns the class.
func (x *Index) Students() []Student { return x.students }

// Group returns the positions of those who share a student's work, the student included, in the order of the class.
func (x *Index) Group(student int) []int {
	if members := x.groups[fold(x.students[student].Group)]; members != nil {
		return members
	}
	return []int{student}
}

// Find looks up an id, or else a login or an email address.
func (x *Index) Find(identity string) (int, error) {
	if found := x.ids[fold(identity)]; found != nil {
		return x.only(identity, found)
	}
	return x.only(identity, x.identities[fold(identity)])
}

// FindCanvas looks up the id in the name of a file from Canvas.
func (x *Index) FindCanvas(id string) (int, error) {
	if found := x.canvas[id]; found != nil {
		return x.only(id, found)
	}
	return x.only(id, x.unless(x.identities[id], func(s Student) bool { return s.Canvas != "" }))
}

// FindMoodle looks up the name and number on a folder from Moodle. The number
// alone would not do, as another assignment gives it to someone else.
func (x *Index) FindMoodle(name, number string) (int, error) {
	found := x.unless(x.moodle[number], func(s Student) bool {
		blind := letters(name+number) == letters(s.Moodle)
		return !blind && s.Name != "" && letters(s.Name) != letters(name)
	})
	if len(found) == 0 {
		found = x.names[letters(name)]
	}
	return x.only(name, found)
}

// FindStudent looks up someone from another roster of the same class.
func (x *Index) FindStudent(other Student) (int, error) {
	differs := func(a, b string) bool { return a != "" && b != "" && fold(a) != fold(b) }
	if found := x.canvas[other.Canvas]; found != nil {
		return x.only(other.ID, found)
	}
	for _, identity := range other.Identities() {
		found := x.unless(x.identities[fold(identity)], func(s Student) bool {
			// Two systems may give one number to two people.
			return differs(s.Canvas, other.Canvas) || differs(s.Email, other.Email) && differs(letters(s.Name), letters(other.Name))
		})
		if same := x.unless(found, func(s Student) bool { return differs(s.ID, identity) }); len(same) > 0 {
			found = same
		}
		if len(found) > 0 {
			return x.only(identity, found)
		}
	}
	return x.only(other.ID, nil)
}

func (x *Index) unless(found []int, drop func(Student) bool) []int {
	return slices.DeleteFunc(slices.Clone(found), func(i int) bool { return drop(x.students[i]) })
}

func (x *Index) only(identity string, found []int) (int, error) {
	switch len(found) {
	case 0:
		return -1, fmt.Errorf("%.80q %w", identity, ErrUnknown)
	case 1:
		return found[0], nil
	}
	return -1, fmt.Errorf("%.80q could be %s or %s", identity, x.students[found[0]].ID, x.students[found[1]].ID)
}
