package translation

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/coursecheck/coursecheck/lessons"
)

// languages has the program's own sentences, and the advice on the slips that are common to all exercises.
//
//go:embed languages
var languages embed.FS

var builtIn = sync.OnceValue(func() map[string]Catalog { return lessons.Must(readAll(languages, "languages")) })

// Complete adds the program's own translations for whatever a catalog lacks, as one from an earlier release may.
func (c Catalog) Complete() Catalog {
	if c.Tag == "" {
		return c
	}
	return c.Over(builtIn()[c.Tag])
}

// OfLesson returns the complete catalog of each language that a lesson is translated into, by its tag. The lesson
// embeds the files beside its sheets, as tasks/uk.toml.
func OfLesson(l *lessons.Lesson) (map[string]Catalog, error) {
	if l.Files == nil {
		return nil, nil
	}
	catalogs, err := readAll(l.Files, "tasks")
	for tag, c := range catalogs {
		catalogs[tag] = c.Complete()
	}
	return catalogs, err
}

// Open returns a lesson's complete catalog in a language. That is a tag, or else the path of a message file, whose
// translations come before all others.
func Open(l *lessons.Lesson, language string) (Catalog, error) {
	own, err := OfLesson(l)
	if err != nil {
		return Catalog{}, fmt.Errorf("lesson %s: %w", l.Name, err)
	}
	known := map[string]Catalog{English: {}}
	maps.Copy(known, builtIn())
	maps.Copy(known, own)
	if strings.HasSuffix(language, Extension) {
		content, err := os.ReadFile(language)
		if err != nil {
			return Catalog{}, err
		}
		c, err := Parse(language, content)
		return c.Over(known[c.Tag]), err
	}
	for tag, c := range known {
		if strings.EqualFold(tag, language) {
			return c, nil
		}
	}
	return Catalog{}, fmt.Errorf("there is no translation into %q: choose one of %s, or a message file such as pl.toml",
		language, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
}

// readAll returns the catalogs of a folder's message files, by their tags.
func readAll(files fs.FS, folder string) (map[string]Catalog, error) {
	names, err := fs.Glob(files, folder+"/*"+Extension)
	catalogs := map[string]Catalog{}
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		c, err := Parse(name, content)
		if err != nil {
			return nil, err
		}
		catalogs[c.Tag] = c
	}
	return catalogs, err
}

// Texts returns what students read of an exercise: its title, sheet and prompts, and the advice on the wrong ways that
// it lists.
func Texts(e *lessons.Exercise) []string {
	texts := []string{e.Title, e.Task}
	for _, q := range e.Questions {
		texts = append(texts, q.Prompt)
	}
	for _, detour := range slices.Concat(e.Mistakes, e.RuledOut) {
		texts = append(texts, detour.Feedback)
	}
	return texts
}
