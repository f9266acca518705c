// Package answer reads `name = value` lines as students write them. It never
// sees a key, so nothing that it says of an answer can give the key away.
package answer

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons"
)

// A State says whether an answer can be marked.
type State string

// A Blank answer was not given. The two that follow it need a person.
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

// Answers returns an answer for each question.
func (s *Sheet) Answers() []Answer {
	var marks style
	for i, q := range s.questions {
		for _, text := range s.found[i].texts {
			if n, ok := parseNumeral(bare(text)); ok && (q.Kind == lessons.Decimal || q.Kind == lessons.Whole) {
				marks.observe(n)
			}
		}
	}
	answers := make([]Answer, len(s.questions))
	for i, q := range s.questions {
		answers[i] = s.unanswered(i)
		for _, text := range s.found[i].texts {
			answers[i] = reconcile(q, answers[i], interpret(q, text, marks))
		}
	}
	return answers
}

func (s *Sheet) unanswered(i int) Answer {
	switch {
	case s.stray != "" && s.questions[i].Kind != lessons.Written:
		return Answer{State: Unreadable, Cause: fmt.Sprintf("not found under this name, though a line reads %.60q", s.stray)}
	case s.document != "":
		return Answer{State: Unreadable, Cause: fmt.Sprintf("no line gives it, though it may be elsewhere in %.60s", s.document)}
	case s.found[i].named:
		return Answer{State: Blank}
	}
	return Answer{State: Blank, Cause: "no line has this name"}
}

func interpret(q lessons.Question, text string, marks style) Answer {
	a := Answer{State: Readable, Text: text}
	unreadable := func(cause string) Answer { return Answer{State: Unreadable, Text: text, Cause: cause} }
	value := bare(text)
	switch {
	case q.Kind == lessons.Written:
		return a
	case len(text) > maxValue:
		return unreadable("too long for an answer")
	case strings.ContainsRune(value, utf8.RuneError):
		return unreadable("not UTF-8 text: save the file as UTF-8, or grade with --encoding")
	case q.Kind == lessons.Label:
		a.Label = Fold(value)
	case q.Kind == lessons.YesOrNo:
		switch Fold(value) {
		case "true", "yes", "y", "1", "np.true", "numpy.true", "так", "да":
			a.Truth = true
		case "false", "no", "n", "0", "np.false", "numpy.false", "ні", "нет":
		default:
			return unreadable("neither yes nor no")
		}
	default:
		n, ok := parseNumeral(value)
		if !ok {
			return unreadable("not a single number")
		}
		n.percent = n.percent && !asksPercent(q)
		if a.Number, ok = marks.settle(n, q.Kind == lessons.Whole); !ok {
			return Answer{State: Ambiguous, Text: text, Cause: "the mark could be decimal, or separate thousands"}
		}
	}
	return a
}

func asksPercent(q lessons.Question) bool {
	prompt := strings.ToLower(q.Prompt)
	return strings.Contains(prompt, "in percent") || strings.Contains(prompt, "as a percentage") || strings.Contains(prompt, "in %")
}

// reconcile joins two answers to one question. They may differ in precision,
// but choosing between two values would reward a hedge or punish a draft.
func reconcile(q lessons.Question, a, b Answer) Answer {
	switch {
	case a.State == Blank || a.State == Unreadable && b.State != Unreadable:
		return b
	case a.State == Ambiguous || b.State == Unreadable:
		return a
	case b.State == Ambiguous:
		return b
	case q.Kind == lessons.Written:
		a.Text += "\n\n" + b.Text
		return a
	}
	coarser := max(a.Number.Unit(), b.Number.Unit())
	if a.Label != b.Label || a.Truth != b.Truth || math.Abs(a.Number.Value-b.Number.Value) > coarser*(0.5+1e-6) {
		return Answer{State: Ambiguous, Text: a.Text + " / " + b.Text, Cause: "given twice, with different values"}
	}
	if b.Number.Decimals > a.Number.Decimals {
		return b
	}
	return a
}

// bare strips what Python, Markdown and prose put around a value.
func bare(text string) string {
	text, _, _ = strings.Cut(text, " #")
	for previous := ""; text != previous; {
		previous = text
		text = strings.TrimRight(strings.TrimLeft(strings.TrimSpace(text), "≈~=*`\"'“‘«"), "*`\"'”’».,;")
		if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
			text = strings.TrimSuffix(inner, "]")
		}
		if call, inner, ok := strings.Cut(text, "("); ok && strings.HasSuffix(inner, ")") && isWrapper(call) {
			text, _, _ = strings.Cut(strings.TrimSuffix(inner, ")"), ", dtype=")
		}
	}
	return text
}

// isWrapper knows the types that NumPy prints around a value, as in np.float64(0.5).
func isWrapper(call string) bool {
	call = strings.TrimPrefix(strings.TrimPrefix(call, "np."), "numpy.")
	switch strings.TrimRight(call, "0123456789_") {
	case "float", "int", "uint", "bool", "str", "array":
		return true
	}
	return false
}

// Fold returns the form in which labels are compared: in lower case, with one
// space for any spaces, hyphens and underscores between words.
func Fold(label string) string {
	words := strings.FieldsFunc(strings.ToLower(label), func(c rune) bool { return unicode.IsSpace(c) || c == '_' || c == '-' })
	if strings.HasPrefix(label, "-") {
		return "-" + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}

// Form says how a question is to be answered, as in "to 3 decimals".
func Form(q lessons.Question) string {
	switch {
	case q.Kind == lessons.Decimal && q.Decimals == 1:
		return "to 1 decimal"
	case q.Kind == lessons.Decimal && q.Decimals > 1:
		return fmt.Sprintf("to %d decimals", q.Decimals)
	case q.Kind == lessons.Decimal:
		return "rounded to a whole number"
	case q.Kind == lessons.Whole:
		return "a whole number"
	case q.Kind == lessons.YesOrNo:
		return "yes or no"
	case q.Kind == lessons.Label:
		return "a name"
	}
	return "in your own words"
}
