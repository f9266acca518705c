package rerun

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// A Notebook is one of a [Course]. It implements [lessons.Notebook].
type Notebook struct {
	Path   string
	Lesson *lessons.Lesson

	course   *Course
	folder   string // that the user named, if the notebook was found in one
	document *notebook.Notebook
	unusable error   // why it cannot be run
	cells    []*cell // those that are run
	survey   *survey
}

// ErrNotPython marks a notebook in another language.
var ErrNotPython = errors.New("only Python notebooks are run")

// A cell is a code cell, with what its tags, markers and stored outputs say.
type cell struct {
	notebook.Cell

	hasStored   bool // its outputs were saved, even if there were none
	stored      []output.Value
	storedError string // the name of the exception
	mayRaise    bool
	ignored     bool // its output is not to be checked
}

func newNotebook(course *Course, path, folder string, document *notebook.Notebook, unreadable error) *Notebook {
	n := &Notebook{Path: path, course: course, folder: folder, document: document, unusable: unreadable}
	switch {
	case unreadable != nil:
	case document.Language != "" && !strings.Contains(document.Language, "python"):
		n.unusable = fmt.Errorf("its language is %s, and %w", document.Language, ErrNotPython)
	default:
		n.cells = codeCells(document)
	}
	n.Lesson = n.newLesson()
	return n
}

// Unusable returns the reason why the notebook cannot be run, or nil.
func (n *Notebook) Unusable() error { return n.unusable }

// GoldenFolder implements [lessons.Notebook].
func (n *Notebook) GoldenFolder() string {
	return strings.TrimSuffix(n.Path, filepath.Ext(n.Path)) + ".goldens"
}

func codeCells(document *notebook.Notebook) (cells []*cell) {
	// Some tools clear the outputs and keep the execution counts.
	saved := slices.ContainsFunc(document.Cells, func(c notebook.Cell) bool { return len(c.Outputs) > 0 })
	for _, source := range document.Cells {
		c := &cell{Cell: source, hasStored: saved && source.Ran}
		if c.Kind != notebook.Code || strings.TrimSpace(c.Source.String()) == "" || c.marked("skip", "skip-execution") {
			continue
		}
		c.mayRaise = c.marked("raises-exception", "raises-exception")
		c.ignored = c.marked("ignore-output", "")
		if c.stored = Stored(source); c.Collapsed && len(c.Outputs) == 0 {
			// Jupyter folds a cell whose output is cleared, so it may well have displayed something.
			c.stored = []output.Value{{Kind: output.Unchecked, Form: output.Displayed}}
		}
		for _, o := range c.Outputs {
			if o.Kind == notebook.Error {
				c.storedError, _, _ = strings.Cut(o.Text.String(), ":")
			}
		}
		if c.storedError == "KeyboardInterrupt" { // the author stopped it part of the way
			c.storedError, c.hasStored = "", false
		}
		cells = append(cells, c)
	}
	return cells
}

var nbvalMarker = regexp.MustCompile(`(?m)^\s*#\s*(?:NBVAL|PYTEST_VALIDATE)_(\w+)\s*$`)

// marked reports whether the cell has one of nbval's markers, as a comment or a tag, or else Jupyter's own tag.
func (c *cell) marked(marker, tag string) bool {
	for _, comment := range nbvalMarker.FindAllStringSubmatch(c.Source.String(), -1) {
		if strings.ReplaceAll(strings.ToLower(comment[1]), "_", "-") == marker {
			return true
		}
	}
	return slices.Contains(c.Tags, "nbval-"+marker) || slices.Contains(c.Tags, tag)
}

// Stored returns the values that a cell's stored outputs show.
func Stored(c notebook.Cell) []output.Value {
	var pieces []output.Piece
	for _, o := range c.Outputs {
		if o.Kind != notebook.Stderr && o.Kind != notebook.Error && !o.Picture {
			plain := richest(o.Text, o.Markdown, o.LaTeX)
			pieces = append(pieces, output.Piece{Printed: o.Kind == notebook.Stdout, Plain: plain, HTML: o.HTML})
		}
	}
	return output.Read(pieces)
}

// richest returns a value's plain text, unless that only says that the value is a Markdown or LaTeX object.
func richest(plain output.Text, others ...output.Text) output.Text {
	for _, other := range others {
		if other.String() != "" && strings.HasPrefix(plain.String(), "<") {
			return other
		}
	}
	return plain
}

// fileLine returns the line of the file that holds a line of the cell's code.
func (c *cell) fileLine(line int) int {
	last := 1
	for at := range c.Source.Lines() {
		if last, line = at, line-1; line <= 0 {
			break
		}
	}
	return last
}

// A long table had thirty rows above its ellipsis before pandas 0.25, and has had five since.
var oldLongTable = regexp.MustCompile(`(?m)^(?:.+\n){30}\s*\.\.`)

func (c *cell) storesLongTable() bool {
	return slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool {
		return strings.Contains(o.Text.String(), "..") && oldLongTable.MatchString(o.Text.String())
	})
}
