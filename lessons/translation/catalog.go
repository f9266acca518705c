// Package translation puts what students read into their language.
//
// The English text is the key to its translation, as in gettext. So a text that has changed since it was translated
// is left in English, and so is any that nobody has translated. [Parse] describes the message files.
package translation

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// English is the tag of the language that texts are translated from.
const English = "en"

// A Catalog holds the translations into one language. The zero Catalog leaves all in English.
type Catalog struct {
	Tag      string            `json:"tag"`               // such as uk or pt-BR
	Texts    map[string]string `json:"texts,omitzero"`    // by the English text, on one line
	Patterns []Entry           `json:"patterns,omitzero"` // the first that matches is used
}

// An Entry is an English text with its translation.
type Entry struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Over returns a catalog that has the translations of c, and those of base for whatever c lacks.
func (c Catalog) Over(base Catalog) Catalog {
	both := Catalog{Tag: c.Tag, Texts: map[string]string{}, Patterns: slices.Clone(c.Patterns)}
	maps.Copy(both.Texts, base.Texts)
	maps.Copy(both.Texts, c.Texts)
	for _, pattern := range base.Patterns {
		if !slices.ContainsFunc(c.Patterns, func(own Entry) bool { return own.From == pattern.From }) {
			both.Patterns = append(both.Patterns, pattern)
		}
	}
	return both
}

var placeholder = regexp.MustCompile(`\{[a-z]+\}`)

// Say translates one of the program's sentences, and fills in its placeholders, such as {name}. The values come in the
// order of the English placeholders.
func (c Catalog) Say(english string, values ...any) string {
	text := english
	if translated, ok := c.Texts[english]; ok {
		text = OneLine(translated)
	}
	return fill(text, english, values)
}

func fill(text, english string, values []any) string {
	if len(values) == 0 {
		return text
	}
	var filled strings.Builder
	names := placeholders(english)
	for _, name := range placeholders(text) {
		var before string
		before, text, _ = strings.Cut(text, name)
		if i := slices.Index(names, name); i >= 0 {
			fmt.Fprint(&filled, before, values[i])
		} else {
			filled.WriteString(before + name)
		}
	}
	return filled.String() + text
}

// placeholders lists those of a text. The same few texts are filled in for every answer of a class, so it remembers.
func placeholders(text string) []string {
	names, known := knownPlaceholders.Load(text)
	if !known {
		names = placeholder.FindAllString(text, -1)
		knownPlaceholders.Store(text, names)
	}
	return names.([]string)
}

var knownPlaceholders sync.Map

// Translate translates a finished text, such as a task sheet or a prompt, a paragraph at a time.
func (c Catalog) Translate(text string) string {
	if c.Tag == "" {
		return text
	}
	return paragraph.ReplaceAllStringFunc(text, func(english string) string {
		translated, _ := c.find(english)
		return translated
	})
}

// paragraph matches lines up to a blank one, without the space around them.
var paragraph = regexp.MustCompile(`\S(.*\S)?([ \t\r]*\n[ \t]*\S(.*\S)?)*`)

// Missing returns the paragraphs of some texts that have no translation, each once.
func (c Catalog) Missing(texts ...string) (missing []string) {
	for _, english := range paragraph.FindAllString(strings.Join(texts, "\n\n"), -1) {
		if _, ok := c.find(english); !ok && !slices.Contains(missing, english) {
			missing = append(missing, english)
		}
	}
	return missing
}

// find returns the translation of a paragraph, or else the paragraph. What stands in a pattern's placeholders is
// translated in its turn.
func (c Catalog) find(english string) (string, bool) {
	line := OneLine(english)
	if translated, ok := c.Texts[line]; ok {
		return translated, true
	}
	for _, pattern := range c.Patterns {
		if parts, ok := match(pattern.From, line); ok {
			values := make([]any, len(parts))
			for i, part := range parts {
				values[i], _ = c.find(part)
			}
			return fill(pattern.To, pattern.From, values), true
		}
	}
	return english, false
}

// match returns what a text has in the place of each of a pattern's placeholders.
func match(pattern, text string) (parts []string, ok bool) {
	if start, _, _ := strings.Cut(pattern, "{"); !strings.HasPrefix(text, start) { // as with nearly every pattern
		return nil, false
	}
	words := placeholder.Split(pattern, -1)
	rest, starts := strings.CutPrefix(text, words[0])
	rest, ends := strings.CutSuffix(rest, words[len(words)-1])
	isBare := len(words) == 2 && rest == text // a placeholder alone, which would be translated without end
	if !starts || !ends || len(words) < 2 || isBare {
		return nil, false
	}
	for _, between := range words[1 : len(words)-1] {
		var part string
		if part, rest, ok = strings.Cut(rest, between); !ok || between == "" {
			return nil, false
		}
		parts = append(parts, part)
	}
	return append(parts, rest), true
}

// OneLine joins the lines of a text, with one space between its words.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
