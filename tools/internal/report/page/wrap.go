package page

import (
	"html/template"
	"strings"
)

var joints = strings.NewReplacer("_", "_<wbr>", "/", "/<wbr>", "[", "<wbr>[", "].", "]<wbr>.")

// Wrappable escapes a name such as test_confusion[fraud].said_honest and, if it
// is too long for a phone's column, lets it wrap between its parts.
func Wrappable(name string) template.HTML {
	const short = 20
	escaped := template.HTMLEscapeString(name)
	if len(name) > short {
		escaped = joints.Replace(escaped)
	}
	return template.HTML(escaped)
}
