package pynames

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a sign, or the quote that stands for a whole string.
type token struct {
	text   string
	quoted string // of a string: its source
	span   int    // of an opening bracket: the tokens up to and with its closing one
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (t token) isName() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return isWordRune(r) && !unicode.IsDigit(r)
}

// statements splits code into logical lines, none empty. The fields of an
// f-string follow as statements of their own.
func statements(code string) (all [][]token) {
	var (
		line   []token
		open   []int
		fields []string
	)
	for code += "\n"; code != ""; {
		r, size := utf8.DecodeRuneInString(code)
		switch {
		case r == '#' || len(line) == 0 && r == '!':
			size = strings.IndexByte(code, '\n')
		case r == '\\':
			size = min(2, len(code))
		case (r == '\n' || r == ';') && len(open) == 0 && len(line) > 0:
			all, line = append(all, line), nil
		case unicode.IsSpace(r):
		case r == '"' || r == '\'':
			size = stringLength(code)
			if len(line) > 0 && strings.EqualFold(strings.Trim(line[len(line)-1].text, "rR"), "f") {
				fields = append(fields, fieldsOf(code[:size])...)
			}
			line = append(line, token{text: `"`, quoted: code[:size]})
		default:
			if isWordRune(r) {
				size = strings.IndexFunc(code, func(r rune) bool { return !isWordRune(r) })
			} else if strings.HasPrefix(code, "==") {
				size = 2
			} else if strings.ContainsRune("([{", r) {
				open = append(open, len(line))
			} else if last := len(open) - 1; strings.ContainsRune(")]}", r) && last >= 0 {
				line[open[last]].span, open = len(line)+1-open[last], open[:last]
			}
			line = append(line, token{text: code[:size]})
		}
		code = code[size:]
	}
	if len(line) > 0 {
		all = append(all, line)
	}
	for _, field := range fields {
		all = append(all, statements(field)...)
	}
	return all
}

// stringLength measures the string at the start of code, which ends in a newline.
func stringLength(code string) int {
	quote := code[:1]
	if strings.HasPrefix(code, strings.Repeat(quote, 3)) {
		quote = code[:3]
	}
	for i := len(quote); i < len(code); i++ {
		switch {
		case code[i] == '\\':
			i++
		case strings.HasPrefix(code[i:], quote):
			return i + len(quote)
		case code[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(code)
}

func fieldsOf(text string) (fields []string) {
	for _, part := range strings.Split(text, "{")[1:] {
		field, _, _ := strings.Cut(part, "}")
		fields = append(fields, field)
	}
	return fields
}
