package chart

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// plane draws series over two axes, and counts the dots that lie off them.
func (m *markup) plane(p lessons.Plot) (offScale int) {
	x, slot := horizontal(p)
	y := vertical(p)
	beside := y.ticks(fitsBeside)

	m.printf(`<div class="axis-name">%s</div>`, axisName(p.Y, p.LogY))
	m.printf(`<div class="plane" style="margin-left: calc(%d.5ch + 6px)"><svg role="img" aria-label="%s">`,
		widest(beside), p.Title)
	for _, t := range beside {
		at := 1 - y.place(t.value)
		m.printf(`<line class="%s" x2="100%%" y1="%v" y2="%[2]v"/>`, t.class(), at)
		m.printf(`<text class="beside" x="-6" y="%v" dy=".35em">%s</text>`, at, t.label)
	}
	for _, t := range x.ticks(fitsBelow) {
		m.printf(`<line class="grid" y2="100%%" x1="%v" x2="%[1]v"/>`, x.place(t.value))
		m.printf(`<text class="below" x="%v" y="100%%" dy="1.6em">%s</text>`, x.place(t.value), t.label)
	}

	abreast := share(mlref.Count(mlref.Map(p.Series, isBars), true))
	if abreast > 1 {
		slot *= 0.8 // A fifth of the slot keeps the groups of bars apart.
	}
	width, offset := slot/max(abreast, 1), -slot/2
	for i, pen := range pens(p.Series) {
		s := p.Series[i]
		points := mlref.Zip(s.X, s.Y, func(h, v float64) point { return point{x.place(h), 1 - y.place(v)} })
		m.printf(`<g class="%s">`, pen.class())
		if isBars(s) {
			m.columns(points, 1-y.base(), offset, width)
			offset += width
		}
		if pen.joins() {
			m.line(points)
		}
		if pen.dots() {
			offScale += m.dots(pen, points)
		}
		m.printf(`</g>`)
	}
	m.printf(`</svg><div class="axis-name">%s</div></div>`, axisName(p.X, p.LogX))
	return offScale
}

// horizontal returns the axis of a plot's X values, and how much of it the
// bars at one position may take.
func horizontal(p lessons.Plot) (x axis, slot share) {
	var all, bars []float64
	for _, s := range p.Series {
		if all = append(all, s.X...); isBars(s) {
			bars = append(bars, s.X...)
		}
	}
	x = fit(all, p.LogX, false)
	if len(bars) == 0 {
		return x, 0
	}
	gap := smallestGap(stats.DropNaN(mlref.Map(bars, x.transform)))
	if math.IsInf(gap, 1) {
		gap = (x.high - x.low) / 10 // A lone bar takes a tenth of the axis.
	}
	x.low, x.high = x.low-gap/2, x.high+gap/2
	return x, share(gap / (x.high - x.low))
}

// smallestGap is infinite unless two values differ by more than rounding noise.
func smallestGap(values []float64) float64 {
	sorted, gap := slices.Sorted(slices.Values(values)), math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		if step := sorted[i] - sorted[i-1]; step > roundingNoise*max(-sorted[0], sorted[len(sorted)-1]) {
			gap = min(gap, step)
		}
	}
	return gap
}

func axisName(name string, log bool) string {
	if log {
		return name + " (log scale)"
	}
	return name
}

func (t tick) class() string {
	if t.value == 0 {
		return "zero"
	}
	return "grid"
}

func (p point) defined() bool { return p.x.defined() && p.y.defined() }

// columns draws bars. Each leaves a tenth of its width as a gap, and none is too thin to be seen.
func (m *markup) columns(tops []point, base, offset, width share) {
	for _, top := range tops {
		if end := top.y.clamped(); top.defined() && end != base {
			m.printf(`<rect class="block" x="%v" y="%v" width="%v" height="%v"/>`,
				top.x+offset+width/20, min(end, base), max(width*0.9, 0.001), max(end-base, base-end))
		}
	}
}

func (m *markup) dots(p pen, points []point) (offScale int) {
	// One dot is drawn in each cell of a grid of 200 by 100, which is finer than a dot, so a million points stay light.
	drawn := map[[2]int]bool{}
	for _, at := range points {
		switch cell := [2]int{int(at.x * 200), int(at.y * 100)}; {
		case !at.defined():
		case !at.y.inside():
			offScale++
		case !drawn[cell]:
			drawn[cell] = true
			m.dot(p, at)
		}
	}
	return offScale
}

// line joins the points. An SVG path takes no percentages, so it lies on a grid that is stretched to fit.
func (m *markup) line(points []point) {
	const grid = 1000
	snap := func(p point) [2]int { return [2]int{int(p.x*grid + 0.5), int(p.y*grid + 0.5)} }
	m.printf(`<svg viewBox="0 0 %d %[1]d" preserveAspectRatio="none"><path class="stroke" d="`, grid)
	last := [2]int{-1, -1}
	for i := 1; i < len(points); i++ {
		a, b, visible := clip(points[i-1], points[i])
		if !visible {
			continue
		}
		from, to := snap(a), snap(b)
		if from != last {
			m.printf("M%d %d", from[0], from[1])
		}
		if to != from {
			m.printf("L%d %d", to[0], to[1])
		}
		last = to
	}
	m.printf(`"/></svg>`)
}

// clip cuts a segment at the chart's top and bottom. A browser would too, but
// not reliably once a wild fit puts its end a million heights away.
func clip(a, b point) (from, to point, visible bool) {
	if !a.defined() || !b.defined() || max(a.y, b.y) < 0 || min(a.y, b.y) > 1 {
		return a, b, false
	}
	cut := func(end, other point) point {
		if end.y.inside() {
			return end
		}
		y := end.y.clamped()
		return point{other.x + (end.x-other.x)*(y-other.y)/(end.y-other.y), y}
	}
	return cut(a, b), cut(b, a), true
}
