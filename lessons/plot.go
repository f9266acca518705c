package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Plot describes a chart as data. The report draws it, so that a lesson
// links no plotting library.
type Plot struct {
	Title  string
	X, Y   string // axis labels
	LogX   bool
	LogY   bool
	YRange [2]float64 // clips the vertical axis; zero fits the data
	Series []Series

	// Categories name the positions of the series, which then need no X. Each
	// is drawn as a row, so that its name may be long.
	Categories []string

	// Matrix, in place of Series, is drawn as shaded cells with their counts.
	// Categories name both its rows and its columns.
	Matrix [][]int
}

// A Series is one line, set of points or set of bars. NaN leaves a gap, as
// does a value that a logarithmic axis cannot show.
type Series struct {
	Name  string
	Style Style
	X, Y  []float64
}

// A Style is how a series is drawn.
type Style int

// Dashed suits a reference, such as the truth or a diagonal.
const (
	Line Style = iota
	Dashed
	Points
	LineWithPoints
	Bars
)

// Plot adds a chart. describe is called only when a report is drawn, after the
// analysis has ended.
func (r *Run) Plot(describe func() Plot) { r.plots = append(r.plots, describe) }

// Plots computes the charts that the run described. Those that fail are left
// out, and named in the error.
func (o *Outcome) Plots() (plots []Plot, err error) {
	for i, describe := range o.plots {
		if plot, cause := compute(describe); cause != nil {
			err = errors.Join(err, fmt.Errorf("%s, plot %d: %w", o.Lesson, i+1, cause))
		} else {
			plots = append(plots, plot)
		}
	}
	return plots, err
}

func compute(describe func() Plot) (plot Plot, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	plot = describe()
	return plot, plot.validate()
}

// validate refuses a plot that cannot be drawn. A range beyond 1e100 could overflow the arithmetic of an axis.
func (p Plot) validate() error {
	low, high, categories := p.YRange[0], p.YRange[1], len(p.Categories)
	misfits := func(row []int) bool { return len(row) != categories }
	switch {
	case len(p.Series)+len(p.Matrix) == 0:
		return errors.New("it has neither series nor a matrix")
	case p.YRange != [2]float64{} && (!(low < high) || max(-low, high) > 1e100 || p.LogY && low <= 0):
		return fmt.Errorf("its vertical axis cannot run from %g to %g", low, high)
	case len(p.Matrix) > 0 && (len(p.Matrix) != categories || slices.ContainsFunc(p.Matrix, misfits)):
		return fmt.Errorf("its matrix is not %d by %[1]d, as its categories are", categories)
	}
	for i, s := range p.Series {
		if positions := cmp.Or(categories, len(s.X)); len(s.Y) != positions {
			return fmt.Errorf("series %d has a Y of length %d, not %d", i+1, len(s.Y), positions)
		}
	}
	return nil
}
