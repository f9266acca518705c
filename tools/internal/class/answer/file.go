package answer

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrUnfilled says that a text is sound, but has no answer in it.
var ErrUnfilled = errors.New("no answer is filled in")

// ScanFile reads a text file, a page of typed text or a notebook's stored
// output. The error says why it holds no answers. Text is UTF-8 unless it has
// a byte order mark or a code page is given.
func (s *Sheet) ScanFile(name string, content []byte, codePage encoding.Encoding) error {
	extension := strings.ToLower(path.Ext(name))
	if notebook.Resembles(content) {
		return s.scanNotebook(content)
	}
	if codePage == nil || utf8.Valid(content) { // a code page is named for a few of a class's files
		codePage = unicode.UTF8
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(codePage.NewDecoder()), content)
	switch {
	case err != nil:
		return err
	case extension == ".ipynb":
		if s.scan(string(text), printed); s.Empty() { // a text file may be renamed too
			return s.scanNotebook(content)
		}
	case len(bytes.TrimSpace(text)) == 0:
		return errors.New("the file is empty")
	case bytes.IndexByte(text, 0) >= 0 || bytes.HasPrefix(text, []byte(`{\rtf`)):
		return errors.New("this is not plain text")
	case extension == ".html":
		s.ScanText(pageText(text))
	default:
		s.ScanText(string(text))
	}
	if s.Empty() {
		return fmt.Errorf("%w, as a line such as %s = VALUE", ErrUnfilled, s.questions[0].Name)
	}
	return nil
}

func (s *Sheet) scanNotebook(content []byte) error {
	book, err := notebook.Parse(content)
	if err != nil {
		return err
	}
	if book.NeverRun() {
		return errors.New("the notebook was never run, or its output was cleared")
	}
	stopped := ""
	for _, cell := range book.Cells {
		if cell.Kind != notebook.Code {
			s.scan(cell.Source.String(), prose)
		}
		for _, output := range cell.Outputs {
			text := output.Text.String()
			switch {
			case output.Kind == notebook.Error:
				stopped = fmt.Sprintf("; cell %d stopped with %.80q", cell.Number, text)
			case output.Markdown.String() != "":
				s.scan(output.Markdown.String(), printed)
			case output.Kind == notebook.Result && strings.HasPrefix(text, "'"): // a string, as Python shows one
				s.scan(strings.ReplaceAll(strings.Trim(text, "'"), `\n`, "\n"), printed)
			default:
				s.scan(text, printed)
			}
		}
	}
	if s.Empty() {
		return fmt.Errorf("the notebook's output has no line such as %s = VALUE%s", s.questions[0].Name, stopped)
	}
	return nil
}

// pageText returns the lines of what was typed into Canvas's or Moodle's editor.
func pageText(page []byte) string {
	var text strings.Builder
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			text.Write(tokens.Text())
		default:
			switch tag, _ := tokens.TagName(); string(tag) {
			case "p", "br", "div", "li", "tr", "pre", "title", "h1", "h2", "h3", "h4":
				text.WriteByte('\n')
			case "td":
				text.WriteByte('\t')
			}
		}
	}
}
