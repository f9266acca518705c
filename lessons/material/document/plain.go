package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// plain makes a passage of each line. Text copied from a notebook's page keeps
// the pilcrow after each heading, and has code among its prose.
func (b *builder) plain(s source, kind Kind) {
	b.end()
	offset := 0
	for line := range strings.Lines(s.text) {
		text := uncoloured(strings.TrimRight(line, "\r\n"))
		switch b.next.Kind = kind; {
		case kind == Prose && strings.HasSuffix(text, "¶"):
			b.next.Kind = Heading
		case kind == Prose && looksLikeCode(text):
			b.next.Kind = Code
		}
		b.write(text, s.lineAt(offset))
		b.end()
		offset += len(line)
	}
	b.next.Kind = Prose
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`) })

// uncoloured drops a terminal's colour codes, which notebooks store as printed.
func uncoloured(line string) string {
	if !strings.Contains(line, "\x1b") {
		return line
	}
	return colourCode().ReplaceAllString(line, "")
}

// looksLikeCode looks for a keyword, a call or an index, outside of LaTeX.
func looksLikeCode(line string) bool {
	line = strings.TrimSpace(line)
	word, _, _ := strings.Cut(line, " ")
	opensBlock := slices.Contains([]string{"for", "if", "while", "def"}, word) && strings.HasSuffix(line, ":")
	if opensBlock || strings.HasPrefix(line, `f"`) {
		return true
	}
	if strings.Count(line, "$") >= 2 || strings.HasPrefix(line, "array(") || strings.HasPrefix(line, "np.float") {
		return false
	}
	for i := 1; i < len(line); i++ {
		if line[i] == '(' || line[i] == '[' {
			if before, _ := utf8.DecodeLastRuneInString(line[:i]); isCased(before) {
				return true
			}
		}
	}
	return false
}

// isCased tells letters that join digits into a name, as in F1, from those of
// scripts that put no space before a number.
func isCased(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
