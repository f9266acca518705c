package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
)

// assignOne assigns an exercise to one student, and returns the key and that student's folder.
func assignOne(t *testing.T, l *lessons.Lesson, e *lessons.Exercise, language string) (*answerkey.Key, string) {
	folder, list := t.TempDir(), filepath.Join(t.TempDir(), "roster.csv")
	write(t, list, "id\ns1")
	sheet := lessons.Must(roster.Open(list, roster.Options{}))
	report, err := assign.Run(l, e, sheet, folder, assign.Options{Language: language})
	if err != nil || report.Untranslated != nil {
		t.Fatalf("%s: %v, with the report %+v", e.Name, err, report)
	}
	return lessons.Must(answerkey.Open(folder)), filepath.Join(folder, assign.StudentsFolder, "s1")
}

// readWork reads some files as one student's work.
func readWork(t *testing.T, key *answerkey.Key, files map[string]string) submission.Submission {
	folder := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(folder, name), text)
	}
	work := submission.Reader{Questions: key.Questions, Language: key.Language}.ReadFolder(folder)
	work.Digest = ""
	return work
}

func TestAUkrainianSheetIsWholeAndKeepsTheCodeAndNumbers(t *testing.T) {
	literals := func(text string) []string {
		found := regexp.MustCompile("`[^`]*`|[0-9.]*[0-9]|(?m:^ *(#+|-|\\|) )").FindAllString(text, -1)
		return slices.Sorted(slices.Values(found))
	}
	for _, l := range course {
		ukrainian := lessons.Must(translation.Open(l, "uk"))
		var all string
		for _, e := range l.Exercises {
			for _, english := range translation.Texts(e) {
				all += translation.OneLine(english) + "\n"
				if diff := cmp.Diff(literals(english), literals(ukrainian.Translate(english))); diff != "" {
					t.Errorf("%s: the translation of %.40q differs:\n%s", e.Name, english, diff)
				}
			}
			if missing := ukrainian.Missing(translation.Texts(e)...); missing != nil {
				t.Errorf("%s has no translation of %q", e.Name, missing)
			}
		}
		shared := translation.Catalog{Tag: "uk"}.Complete()
		for english := range maps.Keys(ukrainian.Texts) {
			if shared.Texts[english] == "" && !strings.Contains(all, english) {
				t.Errorf("%s translates a text that it no longer has: %q", l.Name, english)
			}
		}
	}
}

func TestAUkrainianAnswersFileReadsAsAnEnglishOne(t *testing.T) {
	values := map[lessons.AnswerKind]string{
		lessons.Decimal: "0,8125", lessons.Whole: "12", lessons.Label: "age", lessons.YesOrNo: "Ні",
		lessons.Written: "Бо так.\n\n# Другий абзац (довший)\nі його кінець.",
	}
	fill := func(questions []lessons.Question, file string) string {
		for _, q := range questions {
			file = strings.Replace(file, "\n"+q.Name+" = ", "\n"+q.Name+" = "+values[q.Kind], 1)
		}
		return file
	}
	habits := map[string]func(questions []lessons.Question, file string) string{
		"untouched":   func(_ []lessons.Question, file string) string { return file },
		"filled in":   fill,
		"half filled": func(qs []lessons.Question, file string) string { return fill(qs[len(qs)/2:], file) },
		"without blank lines": func(qs []lessons.Question, file string) string {
			return strings.ReplaceAll(fill(qs, file), "\n\n", "\n")
		},
		"from Notepad": func(qs []lessons.Question, file string) string {
			return "\ufeff" + strings.ReplaceAll(fill(qs, file), "\n", "\r\n")
		},
	}
	for _, l := range course {
		for _, e := range l.Exercises {
			// A question after a written one shows whether its caption is taken for a part of that answer.
			questions := append(slices.Clip(e.Questions), lessons.Ask("agree", lessons.YesOrNo, "Do you agree?"))
			read := func(language string, edit func(c translation.Catalog) string) submission.Submission {
				c := lessons.Must(translation.Open(l, language))
				return readWork(t, &answerkey.Key{Questions: questions, Language: c}, map[string]string{"answers.txt": edit(c)})
			}
			for name, habit := range habits {
				edit := func(c translation.Catalog) string { return habit(questions, wording.AnswersFile(c, questions)) }
				ukrainian := read("uk", edit)
				if diff := cmp.Diff(read("en", edit), ukrainian, cmpopts.IgnoreTypes(timestamp.Time{})); diff != "" {
					t.Errorf("%s, %s:\n%s", e.Name, name, diff)
				}
				if name == "untouched" != (ukrainian.Answers == nil) || name == "filled in" && !allReadable(ukrainian) {
					t.Errorf("%s, %s: %+v", e.Name, name, ukrainian)
				}
			}
			copiedSheet := read("uk", func(c translation.Catalog) (file string) {
				for _, q := range questions {
					file += fmt.Sprintf("%s: %s %s\n", q.Name, c.Translate(q.Prompt), wording.Form(c, q))
				}
				return file + fill(questions, wording.AnswersFile(c, questions))
			})
			if !allReadable(copiedSheet) {
				t.Errorf("%s, below a copy of the questions: %+v", e.Name, copiedSheet)
			}
		}
	}
}

func allReadable(work submission.Submission) bool {
	return work.Answers != nil && work.Doubts == nil &&
		!slices.ContainsFunc(work.Answers, func(a answer.Answer) bool { return a.State != answer.Readable })
}

func TestCaptionsInACodePageCostNothing(t *testing.T) {
	key, folder := assignOne(t, course[0], course[0].Exercises[0], "uk")
	file := strings.ReplaceAll(string(lessons.Must(os.ReadFile(filepath.Join(folder, "answers.txt")))), "= \n", "= 1\n")
	file = lessons.Must(charmap.Windows1251.NewEncoder().String(file))
	if work := readWork(t, key, map[string]string{"answers.txt": file}); !allReadable(work) {
		t.Errorf("%+v", work)
	}
}
