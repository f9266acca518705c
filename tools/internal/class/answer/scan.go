package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
)

// A scanner reads the lines of one cell or file.
type scanner struct {
	*Sheet
	origin
	text, rest string // the whole, and the part below the current line

	own     [][]candidate // what this text gives for each question
	asAsked []int         // how often it gives each as name = value
	seen    []bool        // whether it has named each

	waiting int  // the question whose value may stand on the next line, or -1
	inCode  bool // the line is within a fenced block of code

	// A written answer is text[start:end]. It grows with each line that is not another answer.
	writing, start, end int
}

var (
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	plainText  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "<br>", "\n", "<br/>", "\n", "<br />", "\n")
	codeFence  = regexp.MustCompile("(?i)^(```|~~~)+ ?\\{?(i?py|code|r\\b|julia)")
)

// ScanText reads a file of answers.
func (s *Sheet) ScanText(text string) { s.scan(text, origin{medium: typed}) }

func (s *Sheet) scan(text string, from origin) {
	if text = plainText.Replace(text); strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	n := len(s.questions)
	sc := scanner{Sheet: s, origin: from, text: text, rest: text, waiting: -1, writing: -1,
		own: make([][]candidate, n), asAsked: make([]int, n), seen: make([]bool, n)}
	for previous := ""; sc.rest != ""; {
		line := sc.next()
		if line != "" {
			sc.read(line, previous)
		}
		previous = line
	}
	sc.stopWriting()

	final := true
	for i, q := range s.questions {
		final = final && (isWritten(q) || sc.asAsked[i] == 1)
	}
	for i, candidates := range sc.own {
		for _, c := range candidates {
			c.final = c.final && final
			s.found[i] = append(s.found[i], c)
		}
	}
}

func (sc *scanner) next() (line string) {
	line, sc.rest, _ = strings.Cut(sc.rest, "\n")
	return strings.TrimSpace(line)
}

func (sc *scanner) read(line, previous string) {
	isComment := line[0] == '#' && sc.medium == typed
	switch {
	case sc.inCode || codeFence.MatchString(line):
		sc.inCode = !sc.inCode || strings.Trim(line, "`~") != ""
		sc.keepWriting()
	case sc.isPromptComment(line, previous):
		sc.stopWriting()
	case isComment && sc.writing < 0:
		if e := sc.signed(line); e.question >= 0 && reads(sc.questions[e.question], e.value) {
			sc.noteStray(line)
		}
	case isComment:
		sc.keepWriting()
	case sc.writing >= 0:
		sc.readInWritten(line)
	default:
		sc.readPlain(line)
	}
}

// isPromptComment recognises the comment above each question in the answers.txt that was handed out. It follows a blank
// line, and ends with the form of the answer in brackets.
func (sc *scanner) isPromptComment(line, previous string) bool {
	if line[0] != '#' || !strings.HasSuffix(line, ")") {
		return false
	}
	below, _, _ := strings.Cut(strings.TrimLeft(sc.rest, "\n"), "\n")
	e := sc.signed(below)
	return e.question >= 0 &&
		(previous == "" || strings.HasSuffix(line, wording.FormNote(sc.Language, sc.questions[e.question])+")"))
}

func (sc *scanner) readPlain(line string) {
	waiting := sc.waiting
	sc.waiting = -1
	if sc.medium != typed && waiting < 0 && !sc.hasName(line) || sc.readTable(line) {
		return
	}
	entries := sc.entries(line)
	for _, e := range entries {
		sc.take(e)
	}
	switch {
	case entries != nil:
	case waiting >= 0 && (sc.medium == typed || isNumeric(sc.questions[waiting]) && isNumber(line)):
		sc.take(entry{question: waiting, value: line})
	default:
		for _, e := range sc.mentions(line) {
			sc.add(e.question, candidate{text: e.value, mention: true})
		}
		if sc.medium == typed {
			sc.noteStray(line)
		}
	}
}

// readInWritten reads a line below the start of a written answer. A line that looks like another answer counts as one,
// but the written answer goes on, and it leaves out only the new answers at its end.
func (sc *scanner) readInWritten(line string) {
	entries, isNew := sc.entries(line), false
	for _, e := range entries {
		q, first := sc.questions[e.question], !sc.seen[e.question]
		switch {
		case first && (e.asAsked || e.value == "" || isWritten(q) || reads(q, e.value) && !isSentence(e.value)):
			sc.take(e)
			isNew = true
		case isNumeric(q) && isNumber(e.value):
			sc.take(e)
		}
	}
	if entries == nil && sc.waiting >= 0 && len(strings.Fields(line)) == 1 {
		sc.take(entry{question: sc.waiting, value: line})
	} else if !isNew {
		sc.waiting = -1
		sc.keepWriting()
	}
}

// readTable reads a table that has questions for its columns and one row. A table of several rows compares folds or
// models, and gives no answer.
func (sc *scanner) readTable(line string) bool {
	columns := sc.header(line)
	if columns == nil {
		return false
	}
	below := *sc
	row := below.next()
	if strings.Trim(row, "|-: ") == "" { // Markdown rules a line under the header
		row = below.next()
	}
	cells := cellsOf(row)
	if len(cells) < len(columns) || len(cellsOf(below.next())) == len(cells) {
		return true
	}
	for i, value := range cells[len(cells)-len(columns):] { // pandas puts the row's index first
		if columns[i] >= 0 && !isWritten(sc.questions[columns[i]]) {
			sc.take(entry{question: columns[i], value: value})
		}
	}
	return true
}

func (sc *scanner) take(e entry) {
	q := sc.questions[e.question]
	sc.named[e.question], sc.seen[e.question], sc.waiting = true, true, -1
	switch {
	case isWritten(q):
		sc.stopWriting()
		sc.writing = e.question
		sc.keepWriting()
		sc.start = max(strings.LastIndex(sc.text[:sc.end], e.value), 0)
	case strings.Trim(e.value, "*` ") == "":
		sc.waiting = e.question
	case sc.isPrompt(q, e.value), q.Kind == lessons.Label && sc.medium != typed && !e.asAsked && isSentence(e.value):
		// This describes the question.
	default:
		if e.asAsked {
			sc.asAsked[e.question]++
		}
		sc.add(e.question, candidate{text: e.value, final: e.asAsked})
	}
}

// add keeps each text once, in its last position.
func (sc *scanner) add(question int, c candidate) {
	c.origin, c.file, c.text = sc.origin, sc.files, clip(sc.questions[question], c.text)
	own := slices.DeleteFunc(sc.own[question], func(earlier candidate) bool { return earlier == c })
	if c.text != "" {
		sc.own[question] = append(own[:min(len(own), maxRepeats-1)], c)
	}
}

// keepWriting extends the written answer over the current line.
func (sc *scanner) keepWriting() { sc.end = len(sc.text) - len(sc.rest) }

func (sc *scanner) stopWriting() {
	if sc.writing >= 0 {
		sc.add(sc.writing, candidate{text: sc.text[sc.start:sc.end]})
	}
	sc.writing = -1
}

// noteStray keeps a line that may be an answer under a wrong name.
func (s *Sheet) noteStray(line string) {
	line = line[:min(len(line), maxValue)]
	s.strayText = cmp.Or(s.strayText, line)
	if isNumber(line[strings.LastIndexAny(line, "=: \t")+1:]) || anyValue.MatchString(line) {
		s.strayNumber = cmp.Or(s.strayNumber, line)
		s.strayNumbers++
	}
}

// isSentence reports whether a text has more words than a label would.
func isSentence(text string) bool {
	const longestLabel = 4
	return len(strings.Fields(text)) > longestLabel
}

// isPrompt reports whether a text repeats the question, as a copy of the task sheet does.
func (s *Sheet) isPrompt(q lessons.Question, text string) bool {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return false
	}
	rest := strings.TrimPrefix(nameKey(text), nameKey(s.Language.Translate(q.Prompt)))
	return rest == "" || rest == nameKey(wording.FormNote(s.Language, q)) || rest == nameKey(wording.Form(s.Language, q))
}
