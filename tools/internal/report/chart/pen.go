package chart

import (
	"fmt"

	"github.com/coursecheck/coursecheck/lessons"
)

// colours is how many style.css defines.
const colours = 6

// A pen is the look of one series.
type pen struct {
	style  lessons.Style
	number int // picks the colour and the shape of the dots
}

// pens gives each series its look. The first dashed one is a reference, so it has the colour of the text. Any further
// ones take colours of their own, so that they can be told apart.
func pens(series []lessons.Series) (all []pen) {
	next, inkTaken := 0, false
	for _, s := range series {
		if s.Style == lessons.Dashed && !inkTaken {
			all, inkTaken = append(all, pen{s.Style, inInk}), true
		} else {
			all, next = append(all, pen{s.Style, next}), next+1
		}
	}
	return all
}

// inInk is the number of the pen that has the colour of the text.
const inInk = -1

func (p pen) joins() bool { return p.style != lessons.Points && p.style != lessons.Bars }

func (p pen) dots() bool { return p.style == lessons.Points || p.style == lessons.LineWithPoints }

func (p pen) class() string {
	switch {
	case p.number == inInk:
		return "series dashed"
	case p.style == lessons.Dashed:
		return fmt.Sprint("series dashed colour", p.number%colours)
	}
	return fmt.Sprint("series colour", p.number%colours)
}

// dot draws a point. Each pen has a shape of its own too, for a printer without colour.
func (m *markup) dot(p pen, at point) {
	shapes := [...]string{"round", "square", "diamond", "round hollow", "square hollow"}
	shape := shapes[max(p.number, 0)%len(shapes)]
	m.printf(`<rect class="dot %s" x="%v" y="%v" width="6" height="6"/>`, shape, at.x, at.y)
}
