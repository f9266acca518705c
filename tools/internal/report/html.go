package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"maps"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/report/chart"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

var (
	//go:embed parts.html
	parts string
	//go:embed style.css
	style string
)

// newPage gives a page's body the parts, rules and functions that all share.
func newPage(body string, own template.FuncMap) *page.Template {
	funcs := template.FuncMap{
		"style":       func() template.CSS { return template.CSS(chart.Style + style) },
		"tone":        tone,
		"verdict":     splitVerdict,
		"wrappable":   func(name any) template.HTML { return page.Wrappable(fmt.Sprint(name)) },
		"phrases":     phrases,
		"differences": foldDifferences,
	}
	maps.Copy(funcs, own)
	return page.New(parts+body+"<footer>"+version.Full+"</footer>", funcs)
}

// tone returns the class that colours a mark or a status.
func tone(mark any) string {
	switch fmt.Sprint(mark) {
	case "PASS", "ok", "holds", "true", "solid":
		return "good"
	case "erratum", "refuted", "fragile", "planted", "unstable", "suspect", "departs":
		return "warn"
	case "skip", "illustrative", "over-precise", "unchecked":
		return "muted"
	}
	return "bad"
}

type verdict struct{ Word, Detail string }

func splitVerdict(summary string) verdict {
	word, detail, _ := strings.Cut(summary, ": ")
	return verdict{word, detail}
}

// phrases splits a list of counts, so that no line ends between a number and its noun.
func phrases(counts string) []string {
	return strings.Split(strings.ReplaceAll(counts, ", ", ",\n"), "\n")
}
