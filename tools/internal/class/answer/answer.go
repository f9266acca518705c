// Package answer reads `name = value` lines as students write them. It never
// sees a key, so nothing that it says of an answer can give the key away.
package answer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A State says whether an answer can be marked.
type State string

// A Blank answer was not given. An Unreadable or Ambiguous one needs a person.
const (
	Readable   State = "readable"
	Blank      State = "blank"
	Unreadable State = "unreadable"
	Ambiguous  State = "ambiguous"
)

// An Answer is what a student gave for one question.
type Answer struct {
	State State  `json:"state"`
	Text  string `json:"text,omitzero"`  // as written
	Cause string `json:"cause,omitzero"` // why it is not readable

	// The question's kind says which of these holds a readable answer.
	Number Number `json:"number,omitzero"`
	Truth  bool   `json:"truth,omitzero"`
	Label  string `json:"label,omitzero"` // as [Fold] gives it
}

// Read returns an answer for each question, from the lines of a text.
func Read(questions []lessons.Question, text string) []Answer {
	sheet := NewSheet(questions)
	sheet.ScanText(text)
	return sheet.Answers()
}

func unreadable(text, cause string) Answer {
	return Answer{State: Unreadable, Text: text, Cause: cause}
}

// interpret reads one text as the answer to a question.
func interpret(q lessons.Question, text string, marks style) Answer {
	a := Answer{State: Readable, Text: text}
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		return unreadable(text, "not UTF-8 text: save the file as UTF-8, or grade with --encoding")
	case isWritten(q) && len(text) > maxWritten:
		a.Cause = fmt.Sprintf("cut short at %d bytes: the rest is in the student's file", maxWritten)
		return a
	case isWritten(q):
		return a
	case len(text) > maxValue:
		return unreadable(text, "too long for an answer")
	}
	switch value := bare(text); {
	case q.Kind == lessons.Label:
		a.Label = Fold(value)
	case q.Kind == lessons.YesOrNo:
		word := withoutNumPy(Fold(value))
		if a.Truth = slices.Contains(wording.Yes, word); !a.Truth && !slices.Contains(wording.No, word) {
			return unreadable(text, "neither yes nor no")
		}
	default:
		n, ok := parseNumeral(withoutUnit(value))
		if !ok {
			return unreadable(text, "not a single number")
		}
		n.percent = n.percent && !asksPercent(q)
		if a.Number, ok = marks.settle(n, q.Kind == lessons.Whole); !ok {
			return Answer{State: Ambiguous, Text: text, Cause: "the mark could be decimal, or separate thousands"}
		}
	}
	return a
}

// asksPercent looks at the prompt as its author wrote it, and never at a translation.
func asksPercent(q lessons.Question) bool {
	prompt := strings.ToLower(q.Prompt)
	phrases := []string{"in percent", "as a percentage", "in %", "відсотках", "процентах", "у %", "в %"}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(prompt, phrase) })
}

// reads reports whether a text has the form of an answer to a question.
func reads(q lessons.Question, text string) bool {
	return interpret(q, text, style{}).State != Unreadable
}

func isWritten(q lessons.Question) bool { return q.Kind == lessons.Written }

func isNumeric(q lessons.Question) bool { return q.Kind == lessons.Decimal || q.Kind == lessons.Whole }

func isNumber(text string) bool {
	_, ok := parseNumeral(bare(text))
	return ok
}

// bare strips what Python, Markdown and prose put around a value.
func bare(text string) string {
	if utf8.RuneCountInString(text) < len(text) { // ASCII has no wide forms, and folding it would only make garbage.
		text = width.Fold.String(text)
	}
	text, _, _ = strings.Cut(text, " #")
	for previous := ""; text != previous; {
		previous = text
		text = strings.TrimRight(strings.TrimLeft(strings.TrimSpace(text), "≈~=$*`\"'“‘«"), "$*`\"'”’».,;\\")
		if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
			text = strings.TrimSuffix(inner, "]")
		}
		if call, inner, ok := strings.Cut(text, "("); ok && strings.HasSuffix(inner, ")") && isWrapper(call) {
			text, _, _ = strings.Cut(strings.TrimSuffix(inner, ")"), ", dtype=")
		}
	}
	return text
}

// isWrapper recognises the types that NumPy prints around a value, as in np.float64(0.5).
func isWrapper(call string) bool {
	switch strings.TrimRight(withoutNumPy(call), "0123456789_") {
	case "float", "int", "uint", "bool", "str", "array":
		return true
	}
	return false
}

func withoutNumPy(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "np."), "numpy.")
}

// Fold returns the form in which labels are compared: in lower case, with one
// space for any spaces, hyphens and underscores between words.
func Fold(label string) string {
	isGap := func(c rune) bool { return unicode.IsSpace(c) || c == '_' || c == '-' }
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(label)), isGap)
	if strings.HasPrefix(label, "-") {
		return "-" + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}
