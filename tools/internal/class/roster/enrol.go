package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Enrol returns a class brought up to date with the roster, and who in it is on the roster. Those who were known keep
// their positions and ids, and newcomers follow them.
func (sheet *Sheet) Enrol(known []Student) (class []Student, listed map[int]bool, err error) {
	class, listed = slices.Clone(known), map[int]bool{}
	index := NewIndex(known)
	for row, student := range sheet.Students {
		i, err := index.FindStudent(student)
		if errors.Is(err, ErrUnknown) {
			if other, free := index.Find(student.Folder()); free == nil && strings.EqualFold(known[other].Folder(), student.Folder()) {
				err = fmt.Errorf("the id %q already belongs to someone with another name and email", student.ID)
			} else {
				i, err = len(class), nil
				class = append(class, student)
			}
		}
		if err == nil && listed[i] {
			err = fmt.Errorf("%s is listed twice", class[i].ID)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s, row %d: %w", sheet.Name, sheet.Lines[row].Line, err)
		}
		listed[i] = true
		class[i].Learn(student)
	}
	return class, listed, nil
}
