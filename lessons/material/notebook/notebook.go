// Package notebook reads Jupyter notebooks (nbformat 4) and their text forms:
// the cells, their stored outputs, and the line of the file where each piece
// stands. It runs nothing.
package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest notebook that is read. Nesting
// is limited by encoding/json, to 10,000 levels.
const MaxSize = 200 << 20

// The causes for which [Parse] refuses a file; its errors wrap one of them.
var (
	ErrEmpty       = errors.New("the notebook is empty")
	ErrTruncated   = errors.New("the notebook is truncated")
	ErrTooLarge    = errors.New("the notebook is larger than 200 MB")
	ErrNotNotebook = errors.New("not a Jupyter notebook")
)

// A Notebook has at least one cell that is not blank.
type Notebook struct {
	Cells    []Cell
	Language string // of its kernel, in lower case; empty if the file does not say
}

// A Cell is a piece of code or prose.
type Cell struct {
	Number  int // from 1, counting cells of every kind
	Kind    CellKind
	Source  Text
	Tags    []string
	Ran     bool // it has an execution count or an output
	Outputs []Output

	Collapsed bool // its output is folded away
}

// A CellKind is a cell's cell_type.
type CellKind string

// The kinds of cells.
const (
	Code     CellKind = "code"
	Markdown CellKind = "markdown"
	Raw      CellKind = "raw"
)

// An Output is something that a cell printed, displayed or raised. What a cell
// wrote to one stream is joined until it displays something else.
type Output struct {
	Kind OutputKind

	// Text is a stream's text, a value's text/plain, or an error's "Name: value".
	Text Text

	// A displayed value may have these forms too. A table has Text and HTML.
	HTML, Markdown, LaTeX Text

	// Picture says that the value is shown as an image, a chart or a widget.
	Picture bool
}

// An OutputKind is an output's output_type, or the name of its stream.
type OutputKind string

// The kinds of outputs.
const (
	Stdout  OutputKind = "stdout"
	Stderr  OutputKind = "stderr"
	Display OutputKind = "display_data"
	Result  OutputKind = "execute_result"
	Error   OutputKind = "error"
)

// NeverRun reports whether the notebook has code but no trace of running it,
// as also happens when its outputs are cleared.
func (n *Notebook) NeverRun() bool {
	hasCode := slices.ContainsFunc(n.Cells, func(c Cell) bool { return c.Kind == Code && !c.blank() })
	return hasCode && !slices.ContainsFunc(n.Cells, func(c Cell) bool { return c.Ran })
}

func (c Cell) blank() bool { return strings.TrimSpace(c.Source.String()) == "" && len(c.Outputs) == 0 }

// Resembles reports whether data starts like a notebook, whatever its file is
// called and even if it is cut short.
func Resembles(data []byte) bool {
	start := decode(data[:min(len(data), 4096)])
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) &&
		slices.ContainsFunc([]string{`"cells"`, `"nbformat"`, `"kernelspec"`}, func(key string) bool {
			return bytes.Contains(start, []byte(key))
		})
}

// Parse reads a notebook. Its errors do not name the file.
func Parse(data []byte) (*Notebook, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	data = decode(data)
	valid := json.Valid(data)
	if !valid {
		data = stringOrNonFinite.ReplaceAllFunc(data, nullUnlessString)
		valid = json.Valid(data)
	}
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, ErrEmpty
	case !valid:
		return nil, diagnose(data)
	case !utf8.Valid(data):
		return nil, fmt.Errorf("%w: its text is not UTF-8", ErrNotNotebook)
	}
	n, err := readNotebook(&cursor{rest: data, line: 1})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotNotebook, err)
	}
	if !slices.ContainsFunc(n.Cells, func(c Cell) bool { return !c.blank() }) {
		return nil, ErrEmpty
	}
	return n, nil
}

// Python writes NaN and Infinity into a notebook, although JSON has no such numbers.
var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|NaN|-?Infinity`)

func nullUnlessString(match []byte) []byte {
	if match[0] == '"' {
		return match
	}
	return []byte("null")
}

// decode honours a byte order mark. Neither decoder fails: they replace.
func decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// diagnose says why data is not JSON.
func diagnose(data []byte) error {
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	data = bytes.TrimRight(data, " \t\r\n\x00\ufffd")
	err := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
	if errors.Is(err, io.ErrUnexpectedEOF) && bytes.TrimSpace(data)[0] == '{' {
		return fmt.Errorf("%w: it breaks off at line %d", ErrTruncated, lineAt(len(data)))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w: line %d: %w", ErrNotNotebook, lineAt(max(int(syntax.Offset)-1, 0)), err)
	}
	return fmt.Errorf("%w: it is not one JSON object", ErrNotNotebook)
}
