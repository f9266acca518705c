package lessons

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
)

// A Checkout is the top folder of a course's source tree. Empty means none:
// lessons then use the files embedded in the binary.
type Checkout string

// FindCheckout returns the checkout that holds the working directory.
func FindCheckout() Checkout {
	folder, err := os.Getwd()
	for ; err == nil; folder = filepath.Dir(folder) {
		if c := Checkout(folder); c.has("go.mod") && c.has("lessons") && c.has("golden") {
			return c
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return ""
}

// Path returns the path of a data file that is named from the top of the course, such as "data/flats.csv". It finds
// the same file under `go test` and under a command, which start in different folders.
func Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return FindCheckout().Path(name)
}

// Path returns the path of a file in the checkout.
func (c Checkout) Path(parts ...string) string {
	return filepath.Join(string(c), filepath.Join(parts...))
}

func (c Checkout) has(parts ...string) bool {
	_, err := os.Stat(c.Path(parts...))
	return c != "" && err == nil
}

// Holds reports whether the lesson's source is in the checkout. If so, its
// files on disk win over the embedded ones.
func (c Checkout) Holds(l *Lesson) bool { return l.Notebook == nil && c.has("lessons", l.Name) }

// Files returns the lesson's own folder.
func (c Checkout) Files(l *Lesson) fs.FS { return c.folder(l, "lessons", l.Files) }

func (c Checkout) folder(l *Lesson, top string, embedded fs.FS) fs.FS {
	switch {
	case c.Holds(l):
		return os.DirFS(c.Path(top, l.Name))
	case embedded == nil:
		return embed.FS{}
	}
	return embedded
}

// Figures reads the lesson's published figures.
func (c Checkout) Figures(l *Lesson) ([]Figure, error) {
	if l.Notebook != nil {
		return l.Notebook.Figures(), nil
	}
	if l.Original != nil {
		outcome, err := l.Run(nil)
		if err != nil {
			return nil, err
		}
		return l.Original.Figures(c, outcome.Results)
	}
	name := path.Join("lessons", l.Name, FiguresFile)
	text, err := fs.ReadFile(c.Files(l), FiguresFile)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	return ParseFigures(name, text)
}

// Goldens reads the goldens of a case; the zero Case is the default settings.
func (c Checkout) Goldens(l *Lesson, of Case) (golden.Files, error) {
	folder, err := fs.Sub(c.folder(l, "golden", l.Goldens), path.Clean(of.Name))
	if err != nil {
		return nil, err
	}
	files, err := golden.Load(folder)
	if err != nil {
		return nil, fmt.Errorf("%s/%w", l.GoldenFolder(of), err)
	}
	return files, nil
}

// GoldenFolder returns where a case's goldens lie, from the top of a checkout. A notebook's lie beside it.
func (l *Lesson) GoldenFolder(of Case) string {
	if l.Notebook != nil {
		return filepath.ToSlash(l.Notebook.GoldenFolder())
	}
	return path.Join("golden", l.Name, of.Name)
}

// AllCases returns the default settings, as the zero Case, and then the others.
func (l *Lesson) AllCases() []Case { return append([]Case{{}}, l.Cases...) }

// ErrAbsent marks a case that is skipped because its file is not there.
var ErrAbsent = errors.New("is absent")

// Settings resolves a case's settings, with its files relative to the checkout.
func (c Checkout) Settings(l *Lesson, of Case) (Settings, error) {
	settings, err := l.Set(of.Set...)
	if err != nil {
		return nil, err
	}
	if l.Original != nil && !c.Holds(l) { // A binary does not carry the notebook.
		return nil, fmt.Errorf("%s %w", l.Original.File(), ErrAbsent)
	}
	for _, p := range l.Params {
		name := p.Describe().Name
		if file, set := settings[name].(string); set && p.Describe().Role == FileRole {
			if !c.has(file) {
				return nil, fmt.Errorf("%s %w", file, ErrAbsent)
			}
			settings[name] = c.Path(file)
		}
	}
	return settings, nil
}

// Orphans lists the golden files, by their path from the top, that belong to
// none of the given lessons or their cases.
func (c Checkout) Orphans(course []*Lesson) (orphans []string, err error) {
	if !slices.ContainsFunc(course, c.Holds) {
		return nil, nil // This is another course's checkout, or there is none.
	}
	owned := map[string]bool{}
	for _, l := range course {
		for _, of := range l.AllCases() {
			owned[l.GoldenFolder(of)] = true
		}
	}
	err = fs.WalkDir(os.DirFS(string(c)), "golden", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case path.Ext(name) == golden.Extension && !owned[path.Dir(name)]:
			orphans = append(orphans, name)
		}
		return nil
	})
	return orphans, err
}
