package scaffold

import (
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// A Lesson is what [New] made.
type Lesson struct {
	Name    string   `json:"lesson"`
	Title   string   `json:"title"`
	Files   []string `json:"files"`
	Steps   []*Step  `json:"steps"`
	Names   []Name   `json:"names"`   // that the notebook uses, sorted
	Figures int      `json:"figures"` // the numbers in its outputs

	Notebook string `json:"notebook,omitempty"` // from the top of the course

	Module  string `json:"-"`
	Package string `json:"-"`
	Seed    string `json:"-"` // the notebook's first, or a customary one
}

// New adds a lesson to a course and to its main, as the port of a notebook if
// one is named. Every step calls Todo, so the lesson fails until it is written.
func New(course lessons.Checkout, name, notebookPath string) (*Lesson, error) {
	goMod, err := os.ReadFile(course.Path("go.mod"))
	if err != nil {
		return nil, err
	}
	l := &Lesson{Name: name, Title: name, Module: modfile.ModulePath(goMod), Names: []Name{}, Seed: "42"}
	if l.Package, err = packageName(name); err != nil {
		return nil, err
	}
	if taken, _ := filepath.Glob(course.Path("lessons", name, "*.go")); taken != nil {
		return nil, fmt.Errorf("lessons/%s already exists", name)
	}

	if notebookPath == "" {
		l.Steps = []*Step{{Name: "data"}, {Name: "model"}}
	} else if err = l.layOut(notebookPath); err != nil {
		return nil, err
	} else if l.Notebook, err = relative(course, notebookPath); err != nil {
		return nil, err
	}
	made, err := render("lesson", name, l)
	if err != nil {
		return nil, err
	}
	if l.Notebook != "" { // It takes the place of both.
		delete(made, path.Join("lessons", name, lessons.FiguresFile))
		delete(made, path.Join("lessons", name, lessons.TwinFile))
	}
	l.Files = made.paths()

	main, err := os.ReadFile(course.Path(mainFile))
	if err != nil {
		return nil, err
	}
	if main, err = register(main, path.Join(l.Module, "lessons", name), l.Package); err != nil {
		return nil, fmt.Errorf("%s: %w", mainFile, err)
	}
	return l, made.create(string(course), func() error { return atomicfile.Write(course.Path(mainFile), main, 0o666) })
}

// relative returns a file's slashed path from the top of a course.
func relative(course lessons.Checkout, file string) (string, error) {
	file, err := filepath.Abs(file)
	if err == nil {
		file, err = filepath.Rel(string(course), file)
	}
	return filepath.ToSlash(file), err
}

// packageName makes a Go name of a lesson's, such as lesson01intro of 01-intro.
func packageName(lesson string) (string, error) {
	name := strings.NewReplacer("-", "", "_", "").Replace(lesson)
	if slug(lesson) != strings.ReplaceAll(lesson, "_", "-") || module.CheckImportPath(lesson) != nil ||
		slices.Contains([]string{"internal", "testdata", "vendor"}, lesson) {
		return "", fmt.Errorf("%q cannot name a lesson's folder: use a-z, digits, - and _, as in decision-trees", lesson)
	}
	taken := []string{"main", "init", "cli", "lessons", "lessontest", "testing", "course", "documentation"}
	if !token.IsIdentifier(name) || slices.Contains(taken, name) {
		name = "lesson" + name
	}
	return name, nil
}

// slug joins the ASCII words of a text with hyphens, in lower case.
func slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}
