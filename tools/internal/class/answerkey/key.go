// Package answerkey stores all that marking needs, so that it recomputes
// nothing and gives the same marks on any machine and in any later version.
package answerkey

import (
	"encoding/json"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// A Key is an assignment: one exercise, and each student's answers to it.
type Key struct {
	ID     string `json:"id"`              // tells assignments apart, and reveals nothing
	Secret string `json:"secret,omitzero"` // the source of every seed

	MadeBy string `json:"made_by,omitzero"` // the release that drew the first variants

	Lesson    string             `json:"lesson"`
	Exercise  string             `json:"exercise"`
	Source    string             `json:"source,omitzero"` // of an exercise that is not in Go, from the key's folder
	Title     string             `json:"title"`
	Questions []lessons.Question `json:"questions"`
	Detours   []Detour           `json:"detours"`
	Published []Way              `json:"published,omitzero"` // the honest ways, on the course text's data

	// All else in the key is in English, so that marking is the same in every language.
	Language translation.Catalog `json:"language,omitzero"`
	HandIn   string              `json:"hand_in,omitzero"` // where to hand in, in the instructor's words

	Entries []Entry `json:"-"`
}

// A Detour is a [lessons.Detour], with the part that it plays.
type Detour struct {
	Name     string `json:"name"`
	Kind     Kind   `json:"kind"`
	Feedback string `json:"feedback"`
}

// A Kind is one of an exercise's three lists of detours.
type Kind string

// See [lessons.Exercise].
const (
	Mistake     Kind = "mistake"
	Alternative Kind = "alternative"
	RuledOut    Kind = "ruled-out"
)

// An Entry is one student's part of the key.
type Entry struct {
	roster.Student
	Draw int `json:"draw"` // which of the student's draws passed screening, from 0

	// Honest starts with the right way, and goes on with each combination of
	// alternatives. In Wrong, the first detour is the mistake or ruled-out
	// choice, and any others are alternatives.
	Honest []Way `json:"honest"`
	Wrong  []Way `json:"wrong"`

	// Steps are the right way's golden.Results, left encoded since few are ever read.
	Steps json.RawMessage `json:"steps,omitzero"`
}

// A Way is what one way of working gives.
type Way struct {
	Detours []string       `json:"by,omitzero"`
	Answers []golden.Value `json:"answers"` // one for each question; null for a written one
}

// Students returns the class, in the order of the entries.
func (k *Key) Students() []roster.Student {
	return mlref.Map(k.Entries, func(e Entry) roster.Student { return e.Student })
}

// Detour returns the detour of that name.
func (k *Key) Detour(name string) Detour {
	if i := slices.IndexFunc(k.Detours, func(d Detour) bool { return d.Name == name }); i >= 0 {
		return k.Detours[i]
	}
	return Detour{Name: name, Kind: Mistake}
}

// MaxScore returns the points of all questions together.
func (k *Key) MaxScore() (points float64) {
	for _, q := range k.Questions {
		points += q.Points
	}
	return points
}
