package translation_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
)

const polish = `
[[text]]
from = '''
Split the rows
at random.'''
to = '''
- Podziel
  wiersze.'''

[[text]]
from = "{points} of {maximum}"
to = "z {maximum}: {points}"

[[text]]
from = "Not yet."
to = ""

[[pattern]]
from = "See {first} and {second}."
to = "{second}, {first}."

[[pattern]]
from = "row {number}"
to = "wiersz {number}"
`

func TestTranslate(t *testing.T) {
	c, err := translation.Parse("pl.toml", []byte("\ufeff"+strings.ReplaceAll(polish, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	for english, want := range map[string]string{
		"# Task\r\n\r\nSplit the\r\nrows at random.\n": "# Task\r\n\r\n- Podziel\r\n  wiersze.\n",
		"Split the rows at random!":                    "Split the rows at random!",
		"See row 3 and {first}.":                       "{first}, wiersz 3.",
		"See row 3.":                                   "See row 3.",
		"1 of 2":                                       "1 of 2",
		"    code\n\n\n  stays  as it is ":             "    code\n\n\n  stays  as it is ",
	} {
		if got := c.Translate(english); got != want {
			t.Errorf("%q became %q, want %q", english, got, want)
		}
	}
	if got := c.Say("{points} of {maximum}", "{maximum}", 2); got != "z 2: {maximum}" {
		t.Errorf("Say gave %q", got)
	}
	if got := c.Missing("row 1\n\nNot yet.", "Not yet.", "New."); !slices.Equal(got, []string{"Not yet.", "New."}) {
		t.Errorf("Missing gave %q", got)
	}
}

func TestAFaultyFileIsRefused(t *testing.T) {
	entry := func(from, to string) string { return "[[text]]\nfrom = '" + from + "'\nto = '" + to + "'" }
	for content, want := range map[string]string{
		entry("Use `C=10`.", "Weź `C=1`."):      "pl.toml: the translation of \"Use `C=10`.\" lacks `C=10`",
		entry("Remove ` kg`.", "Usuń `kg`."):    "lacks ` kg`",
		entry("At 0.5.", "Przy 0,5."):           "lacks 0.5",
		entry("1 or 1", "1"):                    "lacks 1",
		entry("Five folds.", "5 części."):       "adds 5",
		entry("For {student}", "Dla {uczen}"):   "lacks {student}",
		"[[text]]\nfrom = 'a'\ninto = 'b'":      "pl.toml:3: ",
		"[[text]]\nfrom = 'a\nto = 'b'":         "pl.toml:2: ",
		"[[text]]\nfrom = 'a'\nto = '\xf2\xe0'": "pl.toml:3: ",
	} {
		if _, err := translation.Parse("pl.toml", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
	if _, err := translation.Parse("my words.toml", nil); err == nil {
		t.Error("a file's name that is no language was accepted")
	}
}

func TestAFileComesBeforeTheLessonAndTheLessonBeforeTheProgram(t *testing.T) {
	const own = "text = [{from = 'Questions', to = 'урок'}, {from = 'Handing in', to = 'урок'}]"
	l := &lessons.Lesson{Files: fstest.MapFS{"tasks/uk.toml": {Data: []byte(own)}}}
	file := filepath.Join(t.TempDir(), "uk.toml")
	if err := os.WriteFile(file, []byte("text = [{from = 'Questions', to = 'файл'}]"), 0o666); err != nil {
		t.Fatal(err)
	}
	c, err := translation.Open(l, file)
	if got := c.Translate("Questions\n\nHanding in\n\nyes or no"); err != nil || got != "файл\n\nурок\n\nтак або ні" {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add(polish, "See row 3 and row 4.")
	f.Add("pattern = [{from = '{a}', to = '{a}'}, {from = '{a}{b}', to = '{b}{a}'}]", "text")
	f.Fuzz(func(t *testing.T, file, text string) {
		c, err := translation.Parse("pl.toml", []byte(file))
		if err == nil && len(c.Texts)+len(c.Patterns) == 0 && c.Translate(text) != text {
			t.Error("a text changed without a translation")
		}
		c.Translate(text)
	})
}
