// Package scaffold writes the first files of a course and of a lesson.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

const (
	library  = "github.com/coursecheck/coursecheck"
	mainFile = "tools/coursecheck/main.go"
)

// templates has a folder for a course and one for a lesson. In a path, NAME
// stands for the lesson's name.
//
//go:embed templates
var templates embed.FS

// files holds contents by their slashed path from the top of a course.
type files map[string][]byte

func (f files) paths() []string { return slices.Sorted(maps.Keys(f)) }

func render(folder, name string, data any) (files, error) {
	rendered, top := files{}, path.Join("templates", folder)
	return rendered, fs.WalkDir(templates, top, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.New(entry.Name()).Funcs(template.FuncMap{"prefixed": prefixed}).ParseFS(templates, file)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := t.Execute(&text, data); err != nil {
			return err
		}
		target := strings.ReplaceAll(strings.TrimSuffix(file[len(top)+1:], ".tmpl"), "NAME", name)
		if rendered[target] = text.Bytes(); path.Ext(target) == ".go" {
			rendered[target], err = format.Source(text.Bytes())
		}
		return err
	})
}

// prefixed puts a margin before each line of a text.
func prefixed(margin, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(margin+line, " \t")
	}
	return strings.Join(lines, "\n")
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// vacant fails if any of the files is already in a folder.
func (f files) vacant(folder string) error {
	for _, name := range f.paths() {
		if target := filepath.Join(folder, name); exists(target) {
			return fmt.Errorf("%s already exists, so nothing was written", target)
		}
	}
	return nil
}

// create writes all of the files and then calls finish, or leaves none of them.
func (f files) create(folder string, finish func() error) (err error) {
	if err := f.vacant(folder); err != nil {
		return err
	}
	var made []string
	defer func() {
		if err != nil {
			for _, path := range made {
				os.RemoveAll(path)
			}
		}
	}()
	for _, name := range f.paths() {
		target := filepath.Join(folder, name)
		outermost := target
		for parent := filepath.Dir(outermost); !exists(parent) && parent != outermost; parent = filepath.Dir(parent) {
			outermost = parent
		}
		made = append(made, outermost)
		if err := atomicfile.Write(target, f[name], 0o666); err != nil {
			return err
		}
	}
	return finish()
}
