package assign

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/outdir"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/starter"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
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

// handouts writes what students get. The files are made from the student and the variant alone, so no answer can slip
// into them.
type handouts struct {
	dealer       *dealer
	outbox       outbox.Batch
	sheet        taskSheet
	blankAnswers []byte
}

// A taskSheet is the part of the task page that is the same for everyone.
type taskSheet struct {
	translation.Catalog
	Title     string
	Task      template.HTML
	Questions []askedQuestion
	MaxScore  float64
	Written   bool
	HandIn    string
}

type askedQuestion struct {
	lessons.Question
	Asked template.HTML
	Form  string
}

func newHandouts(d *dealer, dir *outdir.Dir) (h *handouts, err error) {
	c := d.key.Language
	sheet := taskSheet{Catalog: c, Title: c.Translate(d.exercise.Title), MaxScore: d.key.MaxScore(), HandIn: d.key.HandIn}
	if sheet.Task, err = page.Markdown(c.Translate(d.exercise.Task)); err != nil {
		return nil, err
	}
	for _, q := range d.exercise.Questions {
		asked, err := page.Inline(c.Translate(q.Prompt))
		if err != nil {
			return nil, err
		}
		sheet.Questions = append(sheet.Questions, askedQuestion{q, asked, wording.Form(c, q)})
		sheet.Written = sheet.Written || q.Kind == lessons.Written
	}
	blank := wording.AnswersFile(c, d.exercise.Questions)
	return &handouts{d, outbox.Batch{Dir: dir, Perm: 0o666}, sheet, []byte(blank)}, nil
}

// write writes a new student's files, and restores whichever of another's are missing. The entry is the one whose
// variant the student has.
func (h *handouts) write(s roster.Student, entry *answerkey.Entry, isNew bool) error {
	if !isNew && !h.missing(outbox.ZipName(s)) {
		return h.restoreFromZip(s)
	}
	v, err := h.dealer.variant(entry)
	if err != nil {
		return err
	}
	if !isNew && !h.fitsTheKey(v, entry) {
		return fmt.Errorf("%s is gone, and the exercise has changed since it was drawn: restore it from a backup",
			h.outbox.Dir.Path(outbox.ZipName(s)))
	}
	files, err := h.files(s, v)
	if err != nil {
		return err
	}
	for _, file := range files {
		if name := handoutName(s, file.Name); isNew || h.missing(name) {
			if err := h.outbox.Dir.Write(name, file.Data, h.outbox.Perm); err != nil {
				return err
			}
		}
	}
	return h.outbox.Pack(s, files...)
}

// fitsTheKey reports whether a variant that was drawn again still gives an entry's answers.
func (h *handouts) fitsTheKey(v lessons.Variant, entry *answerkey.Entry) bool {
	e, key := h.dealer.exercise, h.dealer.key
	_, answerable := asAssigned(key, e)
	way := solve(e, v, false)
	return way.err == nil && answerable &&
		grade.Signature(key.Questions, way.Answers) == grade.Signature(key.Questions, entry.Honest[0].Answers)
}

// restoreFromZip needs no drawing, and so works even after the exercise has changed.
func (h *handouts) restoreFromZip(s roster.Student) error {
	location := h.outbox.Dir.Path(outbox.ZipName(s))
	archive, err := zip.OpenReader(location)
	if err != nil {
		return fmt.Errorf("%s is damaged: delete it, and it will be made again", location)
	}
	defer archive.Close()
	for _, file := range archive.File {
		name := handoutName(s, file.Name)
		if !h.missing(name) || file.Mode().IsDir() {
			continue
		}
		content, err := fs.ReadFile(archive, file.Name) // which refuses a name that leads out of the folder
		if err != nil {
			return fmt.Errorf("%s: %w", location, err)
		}
		if err := h.outbox.Dir.Write(name, content, h.outbox.Perm); err != nil {
			return err
		}
	}
	return nil
}

func handoutName(s roster.Student, file string) string {
	return path.Join(StudentsFolder, s.Folder(), file)
}

// missing reports whether a file is absent, or empty as it can be after a power cut.
func (h *handouts) missing(name string) bool {
	info, err := os.Stat(h.outbox.Dir.Path(name))
	return err != nil || info.Size() == 0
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
	notebook, err := starter.Notebook(h.sheet.Catalog, h.dealer.exercise, tables, slices.Sorted(maps.Keys(v.Settings)))
	if err != nil {
		return nil, err
	}
	task, err := taskPage.RenderIn(h.sheet.Tag, h.sheet.Title, struct {
		taskSheet
		Student  roster.Student
		Tables   string // in Markdown
		Settings map[string]any
	}{h.sheet, s, "`" + strings.Join(tables, "`, `") + "`", v.Settings})
	return append(files,
		outbox.File{Name: taskFile, Data: task},
		outbox.File{Name: variantFile, Data: append(settings, '\n')},
		outbox.File{Name: answersFile, Data: h.blankAnswers},
		outbox.File{Name: starter.File, Data: notebook},
	), err
}
