package assign

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

// The files that every student gets, beside the variant's tables.
const (
	taskFile    = "task.html"
	variantFile = "variant.json"
	answersFile = "answers.txt"
)

//go:embed task.html
var taskBody string

var taskPage = page.New(taskBody, nil)

// handouts writes what students get. Of an entry it uses the student and the
// draw, and so no answer can slip into a file.
type handouts struct {
	dealer *dealer
	outbox outbox.Batch
	sheet  taskSheet
}

// A taskSheet is the part of the task page that is the same for everyone.
type taskSheet struct {
	Title     string
	Task      template.HTML
	Questions []askedQuestion
	MaxScore  float64
	Written   bool
}

type askedQuestion struct {
	lessons.Question
	Asked template.HTML
	Form  string
}

func newHandouts(d *dealer, folder string) (h *handouts, err error) {
	sheet := taskSheet{Title: d.exercise.Title, MaxScore: d.key.MaxScore()}
	if sheet.Task, err = page.Markdown(d.exercise.Task); err != nil {
		return nil, err
	}
	for _, q := range d.exercise.Questions {
		asked, err := page.Inline(q.Prompt)
		if err != nil {
			return nil, err
		}
		sheet.Questions = append(sheet.Questions, askedQuestion{q, asked, answer.Form(q)})
		sheet.Written = sheet.Written || q.Kind == lessons.Written
	}
	return &handouts{d, outbox.Batch{Folder: folder, Perm: 0o666}, sheet}, nil
}

// write writes whichever of a student's files are absent. The zip comes last,
// and so shows that the folder was finished.
func (h *handouts) write(entry *answerkey.Entry, isNew bool) error {
	folder := filepath.Join(h.outbox.Folder, StudentsFolder, entry.Folder())
	if !isNew && exists(h.outbox.Path(entry.Student)) && exists(folder) {
		return nil
	}
	v, err := h.dealer.variant(entry)
	if err != nil {
		return err
	}
	if !isNew {
		way := solve(h.dealer.exercise, v, false)
		if questions := h.dealer.key.Questions; way.err != nil || grade.Signature(questions, way.Answers) != grade.Signature(questions, entry.Honest[0].Answers) {
			return fmt.Errorf("the files of %s are gone, and the exercise has changed since they were drawn: restore %s and %s", entry.ID, folder, h.outbox.Path(entry.Student))
		}
	}
	files, err := h.files(entry.Student, v)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := writeIfAbsent(filepath.Join(folder, file.Name), file.Data); err != nil {
			return err
		}
	}
	return h.outbox.Pack(entry.Student, files...)
}

func (h *handouts) files(s roster.Student, v lessons.Variant) (files []outbox.File, err error) {
	tables := slices.Sorted(maps.Keys(v.Tables))
	for _, name := range tables {
		var table bytes.Buffer
		if err := v.Tables[name].WriteCSV(&table); err != nil {
			return nil, err
		}
		files = append(files, outbox.File{Name: name, Data: table.Bytes()})
	}
	if v.Settings == nil {
		v.Settings = map[string]any{}
	}
	settings, err := json.MarshalIndent(v.Settings, "", "  ")
	if err != nil {
		return nil, err
	}
	task, err := taskPage.Render(h.sheet.Title, struct {
		taskSheet
		Student  roster.Student
		Tables   []string
		Settings map[string]any
	}{h.sheet, s, tables, v.Settings})
	return append(files,
		outbox.File{Name: taskFile, Data: task},
		outbox.File{Name: variantFile, Data: append(settings, '\n')},
		outbox.File{Name: answersFile, Data: h.blankAnswers()},
	), err
}

func (h *handouts) blankAnswers() []byte {
	text := []byte("# Write each answer after its equals sign. Lines that start with # are ignored.\n")
	for _, q := range h.sheet.Questions {
		text = fmt.Appendf(text, "\n# %s (%s)\n%s = \n", strings.Join(strings.Fields(q.Prompt), " "), q.Form, q.Name)
	}
	return text
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func writeIfAbsent(path string, data []byte) error {
	if exists(path) {
		return nil
	}
	return atomicfile.Write(path, data, 0o666)
}
