// Package wording holds the sentences that students read outside the templates of their two pages, or that the pages
// share with Gradescope and with answers.txt.
package wording

import (
	_ "embed"
	"strings"
	"sync"
	"text/template"
)

//go:embed en.tmpl
var english string

var messages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("en").Funcs(template.FuncMap{
		"list":    func(items []string) string { return strings.Join(items, ", ") },
		"oneLine": func(text string) string { return strings.Join(strings.Fields(text), " ") },
	}).Parse(strings.ReplaceAll(english, "\r", ""))) // a clone on Windows may have changed the line endings
})

// Say returns a message as plain text. The comment above each message says what data it takes. An unknown name or
// unfit data is a bug, and panics.
func Say(name string, data any) string {
	var text strings.Builder
	if err := messages().ExecuteTemplate(&text, name, data); err != nil {
		panic(err)
	}
	return text.String()
}
