package chart

import (
	"html/template"
	"math"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

// rows draws each category on a line of its own, between its name, which wraps,
// and its value. Series other than bars are drawn as dots.
func (m *markup) rows(p lessons.Plot) {
	scale, pens := vertical(p), pens(p.Series)
	m.printf(`<div class="rows"><span class="axis-name">%s</span><span class="axis-name">%s</span><span></span>`,
		p.X, axisName(p.Y, p.LogY))
	write := writer(p)
	for i, category := range p.Categories {
		m.printf(`<span>%s</span><div>`, page.Wrappable(category))
		for j, s := range p.Series {
			m.printf(`<svg class="%s" aria-hidden="true">`, pens[j].class())
			switch end, base := scale.place(s.Y[i]).clamped(), scale.base(); {
			case !end.defined():
			case isBars(s):
				m.printf(`<rect class="block" x="%v" y="15%%" width="%v" height="70%%"/>`,
					min(end, base), max(end-base, base-end))
			default:
				m.dot(pens[j], point{end, 0.5})
			}
			m.printf(`<line class="zero" x1="%v" x2="%[1]v" y2="100%%"/></svg>`, scale.base())
		}
		m.printf(`</div><div class="number">`)
		for _, s := range p.Series {
			m.printf(`<div>%s</div>`, write(s.Y[i]))
		}
		m.printf(`</div>`)
	}
	m.printf(`</div>`)
}

// writer gives a plot's largest value three digits, and the others as many
// decimals. On a logarithmic scale each value has three.
func writer(p lessons.Plot) func(float64) string {
	largest, whole := 0.0, true
	for _, s := range p.Series {
		for _, v := range s.Y {
			if finite(v) {
				largest, whole = max(largest, math.Abs(v)), whole && v == math.Round(v)
			}
		}
	}
	return func(v float64) string {
		if !finite(v) {
			return "undefined"
		}
		size := largest
		if p.LogY {
			size = math.Abs(v)
		}
		last := int(math.Floor(math.Log10(size))) - 2
		if whole {
			last = max(last, 0)
		}
		return label(v, last, size)
	}
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Interval draws a proportion between its bounds, on a track from 0 to 1 with a
// notch at the goal. It takes the colour of the text around it.
func Interval(value, low, high, goal float64) template.HTML {
	var m markup
	m.printf(`<svg class="interval" aria-hidden="true"><rect class="track" y="25%%" width="100%%" height="50%%"/>`)
	if finite(value) {
		m.printf(`<rect class="block" x="%v" y="25%%" width="%v" height="50%%"/><circle cx="%v" cy="50%%" r="5"/>`,
			share(low), share(high-low), share(value))
	}
	m.printf(`<line x1="%v" x2="%[1]v" y2="100%%"/></svg>`, share(goal))
	return m.html()
}
