// Package roster reads who is in a class, from a plain table, a Canvas
// gradebook or a Moodle worksheet, and finds a student by any identity.
package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Student is one person on a roster.
type Student struct {
	ID      string   `json:"id"`
	Name    string   `json:"name,omitzero"`
	Email   string   `json:"email,omitzero"`
	Aliases []string `json:"aliases,omitzero"` // logins, and ids in other systems
	Group   string   `json:"group,omitzero"`   // only if the work is done in groups

	Canvas string `json:"canvas,omitzero"` // the gradebook's ID
	Moodle string `json:"moodle,omitzero"` // the worksheet's Identifier, which holds for one assignment
}

// Identities returns all that may stand for the student, the id first.
func (s Student) Identities() []string {
	all := append([]string{s.ID, s.Folder(), s.Email, s.Canvas}, s.Aliases...)
	return slices.DeleteFunc(all, func(identity string) bool { return identity == "" })
}

// NameAndID returns how a page addresses the student.
func (s Student) NameAndID() string {
	if s.Name == "" {
		return s.ID
	}
	return s.Name + " (" + s.ID + ")"
}

// Folder returns the id as a file name that is safe on every system.
func (s Student) Folder() string {
	folder := []rune(s.ID)
	for i, c := range folder {
		inner := 0 < i && i < len(folder)-1
		if !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) && !(inner && strings.ContainsRune(".@+-", c)) {
			folder[i] = '_'
		}
	}
	stem, _, _ := strings.Cut(strings.ToLower(string(folder)), ".")
	if slices.Contains([]string{"con", "prn", "aux", "nul"}, stem) ||
		len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && unicode.IsDigit(rune(stem[3])) {
		return "_" + string(folder) // Windows keeps these for devices
	}
	return string(folder)
}

// Participant returns the number in the student's Moodle identifier, if any.
func (s Student) Participant() string {
	return s.Moodle[len(strings.TrimRight(s.Moodle, "0123456789")):]
}

// Learn takes in what a newer roster says of the same person, except the id and the group.
func (s *Student) Learn(newer Student) {
	known := s.Identities()
	s.Name, s.Email = cmp.Or(newer.Name, s.Name), cmp.Or(newer.Email, s.Email)
	s.Canvas, s.Moodle = cmp.Or(newer.Canvas, s.Canvas), cmp.Or(newer.Moodle, s.Moodle)
	for _, identity := range append(known, newer.Identities()...) {
		if !slices.Contains(s.Identities(), identity) {
			s.Aliases = append(slices.Clip(s.Aliases), identity)
		}
	}
}
