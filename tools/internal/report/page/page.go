// Package page is the shell of every HTML page: one self-contained file that
// loads nothing, in light and dark, for a phone, a desk and a printer.
//
// A page's body is an html/template, which may use the classes that style.css
// describes and the functions count, markdown and inline.
package page

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"sync"

	"github.com/coursecheck/coursecheck/tools/internal/english"
)

var (
	//go:embed shell.html
	shell string
	//go:embed style.css
	style string
)

// A Template is one kind of page. It is safe for concurrent use.
type Template struct {
	parsed func() (*template.Template, error)
}

// New returns the kind of page that has the given body, which may also define
// a template "style" with rules of its own. Nothing is parsed until the first
// page is rendered, so the result can be kept in a package-level variable.
func New(body string, funcs template.FuncMap) *Template {
	return &Template{sync.OnceValues(func() (*template.Template, error) {
		shared := template.FuncMap{"count": english.Count, "markdown": Markdown, "inline": Inline}
		t := template.New("shell").Funcs(shared).Funcs(funcs)
		template.Must(t.Parse(shell))
		template.Must(t.New("shared").Parse(style))
		_, err := t.New("body").Parse(body)
		return t, err
	})}
}

// Render returns a whole page in English, with data as the body's dot.
func (t *Template) Render(title string, data any) ([]byte, error) { return t.RenderIn("", title, data) }

// RenderIn is [Template.Render] for a page in the language that has a tag, or in English if the tag is empty.
func (t *Template) RenderIn(language, title string, data any) ([]byte, error) {
	page := bytes.NewBuffer(make([]byte, 0, 2*len(style)))
	err := t.execute(page, language, title, data)
	return page.Bytes(), err
}

// Stream is [Template.Render] for a page that is too large to hold in memory.
func (t *Template) Stream(w io.Writer, title string, data any) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	return cmp.Or(t.execute(buffered, "", title, data), buffered.Flush())
}

func (t *Template) execute(w io.Writer, language, title string, data any) error {
	parsed, err := t.parsed()
	if err != nil {
		return err
	}
	return parsed.Execute(w, struct {
		Language, Title string
		Data            any
	}{cmp.Or(language, "en"), title, data})
}
