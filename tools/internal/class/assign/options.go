package assign

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// Options may all be left out. The key remembers the language and the place, so a later run need not repeat them.
type Options struct {
	Language string    // a tag or a message file, as [translation.Open] takes it
	HandIn   string    // where to hand in, in the instructor's words
	Status   io.Writer // for progress
}

// remember puts the options in the key, and notes in the report what they leave undone.
func (o Options) remember(l *lessons.Lesson, e *lessons.Exercise, key *answerkey.Key, report *Report) error {
	if place := strings.TrimSpace(o.HandIn); place != "" && place != key.HandIn {
		key.HandIn, report.NewHandIn = place, len(key.Entries) > 0
	}
	if err := chooseLanguage(l, key, o.Language); err != nil || key.Language.Tag == "" {
		return err
	}
	own, err := translation.OfLesson(l) // The sheet may have been reworded since the key was made.
	key.Language = key.Language.Over(own[key.Language.Tag])
	report.Language, report.Untranslated = key.Language.Tag, key.Language.Missing(translation.Texts(e)...)
	return err
}

func chooseLanguage(l *lessons.Lesson, key *answerkey.Key, language string) error {
	remembered := cmp.Or(key.Language.Tag, translation.English)
	if language == "" || strings.EqualFold(language, remembered) {
		return nil
	}
	chosen, err := translation.Open(l, language)
	if err != nil {
		return err
	}
	if tag := cmp.Or(chosen.Tag, translation.English); len(key.Entries) > 0 && tag != remembered {
		return fmt.Errorf("this folder was assigned in the language %s, which its students keep: "+
			"leave out --language, or assign in %s into another folder", remembered, tag)
	}
	key.Language = chosen.Over(key.Language)
	return nil
}
