package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Enrol returns a class brought up to date with the roster, and who in it is on the roster. Those who were known keep
// their positions and ids, and newcomers follow them.
func (sheet *Sheet) Enrol(known []Student) (class []Student, listed map[int]bool, err error) {
	class, listed = slices.Clone(known), map[int]bool{}
	index := NewIndex(known)
	for row, student := range sheet.Students {
		i, err := sheet.recognise(student, index)
		switch {
		case errors.Is(err, ErrUnknown):
			i, class = len(class), append(class, student)
		case err != nil:
			return nil, nil, sheet.errorf(row, "%w", err)
		case listed[i]:
			return nil, nil, sheet.errorf(row, "%s is listed twice", class[i].ID)
		case sheet.grouped && fold(student.Group) != fold(class[i].Group):
			return nil, nil, sheet.errorf(row, "%s cannot move from the group %q to %q, as their variant has been drawn",
				class[i].ID, class[i].Group, student.Group)
		}
		listed[i] = true
		class[i].Learn(student)
	}
	return class, listed, nil
}

// recognise finds a student among those who are known. It refuses to pass an id, and with it a variant and a mark, to
// someone who may be another person.
func (sheet *Sheet) recognise(student Student, known *Index) (int, error) {
	i, err := known.FindStudent(student)
	holders := known.unless(known.identities[fold(student.Folder())], func(s Student) bool {
		return differ(s.Folder(), student.Folder())
	})
	var holder int
	switch {
	case len(holders) > 0 && (errors.Is(err, ErrUnknown) || err == nil && sheet.System == Plain && i != holders[0]):
		holder = holders[0]
	case err == nil && sheet.System == Plain && !mayBeSamePerson(known.students[i], student):
		holder = i
	default:
		return i, err
	}
	was := known.students[holder]
	return -1, fmt.Errorf("the id %q already belongs to someone else, %q: keep the old name if this is the same person, "+
		"or give the newcomer another id", student.ID, cmp.Or(was.Name, was.Email, was.ID))
}

func mayBeSamePerson(a, b Student) bool {
	return a.Email != "" && fold(a.Email) == fold(b.Email) || mayBeSameName(a.Name, b.Name)
}
