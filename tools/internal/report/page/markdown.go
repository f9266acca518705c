package page

import (
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(goldmark.WithExtensions(extension.Table))
})

// Markdown renders Markdown with tables. Raw HTML in it is left out.
func Markdown(text string) (template.HTML, error) {
	var html strings.Builder
	err := converter().Convert([]byte(text), &html)
	return template.HTML(html.String()), err
}

// Inline is [Markdown] for a phrase: a lone paragraph loses its tags.
func Inline(text string) (template.HTML, error) {
	html, err := Markdown(text)
	if phrase, ok := strings.CutPrefix(string(html), "<p>"); ok && strings.Count(phrase, "</p>") == 1 {
		if phrase, ok = strings.CutSuffix(phrase, "</p>\n"); ok {
			return template.HTML(phrase), err
		}
	}
	return html, err
}
