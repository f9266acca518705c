package answer

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
)

// The limits of what is kept, in bytes unless it is a count.
const (
	maxName    = 100
	maxValue   = 200
	maxWritten = 20_000
	maxRepeats = 20 // different texts for one question in one cell or file
)

// A Sheet gathers all that one submission says for each question.
type Sheet struct {
	Language translation.Catalog // in which the questions were handed out, and so may be repeated

	questions []lessons.Question
	names     []string // as nameKey gives them

	found  [][]candidate // for each question, in the order of reading
	named  []bool        // whether any line has the question's name, even with no value
	files  int           // how many have been read
	doubts []string

	// An answer that is not found may be in one of these.
	strayNumber, strayText string // the first lines that name no question, with a number and of any kind
	strayNumbers           int    // how many have a number
	document               string // a file that has more in it than lines of answers
}

// A medium is the kind of text that a line comes from.
type medium int

const (
	typed   medium = iota // a file of answers, where every line is meant as one
	prose                 // a report or a Markdown cell, which a person wrote too
	printed               // a program's output
)

// An origin is a cell or a file.
type origin struct {
	medium medium
	place  string // for messages
}

// A candidate is a text that may be the answer to a question.
type candidate struct {
	origin
	text    string
	file    int
	mention bool // the name stands inside a sentence, so this may contradict an answer but is not one
	final   bool // it was printed together with all the other answers, in the form that was asked for
}

// isMeant reports whether the student clearly gave this as an answer. Other output does not stand in for a number that
// they wrote under a wrong name.
func (c candidate) isMeant() bool { return c.medium != printed || c.final }

// NewSheet returns an empty sheet.
func NewSheet(questions []lessons.Question) *Sheet {
	s := &Sheet{questions: questions, found: make([][]candidate, len(questions)), named: make([]bool, len(questions))}
	for _, q := range questions {
		s.names = append(s.names, nameKey(q.Name))
	}
	return s
}

// Question returns the position of the question with a name, however spelled, or -1.
func (s *Sheet) Question(name string) int {
	if len(name) > maxName {
		return -1
	}
	return slices.Index(s.names, nameKey(name))
}

// Empty reports whether no answer has been found.
func (s *Sheet) Empty() bool { return s.count() == 0 }

func (s *Sheet) count() (n int) {
	for _, candidates := range s.found {
		n += len(candidates)
	}
	return n
}

// Doubts returns the reasons why the answers that were found may not be the ones that the student meant.
func (s *Sheet) Doubts() []string { return s.doubts }

// Set gives a question's answer outright, as a form does.
func (s *Sheet) Set(question int, text string) {
	if e := s.signed(text); e.question == question {
		text = e.value
	}
	if s.named[question] = true; strings.TrimSpace(text) != "" {
		s.found[question] = append(s.found[question], candidate{text: clip(s.questions[question], text)})
	}
}

const ellipsis = "…"

// clip copies as much of a text as is kept.
func clip(q lessons.Question, text string) string {
	limit := maxValue
	if q.Kind == lessons.Written {
		limit = maxWritten
	}
	if text = strings.TrimSpace(text); len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + ellipsis
	}
	return strings.Clone(text)
}

// Answers returns an answer for each question.
func (s *Sheet) Answers() []Answer {
	var marks style
	for i, q := range s.questions {
		for _, c := range s.found[i] {
			if n, ok := parseNumeral(withoutUnit(bare(c.text))); ok && isNumeric(q) {
				marks.observe(n)
			}
		}
	}
	answers := make([]Answer, len(s.questions))
	for i, q := range s.questions {
		misnamed := s.strayNumber != "" && isNumeric(q) && !slices.ContainsFunc(s.found[i], candidate.isMeant)
		switch {
		case len(s.found[i]) == 0 || misnamed:
			answers[i] = s.unanswered(i)
		case q.Kind == lessons.Written:
			answers[i] = joinWritten(q, s.found[i])
		default:
			answers[i] = reconcile(q, withoutRoughWork(q, s.found[i]), marks)
		}
	}
	return answers
}

func (s *Sheet) unanswered(i int) Answer {
	stray := s.strayText
	if s.strayNumber != "" && s.questions[i].Kind != lessons.Written {
		stray = s.strayNumber
	} else if s.named[i] {
		stray = ""
	}
	switch {
	case stray != "":
		return unreadable("", fmt.Sprintf("not found under this name, though a line reads %.60q", stray))
	case s.document != "":
		return unreadable("", fmt.Sprintf("no line gives it, though it may be elsewhere in %.60s", s.document))
	case s.named[i]:
		return Answer{State: Blank}
	}
	return Answer{State: Blank, Cause: "no line has this name"}
}

func joinWritten(q lessons.Question, candidates []candidate) Answer {
	var texts []string
	for _, c := range candidates[:min(len(candidates), maxRepeats)] {
		if !slices.Contains(texts, c.text) {
			texts = append(texts, c.text)
		}
	}
	return interpret(q, clip(q, strings.Join(texts, "\n\n")), style{})
}

// withoutRoughWork drops the values that a program printed on its way to an answer. Two rules tell them:
//
//   - The same file goes on to print all the answers in the form that was asked for.
//   - The same file goes on to print another value, and the student has also written an answer by hand. What is left
//     must still agree, so that answer has to be the last one printed.
func withoutRoughWork(q lessons.Question, candidates []candidate) (kept []candidate) {
	if len(candidates) == 1 {
		return candidates
	}
	isAnswer := func(c candidate) bool { return !c.mention && reads(q, c.text) }
	byHand := slices.ContainsFunc(candidates, func(c candidate) bool { return c.medium != printed && isAnswer(c) })
	superseded := map[int]bool{} // by file
	for _, c := range slices.Backward(candidates) {
		if c.medium != printed || c.final || !superseded[c.file] {
			kept = append(kept, c)
		}
		if c.medium == printed && (c.final || byHand) && isAnswer(c) {
			superseded[c.file] = true
		}
	}
	slices.Reverse(kept)
	return kept
}

// reconcile makes one answer of several. They may differ in precision, but
// choosing between two values would reward a hedge or punish a draft.
func reconcile(q lessons.Question, candidates []candidate, marks style) Answer {
	answers, best := make([]Answer, len(candidates)), -1
	for i, c := range candidates {
		a := interpret(q, c.text, marks)
		answers[i] = a
		if !c.mention && a.State == Readable && (best < 0 || a.Number.Decimals > answers[best].Number.Decimals) {
			best = i
		}
	}
	if best < 0 {
		if i := slices.IndexFunc(candidates, func(c candidate) bool { return !c.mention }); i >= 0 {
			return answers[i]
		}
		last := candidates[len(candidates)-1]
		return unreadable(last.text, "found only inside a sentence or under a longer name")
	}
	for i, c := range candidates {
		a := answers[i]
		if a.State == Unreadable && !c.offersValue() || a.State == Readable && agree(q, a, answers[best]) {
			continue
		}
		first, second := candidates[min(i, best)], candidates[max(i, best)]
		cause := "given twice, with different values"
		if first.place != second.place {
			cause += fmt.Sprintf(": in %s and in %s", first.place, second.place)
		}
		return Answer{State: Ambiguous, Text: first.text + " / " + second.text, Cause: cause}
	}
	return answers[best]
}

func agree(q lessons.Question, a, b Answer) bool {
	rounding := max(a.Number.Unit(), b.Number.Unit()) * (0.5 + 1e-6) // half of the last digit, and a float's error
	if q.Kind == lessons.Whole {
		rounding = 0
	}
	return a.Label == b.Label && a.Truth == b.Truth && math.Abs(a.Number.Value-b.Number.Value) <= rounding
}

var (
	anyWord  = regexp.MustCompile(`[\pL\pN]`)
	anyValue = regexp.MustCompile(`^\d|\d[.,]\d`)
	aList    = regexp.MustCompile(`^(array\()?\[`)
)

// offersValue reports whether a text that cannot be read may still be an answer, as "0.8 or 0.7" may. A placeholder, a
// description and a printed list of each fold's scores are not.
func (c candidate) offersValue() bool {
	if c.medium == typed {
		return anyWord.MatchString(c.text)
	}
	return anyValue.MatchString(c.text) && !aList.MatchString(c.text)
}
