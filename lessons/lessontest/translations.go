package lessontest

import (
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
)

// checkTranslations fails if one of the lesson's message files is faulty, or lacks a text as it now stands.
func checkTranslations(t *testing.T, l *lessons.Lesson) {
	catalogs, err := translation.OfLesson(l)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, e := range l.Exercises {
		texts = append(texts, translation.Texts(e)...)
	}
	for tag, catalog := range catalogs {
		for _, english := range catalog.Missing(texts...) {
			t.Errorf("this text is new or has changed, so tasks/%s.toml needs:\n[[text]]\nfrom = %q\nto = \"\"",
				tag, translation.OneLine(english))
		}
	}
}
