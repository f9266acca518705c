package answer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
)

// An entry is a question's name with a value, as one line gives them.
type entry struct {
	question int // or -1
	value    string
	asAsked  bool // with an equals sign
}

var noEntry = entry{question: -1}

// nameKey drops letter case, punctuation and the number of a list's item or a table's row.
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

var (
	// A dash parts a name from its value unless it could be the value's minus sign.
	sign    = regexp.MustCompile(`[-=]+>|[=:≈→]+|\s[-–—]+\s|\b[–—]`)
	cellGap = regexp.MustCompile(`\s*[|\t]\s*|\s{2,}`)
)

// hasName reports whether the letters of a question's name stand anywhere in a line. Most lines of output have none.
func (s *Sheet) hasName(line string) bool {
	key := nameKey(line)
	return slices.ContainsFunc(s.names, func(name string) bool { return strings.Contains(key, name) })
}

// entries reads a line as name = value, as several of those, as a table's row, or as a name and a number.
func (s *Sheet) entries(line string) (found []entry) {
	for e := s.signed(line); e.question >= 0; {
		var next entry
		e.value, next = s.cutNext(e)
		found, e = append(found, e), next
	}
	if found != nil {
		return found
	}
	if len(line) > maxName+2*maxValue { // a row may have the prompt as well as the value
		return nil
	}
	cells := cellsOf(line)
	for i, cell := range cells[:min(len(cells), 2)] { // the first may be the row's number
		if question := s.Question(cell); question >= 0 && (i == 0 || isNumber(cells[0])) {
			q := s.questions[question]
			values := slices.DeleteFunc(cells[i+1:], func(cell string) bool { return s.isPrompt(q, cell) })
			return []entry{{question: question, value: strings.Join(values, "  ")}}
		}
	}
	if at := strings.LastIndexByte(line, ' '); at > 0 && isNumber(line[at:]) {
		if question := s.Question(line[:at]); question >= 0 {
			return []entry{{question: question, value: line[at+1:]}}
		}
	}
	return nil
}

func cellsOf(line string) []string { return cellGap.Split(strings.Trim(line, "| \t\\"), -1) }

// signed parts a line at the sign that follows a question's name.
func (s *Sheet) signed(line string) entry {
	if name, value, ok := strings.Cut(line, " = "); ok { // as the sheet asks, and so as most lines are
		if i := slices.IndexFunc(s.questions, func(q lessons.Question) bool { return q.Name == name }); i >= 0 {
			return entry{i, strings.TrimSpace(value), true}
		}
	}
	const tries = 2 // a dash may also follow the number of a list's item
	for _, at := range sign.FindAllStringIndex(line[:min(len(line), maxName)], tries) {
		if question := s.Question(line[:at[0]]); question >= 0 {
			return entry{question, strings.TrimSpace(line[at[1]:]), line[at[0]] == '='}
		}
	}
	return noEntry
}

// cutNext parts a value from an answer that follows it on the same line, as in a printed dict.
func (s *Sheet) cutNext(e entry) (value string, next entry) {
	if isWritten(s.questions[e.question]) {
		return e.value, noEntry
	}
	for at, c := range e.value[:min(len(e.value), maxValue)] {
		if !strings.ContainsRune(",;| \t", c) {
			continue
		}
		// Digits after a comma or a space belong to the value, and do not number the next answer.
		if rest := strings.TrimSpace(e.value[at+1:]); strings.IndexAny(rest, "0123456789") != 0 {
			if next = s.signed(rest); next.question >= 0 {
				return e.value[:at], next
			}
		}
	}
	return strings.TrimSuffix(e.value, "}"), noEntry
}

// header returns the question of each column, if a line is a table's header that names at least two.
func (s *Sheet) header(line string) (columns []int) {
	if len(line) > maxName*len(s.questions) {
		return nil
	}
	named := 0
	for _, cell := range cellsOf(line) {
		if columns = append(columns, s.Question(cell)); columns[len(columns)-1] >= 0 {
			named++
		}
	}
	if named < 2 {
		return nil
	}
	return columns
}

// afterName matches what follows a name in "test_f1 (final) = 0.8" or "test_f1 is about 0.8".
var afterName = regexp.MustCompile("^[*`'\"]*(?: ?\\([^)]*\\))?[\\s*`'\"]*([=:≈–—]|(?:\\pL+ ){1,3})?[\\s*`]*" +
	`(?:np\.\w+\()?([-−]?\d*[.,]?\d+ ?%?)`)

// mentions finds the numbers that a sentence gives for questions. Without a sign between them, the name must be no
// ordinary word and the number must be a fraction, since "rows 3 and 4" gives no answer.
func (s *Sheet) mentions(line string) (found []entry) {
	line = strings.ToLower(line[:min(len(line), maxWritten)])
	inName := func(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }
	for i, q := range s.questions {
		before, after, ok := strings.Cut(line, strings.ToLower(q.Name))
		inLongerName := strings.TrimRightFunc(before, inName) != before || strings.IndexFunc(after, inName) == 0
		if !ok || !isNumeric(q) || inLongerName {
			continue
		}
		m := afterName.FindStringSubmatch(after)
		if m == nil {
			continue
		}
		if strings.ContainsAny(m[1], "=:≈") || strings.Contains(q.Name, "_") && strings.ContainsAny(m[2], ".,%") {
			found = append(found, entry{question: i, value: m[2]})
		}
	}
	return found
}
