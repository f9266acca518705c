package chart

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// An axis maps values to shares of its length.
type axis struct {
	low, high float64 // as logarithms, if log is set
	log       bool
	whole     bool // every value is a whole number, so every tick must be too
}

// fit returns an axis that holds the values, with a margin. If bars stand on
// it, it holds zero too, and has no margin there.
func fit(values []float64, log, hasBars bool) axis {
	a := axis{low: math.Inf(1), high: math.Inf(-1), log: log, whole: true}
	for _, v := range values {
		if t := a.transform(v); !math.IsNaN(t) {
			a.low, a.high, a.whole = min(a.low, t), max(a.high, t), a.whole && v == math.Round(v)
		}
	}
	if a.low > a.high {
		return axis{low: 0, high: 1, log: log}
	}
	fromZero := hasBars && !log
	if fromZero {
		a.low, a.high = min(a.low, 0), max(a.high, 0)
	}
	margin := a.high/25 - a.low/25 // It is 4% of the range, divided first so that it cannot overflow.
	size := math.Abs(a.high)
	if log || size < 1/hugest {
		size = 1
	}
	if margin <= size*roundingNoise {
		margin, a.whole = size/10, false // All values are equal, so their size sets the range.
	}
	if !fromZero || a.low < 0 {
		a.low -= margin
	}
	a.high += margin
	return a
}

const (
	// Values that differ by less than this share of their size are drawn as one.
	roundingNoise = 1e-12

	// Beyond this, or its inverse, the arithmetic of an axis could overflow.
	hugest = 1e200
)

// vertical returns the axis of a plot's Y values.
func vertical(p lessons.Plot) axis {
	if p.YRange != [2]float64{} {
		a := axis{log: p.LogY}
		a.low, a.high = a.transform(p.YRange[0]), a.transform(p.YRange[1])
		return a
	}
	var values []float64
	for _, s := range p.Series {
		values = append(values, s.Y...)
	}
	return fit(values, p.LogY, slices.ContainsFunc(p.Series, isBars))
}

func isBars(s lessons.Series) bool { return s.Style == lessons.Bars }

// transform returns NaN for a value that the axis cannot show.
func (a axis) transform(v float64) float64 {
	switch {
	case math.Abs(v) > hugest, a.log && v < 1/hugest:
		return math.NaN()
	case a.log:
		return math.Log10(v)
	}
	return v
}

func (a axis) place(v float64) share { return share((a.transform(v) - a.low) / (a.high - a.low)) }

// base returns the place from which bars rise.
func (a axis) base() share {
	if a.log {
		return 0
	}
	return a.place(0).clamped()
}

func (s share) defined() bool { return !math.IsNaN(float64(s)) }
