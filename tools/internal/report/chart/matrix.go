package chart

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// darkest is the most colour that a cell takes, so that its count stays legible.
const darkest = 0.5

// matrix draws a table whose cells are shaded by their counts.
func (m *markup) matrix(p lessons.Plot) {
	largest := max(1, slices.Max(slices.Concat(p.Matrix...)))
	class := "matrix"
	if len(p.Categories) > 2 {
		class += " dense"
	}
	m.printf(`<table class="%s"><tr><td></td><th class="axis-name" colspan="%d">%s</th></tr>`,
		class, len(p.Categories), p.X)
	m.printf(`<tr><th class="axis-name">%s</th>`, p.Y)
	for _, category := range p.Categories {
		m.printf(`<th scope="col"><span>%s</span></th>`, category)
	}
	m.printf(`</tr>`)
	for i, row := range p.Matrix {
		m.printf(`<tr><th scope="row">%s</th>`, p.Categories[i])
		for _, count := range row {
			m.printf(`<td class="cell" style="--shade: %v">%d</td>`, darkest*(share(count)/share(largest)).clamped(), count)
		}
		m.printf(`</tr>`)
	}
	m.printf(`</table>`)
}
