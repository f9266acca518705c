package chart

import (
	"html/template"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Histogram shows how values are spread, and where one other value lies.
type Histogram struct {
	Title    string
	Counted  string    // what the bars count
	Values   []float64 // those that are not finite are counted as off the scale
	Mark     float64   // NaN for none
	MarkName string
}

// Draw returns the histogram's figure. Positive values that span two decades get a
// logarithmic axis, and values so far out that the rest would share one bar are
// counted below it.
func (h Histogram) Draw() template.HTML { return figure(h.plot()) }

func (h Histogram) plot() (p lessons.Plot, leftOut int) {
	values := slices.DeleteFunc(slices.Clone(h.Values), func(v float64) bool { return math.IsNaN(axis{}.transform(v)) })
	if len(values) == 0 {
		return lessons.Plot{Title: h.Title, Y: h.Counted}, len(h.Values)
	}
	low, high := slices.Min(values), slices.Max(values)
	p = lessons.Plot{Title: h.Title, Y: h.Counted, LogX: low > 0 && high > 100*low && !(h.Mark <= 0)}
	if p.LogX {
		values = mlref.Map(values, math.Log10)
	} else {
		values = bulk(values)
	}
	centres, counts := bins(values)
	if p.LogX {
		centres = mlref.Map(centres, func(v float64) float64 { return math.Pow(10, v) })
	}
	p.Series = []lessons.Series{{Style: lessons.Bars, X: centres, Y: counts}}
	if finite(h.Mark) {
		top := math.Ceil(1.05 * slices.Max(counts)) // The mark ends just above the tallest bar.
		p.Series = append(p.Series, lessons.Series{
			Name: h.MarkName, Style: lessons.Dashed, X: []float64{h.Mark, h.Mark}, Y: []float64{0, top},
		})
	}
	return p, len(h.Values) - len(values)
}

// bulk drops values more than ten interquartile ranges beyond the quartiles.
func bulk(values []float64) []float64 {
	q := stats.Quantiles(values, 0.25, 0.75)
	reach := 10 * (q[1] - q[0])
	if reach <= roundingNoise*math.Abs(q[1]) {
		return values
	}
	return slices.DeleteFunc(values, func(v float64) bool { return v < q[0]-reach || v > q[1]+reach })
}

func bins(values []float64) (centres, counts []float64) {
	low, high, gap := slices.Min(values), slices.Max(values), smallestGap(values)
	if math.IsInf(gap, 1) {
		return []float64{low}, []float64{float64(len(values))}
	}
	// Twice the square-root rule shows more of the shape, and 30 bars still fit a phone. The bins are widened by a hair, so
	// that the largest value falls inside the last.
	wanted := min(30, math.Ceil(2*math.Sqrt(float64(len(values)))))
	start, width := low, (high-low)/wanted*(1+1e-9)

	// Degrees and accuracies come in steps. Unless every bin holds the same
	// number of steps, the bars form a comb that is not in the data.
	offStep := func(v float64) bool { return math.Abs(math.Remainder(v-low, gap)) > gap/1000 } // The rest is rounding.
	if !slices.ContainsFunc(values, offStep) {
		start, width = low-gap/2, gap*max(1, math.Round(width/gap))
	}

	counts = make([]float64, int((high-start)/width)+1)
	for _, v := range values {
		counts[int((v-start)/width)]++
	}
	for i := range counts {
		centres = append(centres, start+(float64(i)+0.5)*width)
	}
	return centres, counts
}
