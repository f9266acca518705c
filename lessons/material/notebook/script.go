package notebook

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrNoCells marks a script or a page that is no notebook, since it marks no code cell.
var ErrNoCells = errors.New("it has no code cell in the py:percent, MyST or Quarto form")

// Extensions are those of the files that may be notebooks, with Jupyter's own first.
var Extensions = []string{".ipynb", ".py", ".md", ".myst", ".qmd"}

// Open reads a notebook in the form that its extension says. Its errors do not name the file.
func Open(path string) (*Notebook, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".ipynb" {
		return ParseText(extension, data)
	}
	return Parse(data)
}

// ParseText reads a notebook that is kept as text, and so stores no outputs:
// py:percent for the extension .py, and otherwise MyST or Quarto.
func ParseText(extension string, data []byte) (*Notebook, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	text := strings.ReplaceAll(string(decode(data)), "\r\n", "\n")
	b := &textReader{}
	if extension == ".py" {
		b.percent(text)
	} else {
		b.fenced(text)
	}
	b.start(Markdown)
	switch {
	case !slices.ContainsFunc(b.Cells, func(c Cell) bool { return c.Kind == Code }):
		return nil, ErrNoCells
	case !utf8.ValidString(text):
		return nil, fmt.Errorf("%w: its text is not UTF-8", ErrNotNotebook)
	}
	return &b.Notebook, nil
}

// A textReader gathers lines into cells.
type textReader struct {
	Notebook
	cell  Cell
	lines []Text
}

// start ends the current cell, which is dropped if it is blank, and begins another.
func (b *textReader) start(kind CellKind) {
	if b.cell.Source = join(b.lines); b.cell.Kind != "" && !b.cell.blank() {
		b.cell.Number = len(b.Cells) + 1
		b.Cells = append(b.Cells, b.cell)
	}
	b.cell, b.lines = Cell{Kind: kind}, nil
}

func (b *textReader) add(line string, number int) {
	b.lines = append(b.lines, Text{line + "\n", []mark{{0, number}}})
}

var (
	percentMarker = regexp.MustCompile(`^# ?%%(\s.*|)$`)
	tagList       = regexp.MustCompile(`\btags"?\s*[=:]\s*\[(.*?)\]`)
	tagName       = regexp.MustCompile(`[\w-]+`)

	// Jupytext turns a magic or a shell command into a comment, so that the file is plain Python.
	commentedMagic = regexp.MustCompile(`^(\s*)# ((?:%%?|!)[a-zA-Z].*)`)
)

func tagsIn(options string) []string {
	if list := tagList.FindStringSubmatch(options); list != nil {
		return tagName.FindAllString(list[1], -1)
	}
	return nil
}

// percent reads a script whose cells begin with "# %%". Code above the first
// marker is a cell too, if there is any marker.
func (b *textReader) percent(text string) {
	lines := strings.Split(text, "\n")
	if !slices.ContainsFunc(lines, percentMarker.MatchString) {
		return
	}
	for i, line := range lines {
		marker := percentMarker.FindStringSubmatch(line)
		switch {
		case marker != nil && (strings.Contains(marker[1], "[markdown]") || strings.Contains(marker[1], "[md]")):
			b.start(Markdown)
		case marker != nil && strings.Contains(marker[1], "[raw]"):
			b.start(Raw)
		case marker != nil:
			b.start(Code)
			b.cell.Tags = tagsIn(marker[1])
		case b.cell.Kind == Markdown || b.cell.Kind == Raw:
			b.add(strings.TrimPrefix(strings.TrimPrefix(line, "#"), " "), i+1)
		case b.cell.Kind == "" && (line == "" || line[0] == '#'): // the header
		default:
			b.cell.Kind = Code
			b.add(commentedMagic.ReplaceAllString(line, "$1$2"), i+1)
		}
	}
}

var (
	fence      = regexp.MustCompile("^(`{3,}|~{3,})\\s*(.*)")
	codeCell   = regexp.MustCompile(`^\{(?:code-cell\}\s*(\w*)|(python|r|julia)\b)`)
	cellOption = regexp.MustCompile(`^(:[\w-]+:|#\|)`)
)

// fenced reads Markdown in which a fence marked {code-cell} or {python} is a cell.
func (b *textReader) fenced(text string) {
	b.start(Markdown)
	open := ""      // the fence that we are inside
	inYAML := false // between two lines of "---", at the top of the file or of a cell
	for i, line := range strings.Split(text, "\n") {
		marks := fence.FindStringSubmatch(line)
		switch {
		case line == "---" && (inYAML || i == 0 || b.cell.Kind == Code && b.lines == nil):
			inYAML = !inYAML
		case inYAML || b.cell.Kind == Code && b.lines == nil && cellOption.MatchString(line):
			b.option(line)
		case open == "" && marks != nil && codeCell.MatchString(marks[2]):
			open = marks[1]
			b.start(Code)
			b.speaks(strings.Join(codeCell.FindStringSubmatch(marks[2])[1:], ""))
		case open != "" && marks != nil && marks[2] == "" && strings.HasPrefix(marks[1], open):
			if open = ""; b.cell.Kind == Code {
				b.start(Markdown)
			} else {
				b.add(line, i+1)
			}
		case open == "" && strings.HasPrefix(line, "+++"):
			b.start(Markdown)
		default:
			if open == "" && marks != nil {
				open = marks[1]
			}
			b.add(line, i+1)
		}
	}
}

// option reads one of a cell's options, as the tag that Jupyter has for it.
func (b *textReader) option(line string) {
	switch option := strings.Join(strings.Fields(strings.TrimPrefix(line, "#|")), " "); {
	case option == "eval: false":
		b.cell.Tags = append(b.cell.Tags, "skip-execution")
	case option == "error: true":
		b.cell.Tags = append(b.cell.Tags, "raises-exception")
	case strings.HasPrefix(option, "- "): // an item of a list of tags
		b.cell.Tags = append(b.cell.Tags, option[2:])
	default:
		b.cell.Tags = append(b.cell.Tags, tagsIn(option)...)
	}
}

// speaks notes the language of a cell. One that is not Python decides for the whole notebook.
func (b *textReader) speaks(language string) {
	if language != "" && !strings.Contains(language, "python") {
		b.Language = strings.ToLower(language)
	}
}
