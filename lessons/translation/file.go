package translation

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
)

// Extension ends the name of a message file, which starts with the tag of its language.
const Extension = ".toml"

// Parse reads a message file, such as uk.toml:
//
//	[[text]]  # a sentence of the program, or a title, prompt, advice or paragraph of an exercise
//	from = "F1 on the test part."
//	to = "F1 на тестовій частині."
//
//	[[pattern]]  # all the texts that differ only in what stands for the placeholders
//	from = "F1 at the threshold {value}."
//	to = "F1 за порога {value}."
//
// Line breaks in the English do not count, and an entry with no translation yet is skipped. A translation is refused
// unless it has the same code spans, numbers and placeholders as the English, since these decide the answers.
func Parse(name string, content []byte) (Catalog, error) {
	c := Catalog{Tag: strings.TrimSuffix(filepath.Base(name), Extension), Texts: map[string]string{}}
	if _, err := language.Parse(c.Tag); err != nil {
		return c, fmt.Errorf("%s: name the file after the tag of its language, as in pl.toml or pt-BR.toml", name)
	}
	var file struct{ Text, Pattern []Entry }
	text := transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop))
	err := toml.NewDecoder(text).DisallowUnknownFields().Decode(&file)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return c, fmt.Errorf("%s:%d: %s", name, line, strings.TrimPrefix(fault.Error(), "toml: "))
	} else if err != nil {
		return c, fmt.Errorf("%s: %w", name, err)
	}
	for i, e := range slices.Concat(file.Text, file.Pattern) {
		e = Entry{OneLine(e.From), strings.TrimSpace(e.To)}
		switch fault := e.compare(); {
		case e.To == "":
		case fault != nil:
			return c, fmt.Errorf("%s: the translation of %.60q %w", name, e.From, fault)
		case i < len(file.Text):
			c.Texts[e.From] = e.To
		default:
			c.Patterns = append(c.Patterns, e)
		}
	}
	return c, nil
}

// literal matches what a translation must keep: a code span, a placeholder or a number.
var literal = regexp.MustCompile("`[^`]+`|" + placeholder.String() + `|\d+(\.\d+)?`)

// compare returns the first literal that the translation has lost or gained, as an error.
func (e Entry) compare() error {
	gained := literal.FindAllString(OneLine(e.To), -1)
	for _, want := range literal.FindAllString(e.From, -1) {
		i := slices.Index(gained, want)
		if i < 0 {
			return fmt.Errorf("lacks %s", want)
		}
		gained = slices.Delete(gained, i, i+1)
	}
	if len(gained) > 0 {
		return fmt.Errorf("adds %s", gained[0])
	}
	return nil
}
