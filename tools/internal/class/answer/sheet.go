package answer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
)

// The limits of what is kept, in bytes unless it is a count.
const (
	maxName    = 100
	maxValue   = 200
	maxWritten = 20_000
	maxRepeats = 20 // different texts for one question
)

// A Sheet gathers what one submission says for each question.
type Sheet struct {
	questions []lessons.Question
	names     []string // as nameKey gives them
	found     []finding
	stray     string // a line that may be an answer under a wrong name
	document  string // a file that may hold answers in a form that is not read
}

type finding struct {
	named bool
	rank  rank
	texts []string
}

// Texts of a higher rank replace the others. A notebook that prints its
// answers as asked may also print cross_validate's "test_f1: ..." on the way.
type rank int

const (
	loose rank = iota
	asAsked
	preferred
)

// NewSheet returns an empty sheet.
func NewSheet(questions []lessons.Question) *Sheet {
	s := &Sheet{questions: questions, found: make([]finding, len(questions))}
	for _, q := range questions {
		s.names = append(s.names, nameKey(q.Name))
	}
	return s
}

// nameKey drops letter case, punctuation and the number of a list's item.
func nameKey(name string) string {
	if number, rest, ok := strings.Cut(strings.TrimSpace(name), " "); ok && strings.Trim(number, "0123456789.)") == "" {
		name = rest
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

// Question returns the position of the question with a name, however spelled, or -1.
func (s *Sheet) Question(name string) int {
	if len(name) > maxName {
		return -1
	}
	return slices.Index(s.names, nameKey(name))
}

// Empty reports whether no answer has been found.
func (s *Sheet) Empty() bool {
	return !slices.ContainsFunc(s.found, func(f finding) bool { return f.texts != nil })
}

// Set gives a question's answer outright, as a form does.
func (s *Sheet) Set(question int, text string) {
	if named, value, _ := s.split(text); named == question {
		text = value
	}
	s.add(question, asAsked, text)
}

// MayContinueIn names a notebook or a document that came with the answers. An
// answer that is not found then needs a person, who may find it there.
func (s *Sheet) MayContinueIn(document string) { s.document = document }

// Merge adds another sheet's answers. If it is preferred, they count before
// those of any sheet that is not.
func (s *Sheet) Merge(other *Sheet, prefer bool) {
	for i, f := range other.found {
		if prefer {
			f.rank = preferred
		}
		s.found[i].named = s.found[i].named || f.named
		for _, text := range f.texts {
			s.add(i, f.rank, text)
		}
	}
	if other.stray != "" && (prefer || !other.Empty()) {
		s.stray = other.stray
	}
}

func (s *Sheet) add(question int, r rank, text string) {
	limit := maxValue + 1
	if s.questions[question].Kind == lessons.Written {
		limit = maxWritten
	}
	if text = strings.TrimSpace(text); len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	f := &s.found[question]
	f.named = true
	switch {
	case text == "" || r < f.rank:
	case r > f.rank:
		f.rank, f.texts = r, []string{strings.Clone(text)}
	case len(f.texts) < maxRepeats && !slices.Contains(f.texts, text):
		f.texts = append(f.texts, strings.Clone(text))
	}
}

// A medium is where lines come from.
type medium int

const (
	typed   medium = iota // a file of answers, where every line is meant as one
	printed               // a program's output, where most lines are not
	prose                 // a notebook's text, which holds written answers only
)

// ScanText reads a file of answers.
func (s *Sheet) ScanText(text string) { s.scan(text, typed) }

func (s *Sheet) scan(text string, from medium) {
	open, openRank := -1, loose // the question whose value may go on in the next line
	var value strings.Builder
	finish := func() {
		if open >= 0 && (from != prose || s.questions[open].Kind == lessons.Written) {
			s.add(open, openRank, value.String())
		}
		open = -1
		value.Reset()
	}
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' && from != prose {
			continue
		}
		question, rest, r := s.split(line)
		inProse := open >= 0 && s.questions[open].Kind == lessons.Written
		if inProse && question >= 0 && s.found[question].texts != nil && (r == loose || !isNumber(rest)) {
			question = -1 // a sentence may start with an answered question's name
		}
		switch {
		case question >= 0:
			for question >= 0 {
				finish()
				open, openRank = question, r
				var own string
				own, question, rest = s.cutNext(open, rest)
				value.WriteString(own)
			}
		case inProse:
			if value.Len() <= maxWritten {
				value.WriteString("\n" + line)
			}
		case open >= 0 && from == typed && value.Len() == 0 && rest == "":
			value.WriteString(line)
		case from == typed && s.stray == "" && len(line) <= maxValue:
			if words := strings.Fields(rest + " " + line); isNumber(rest) || isNumber(words[len(words)-1]) {
				s.stray = strings.Clone(line)
			}
		}
	}
	finish()
}

func isNumber(text string) bool {
	_, ok := parseNumeral(bare(text))
	return ok
}

// split parts a line at its sign. The question is -1 if the name is no question's.
func (s *Sheet) split(line string) (question int, value string, r rank) {
	at := strings.IndexAny(line[:min(len(line), maxName)], "=:≈")
	if at < 0 {
		at = strings.IndexByte(line[:min(len(line), maxName)], '\t')
	}
	if at < 0 {
		return -1, "", loose
	}
	if line[at] == '=' {
		r = asAsked
	}
	return s.Question(line[:at]), strings.TrimSpace(strings.TrimLeft(line[at:], "=:≈")), r
}

// cutNext parts a value from an answer that follows it on the same line, as in
// a printed dict.
func (s *Sheet) cutNext(question int, text string) (own string, next int, rest string) {
	if s.questions[question].Kind == lessons.Written {
		return text, -1, ""
	}
	for at, c := range text[:min(len(text), maxValue)] {
		if c == ',' || c == ';' {
			if next, rest, _ = s.split(text[at+1:]); next >= 0 && strings.IndexAny(text[at+1:], "0123456789") != 0 {
				return text[:at], next, rest
			}
		}
	}
	return strings.TrimSuffix(text, "}"), -1, ""
}
