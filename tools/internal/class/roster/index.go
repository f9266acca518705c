package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ErrUnknown says that an identity is nobody's.
var ErrUnknown = errors.New("is not on the roster")

// An Index finds students' positions in a class. It ignores letter case.
type Index struct {
	students                                 []Student
	ids, identities, numbers, canvas, moodle positions
	names, groups                            positions
}

type positions map[string][]int

// add expects the positions in rising order.
func (p positions) add(key string, position int) {
	key = fold(key)
	if found := p[key]; key != "" && (found == nil || found[len(found)-1] != position) {
		p[key] = append(found, position)
	}
}

// NewIndex indexes a class.
func NewIndex(students []Student) *Index {
	x := &Index{students, positions{}, positions{}, positions{}, positions{}, positions{}, positions{}, positions{}}
	for i, s := range students {
		x.ids.add(s.ID, i)
		x.canvas.add(s.Canvas, i)
		x.moodle.add(s.Participant(), i)
		x.groups.add(s.Group, i)
		name := words(s.Name)
		for _, key := range []string{strings.Join(name, ""), anyOrder(name), anyOrder(withoutPatronymic(name))} {
			x.names.add(key, i)
		}
		for _, identity := range s.Identities() {
			x.identities.add(identity, i)
			x.numbers.add(asNumber(identity), i)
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

// Find looks up an id, or else a login or an email address, or else an id that has lost its leading zeros.
func (x *Index) Find(identity string) (int, error) { return x.only(identity, x.identified(identity)) }

func (x *Index) identified(identity string) []int {
	return firstFound(x.ids[fold(identity)], x.identities[fold(identity)], x.numbers[asNumber(identity)])
}

// FindName looks up a student's name, with its parts in any order. The name of a group stands for its first member.
func (x *Index) FindName(name string) (int, error) { return x.only(name, x.named(name)) }

func (x *Index) named(name string) []int {
	parts, members := words(name), x.groups[fold(name)]
	return firstFound(x.names[anyOrder(parts)], x.names[strings.Join(parts, "")], members[:min(len(members), 1)])
}

var (
	wordPattern = regexp.MustCompile(`[\pL\pN\pM'’]+`)

	// commonNumber matches what a file's name may have for other reasons: a task's number, a day or a year.
	commonNumber = regexp.MustCompile(`^(\d{1,3}|20\d\d)$`)
)

// FindWithin looks for a student's identity or full name among the words of a file's name, as in s01_hw1. It fails if
// they name several students who are not in one group.
func (x *Index) FindWithin(text string) (int, error) {
	const (
		mostWords = 8   // of one name or address
		searched  = 128 // words, which is all that a file system allows in a name
	)
	spans := wordPattern.FindAllStringIndex(text, searched)
	var found []int
	reached := 0 // words that lie within a longer match name nobody else
	for first := range spans {
		for last := min(first+mostWords, len(spans)) - 1; last >= max(first, reached); last-- {
			run := text[spans[first][0]:spans[last][1]]
			students := x.identified(run)
			if students == nil && last > first { // one word, such as Max, may be there by chance
				students = x.named(run)
			}
			if len(students) > 0 && !commonNumber.MatchString(run) {
				found, reached = append(found, students...), last+1
			}
		}
	}
	return x.only(text, slices.CompactFunc(found, func(a, b int) bool { return x.Group(a)[0] == x.Group(b)[0] }))
}

// FindCanvas looks up the id in the name of a file from Canvas.
func (x *Index) FindCanvas(id string) (int, error) {
	others := x.unless(x.identities[id], func(s Student) bool { return s.Canvas != "" })
	return x.only(id, firstFound(x.canvas[id], others))
}

// FindMoodle looks up the name and number on a folder from Moodle. The number alone would not do, as it may come from
// another assignment or be a group's. In group work, the name may be the group's, a hyphen and then the student's.
func (x *Index) FindMoodle(name, number string) (int, error) {
	afterGroup := func(s Student) bool {
		for at, c := range name {
			if c == '-' && letters(name[at:]) == letters(s.Name) {
				return true
			}
		}
		return false
	}
	found := x.unless(x.moodle[number], func(s Student) bool {
		blind := name == "Participant" || letters(name+number) == letters(s.Moodle)
		return !blind && s.Name != "" && letters(s.Name) != letters(name) && !afterGroup(s)
	})
	_, member, _ := strings.Cut(name, "-")
	return x.only(name, firstFound(found, x.named(name), x.named(member)))
}

// FindStudent looks up someone from another roster of the same class.
func (x *Index) FindStudent(other Student) (int, error) {
	if found := x.canvas[other.Canvas]; found != nil {
		return x.only(other.ID, found)
	}
	for _, identity := range other.Identities() {
		found := x.unless(x.identities[fold(identity)], func(s Student) bool {
			// Two systems may give one number to two people.
			return differ(s.Canvas, other.Canvas) || differ(s.Email, other.Email) && !mayBeSameName(s.Name, other.Name)
		})
		byID := x.unless(found, func(s Student) bool { return differ(s.ID, identity) })
		if len(found) > 0 {
			return x.only(identity, firstFound(byID, found))
		}
	}
	// The id may have lost its zeros, or the address that serves as one may have changed.
	found := firstFound(x.moodle[other.Participant()], x.numbers[asNumber(other.ID)])
	return x.only(other.ID, x.unless(found, func(s Student) bool {
		return differ(s.Canvas, other.Canvas) || !mayBeSameName(s.Name, other.Name)
	}))
}

// differ reports whether two identities are both given, and are not the same.
func differ(a, b string) bool { return a != "" && b != "" && fold(a) != fold(b) }

func firstFound(lists ...[]int) []int {
	for _, found := range lists {
		if len(found) > 0 {
			return found
		}
	}
	return nil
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
