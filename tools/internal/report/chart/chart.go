// Package chart draws a [lessons.Plot] as SVG inside an HTML figure.
//
// A chart has no size of its own. Its marks are placed in percentages and its
// labels are ordinary text, so the data stretches to a phone or a sheet of paper
// while the type keeps its size. Colours come from the page's theme.
package chart

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

// Style holds the rules that a page with charts needs.
//
//go:embed style.css
var Style string

// Draw returns the figure of a plot that [lessons.Outcome.Plots] would accept.
func Draw(p lessons.Plot) template.HTML { return figure(p, 0) }

// figure draws a plot from which some values may have been left out already.
func figure(p lessons.Plot, leftOut int) template.HTML {
	var m markup
	m.printf(`<figure class="chart"><figcaption>%s</figcaption>`, page.Wrappable(p.Title))
	if len(p.Matrix) > 0 {
		m.matrix(p)
	} else if m.legend(p.Series); len(p.Categories) > 0 {
		m.rows(p)
	} else {
		leftOut += m.plane(p)
	}
	if leftOut > 0 {
		m.printf(`<p class="off-scale">%s off the scale.</p>`, english.Count(leftOut, "value lies", "values lie"))
	}
	m.printf(`</figure>`)
	return m.html()
}

// legend draws the names of the series above the data, where they hide none of it.
func (m *markup) legend(series []lessons.Series) {
	m.printf(`<div class="legend">`)
	for i, pen := range pens(series) {
		if series[i].Name == "" {
			continue
		}
		m.printf(`<span><svg class="%s" aria-hidden="true">`, pen.class())
		if pen.style == lessons.Bars {
			m.printf(`<rect class="block" x="25%%" width="50%%" height="100%%"/>`)
		}
		if pen.joins() {
			m.printf(`<line class="stroke" x2="100%%" y1="50%%" y2="50%%"/>`)
		}
		if pen.dots() {
			m.dot(pen, point{0.5, 0.5})
		}
		m.printf(`</svg>%s</span>`, series[i].Name)
	}
	m.printf(`</div>`)
}

type markup struct{ strings.Builder }

// printf escapes every argument of type string.
func (m *markup) printf(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = template.HTMLEscapeString(text)
		}
	}
	fmt.Fprintf(m, format, args...)
}

func (m *markup) html() template.HTML { return template.HTML(m.String()) }

// A share is a fraction of a chart's width or height. It prints as a percentage.
type share float64

func (s share) String() string { return fmt.Sprintf("%.1f%%", 100*float64(s)) }

func (s share) inside() bool { return 0 <= s && s <= 1 }

func (s share) clamped() share { return min(max(s, 0), 1) }

// A point is measured from a chart's top left corner.
type point struct{ x, y share }
