// Package rerun makes lessons of an instructor's notebooks, as they stand.
//
// A notebook's cells are the lesson's steps, what they show is its results, and the stored outputs are its
// published figures. A difference is explained by experiment: the notebook is run again with one thing
// changed, such as the entropy or a library's default, to see which values follow. docs/notebooks.md has the rules.
package rerun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
)

// DefaultTimeout is how long one cell may take, unless the user says otherwise.
const DefaultTimeout = 5 * time.Minute

// Options say how to run notebooks.
type Options struct {
	Python  string        // empty means the active environment's
	Timeout time.Duration // for each cell
}

// A Course is some notebooks, and the Python that runs them.
type Course struct {
	Notebooks []*Notebook

	ctx    context.Context
	python string
	kernel *kernel.Kernel
}

// Open reads the notebooks at some paths, each a file or a folder. One that cannot be read is still listed,
// and says so when it is run. All runs end when ctx does. The caller must close the course.
func Open(ctx context.Context, paths []string, options Options) (*Course, error) {
	c := &Course{ctx: ctx, python: options.Python}
	for _, path := range paths {
		if err := c.add(filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	var code []string
	for _, n := range c.Notebooks {
		for _, cell := range n.cells {
			code = append(code, cell.Source.String())
		}
	}
	var err error
	c.kernel, err = kernel.New(options.Python, cmp.Or(options.Timeout, DefaultTimeout), code...)
	return c, err
}

// Close ends the course's Python.
func (c *Course) Close() { c.kernel.Close() }

// Python returns the interpreter as the user named it, or else its path.
func (c *Course) Python() string { return cmp.Or(c.python, c.kernel.Python) }

// Lessons returns the lesson of each notebook.
func (c *Course) Lessons() (all []*lessons.Lesson) {
	for _, n := range c.Notebooks {
		all = append(all, n.Lesson)
	}
	return all
}

func (c *Course) add(top string) error {
	info, err := os.Stat(top)
	if err != nil {
		return fmt.Errorf("%s: %w", top, errors.Unwrap(err))
	}
	if !info.IsDir() {
		document, err := notebook.Open(top)
		c.list(top, "", document, err)
		return nil
	}
	found := false
	err = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(top, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		case entry.IsDir() && name != "." && holdsNoLessons(path):
			return fs.SkipDir
		case !entry.IsDir() && mayBeLesson(path):
			if document, err := notebook.Open(path); !errors.Is(err, notebook.ErrNoCells) {
				c.list(path, top, document, err)
				found = true
			}
		}
		return nil
	})
	if err == nil && !found {
		return fmt.Errorf("%s holds no notebook", top)
	}
	return err
}

func (c *Course) list(path, folder string, document *notebook.Notebook, unreadable error) {
	if !slices.ContainsFunc(c.Notebooks, func(n *Notebook) bool { return n.Path == path }) {
		c.Notebooks = append(c.Notebooks, newNotebook(c, path, folder, document, unreadable))
	}
}

// holdsNoLessons reports whether a folder is hidden, is a build's output, or is an environment, whose packages
// bring notebooks of their own.
func holdsNoLessons(folder string) bool {
	name := filepath.Base(folder)
	return name[0] == '.' || slices.Contains([]string{"node_modules", "_build", "__MACOSX"}, name) ||
		exists(filepath.Join(folder, "pyvenv.cfg")) || exists(filepath.Join(folder, "conda-meta"))
}

// mayBeLesson leaves out the text form that Jupytext keeps beside a notebook.
func mayBeLesson(path string) bool {
	extension := filepath.Ext(path)
	switch form := slices.Index(notebook.Extensions, strings.ToLower(extension)); {
	case form < 0 || filepath.Base(path)[0] == '.':
		return false
	case form == 0:
		return true
	}
	return !exists(strings.TrimSuffix(path, extension) + notebook.Extensions[0])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
