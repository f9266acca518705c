package export

import (
	"html/template"
	"strings"
)

// markup builds the HTML that a page repeats for each answer of each student. Through html/template, that took a third
// of the time of grading a class.
type markup struct{ strings.Builder }

// add appends a layout with each %s replaced by the next text, escaped. A %s may stand only in an element's content or
// in the quoted value of a plain attribute.
func (m *markup) add(layout string, texts ...string) {
	for _, text := range texts {
		var before string
		before, layout, _ = strings.Cut(layout, "%s")
		m.WriteString(before)
		m.WriteString(template.HTMLEscapeString(text))
	}
	m.WriteString(layout)
}

func (m *markup) html() template.HTML { return template.HTML(m.String()) }
