package chart

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"pgregory.net/rapid"
)

// The same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		log       bool
		want      string
	}{
		{0.01, 0.99, false, "0 0.2 0.4 0.6 0.8 1.0"},
		{1, 3, false, "1 2 3"},
		{2010, 2025, false, "2010 2015 2020 2025"},
		{-0.5, 1.5, false, "−0.5 0 0.5 1.0 1.5"},
		{0, 24000, false, "0 10,000 20,000"},
		{0, 1.2e9, false, "0 5×10⁸ 1.0×10⁹"},
		{1e-6, 3.1e-6, false, "1×10⁻⁶ 2×10⁻⁶ 3×10⁻⁶"},
		{5, 5, false, "4.6 4.8 5.0 5.2 5.4"},
		{0, 0, false, "−0.10 −0.05 0 0.05 0.10"},
		{12, 400, true, "20 50 100 200"},
		{0.001, 10, true, "0.001 0.01 0.1 1 10"},
		{1, 1e12, true, "10⁰ 10³ 10⁶ 10⁹ 10¹²"},
		{700, 900, true, "700 750 800 850 900"},
	} {
		ticks := fit([]float64{c.low, c.high}, c.log, false).ticks(fitsBelow)
		if got := strings.Join(mlref.Map(ticks, func(t tick) string { return t.label }), " "); got != c.want {
			t.Errorf("from %g to %g: got %s, want %s", c.low, c.high, got, c.want)
		}
	}
}

func TestAnyAxisHasDistinctTicksOnIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := fit(rapid.SliceOfN(anyNumber, 0, 3).Draw(t, "values"), rapid.Bool().Draw(t, "log"), rapid.Bool().Draw(t, "bars"))
		ticks := a.ticks(fitsBelow)
		if len(ticks) == 0 || len(ticks) > mostTicks {
			t.Fatalf("%+v has the ticks %v", a, ticks)
		}
		for i, tick := range ticks {
			if at := a.place(tick.value); !(at > -0.01 && at < 1.01) || i > 0 && tick.label == ticks[i-1].label {
				t.Fatalf("%+v has the ticks %v", a, ticks)
			}
		}
	})
}

var anyNumber = rapid.OneOf(rapid.Float64(), rapid.Float64Range(-5, 5), rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, math.NaN(), math.Inf(1)}))

func TestAnyNumbersCanBeDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 5).Draw(t, "n")
		numbers := rapid.SliceOfN(anyNumber, n, n)
		s := lessons.Series{Style: lessons.Style(rapid.IntRange(0, 4).Draw(t, "style")), X: numbers.Draw(t, "x"), Y: numbers.Draw(t, "y")}
		p := lessons.Plot{LogX: rapid.Bool().Draw(t, "log x"), LogY: rapid.Bool().Draw(t, "log y"), Series: []lessons.Series{s}}
		html := Draw(p) + Histogram{Values: s.Y, Mark: anyNumber.Draw(t, "mark")}.Draw()
		p.Categories = make([]string, n)
		html += Draw(p)
		for _, bad := range []string{"NaN", "Inf", "%!", `width="-`, `height="-`} {
			if strings.Contains(string(html), bad) {
				t.Fatalf("%s in %s", bad, html)
			}
		}
	})
}

func TestDraw(t *testing.T) {
	nan, unit := math.NaN(), [2]float64{0, 1}
	series := func(style lessons.Style, y ...float64) []lessons.Series {
		return []lessons.Series{{Style: style, X: mlref.Floats(mlref.Range(len(y))), Y: y}}
	}
	for name, c := range map[string]struct {
		plot lessons.Plot
		want []string
	}{
		"a gap breaks a line": {
			lessons.Plot{YRange: unit, Series: series(lessons.Line, 0, 1, nan, 1, 0)},
			[]string{`d="M37 1000L269 0M731 0L963 1000"`},
		},
		"a line is cut where it leaves": {
			lessons.Plot{YRange: unit, Series: series(lessons.LineWithPoints, 0, 2, -1e15)},
			[]string{`d="M37 1000L269 0M500 0L500 1000"`, "2 values lie off the scale"},
		},
		"bars start at zero": {
			lessons.Plot{YRange: [2]float64{-1, 3}, Categories: []string{"a", "b", "c"}, Series: series(lessons.Bars, -0.5, 3, nan)},
			[]string{`x="12.5%" y="15%" width="12.5%"`, `x="25.0%" y="15%" width="75.0%"`, ">−0.50<", ">3.00<", ">undefined<"},
		},
		"cells are shaded by count": {
			lessons.Plot{Categories: []string{"no", "yes"}, Matrix: [][]int{{80, 0}, {20, 40}}},
			[]string{`50.0%">80<`, ` 0.0%">0<`, `12.5%">20<`, `25.0%">40<`},
		},
		"text stays text": {
			lessons.Plot{Title: `<t">`, X: "<x>", Y: "<y>", Series: []lessons.Series{{Name: "<s>"}}},
			[]string{">&lt;t&#34;&gt;<", `"&lt;t&#34;&gt;"`, "&lt;x&gt;", "&lt;y&gt;", "&lt;s&gt;"},
		},
	} {
		html := string(Draw(c.plot))
		for _, want := range c.want {
			if !strings.Contains(html, want) {
				t.Errorf("%s: no %s in\n%s", name, want, html)
			}
		}
	}
}

func TestSizeFollowsThePictureNotTheData(t *testing.T) {
	x := stats.Linspace(0, 1, 100_000)
	html := Draw(lessons.Plot{Series: []lessons.Series{{Style: lessons.LineWithPoints, X: x, Y: mlref.Map(x, math.Sqrt)}}})
	if len(html) > 50_000 {
		t.Errorf("a smooth curve takes %d bytes", len(html))
	}
}

func TestHistogram(t *testing.T) {
	for name, c := range map[string]struct {
		values, counts []float64
		log            bool
		leftOut        int
	}{
		"one value":       {values: []float64{3, 3, 3}, counts: []float64{3}},
		"a bar a step":    {values: []float64{0.1, 0.2, 0.2, 0.1 + 0.2, 0.3, 0.5}, counts: []float64{1, 2, 2, 0, 1}},
		"no comb":         {values: stats.Linspace(0, 1, 36), counts: slices.Repeat([]float64{3}, 12)},
		"decades":         {values: []float64{1, 10, 100, 1000}, counts: []float64{1, 1, 1, 1}, log: true},
		"one far outlier": {values: []float64{-1, 0, 0, 1, 1, 2, 1e9}, counts: []float64{1, 2, 2, 1}, leftOut: 1},
	} {
		p, leftOut := Histogram{Values: c.values, Mark: 7}.plot()
		if bars, mark := p.Series[0], p.Series[1]; !slices.Equal(bars.Y, c.counts) || p.LogX != c.log || leftOut != c.leftOut || mark.X[0] != 7 {
			t.Errorf("%s: got %+v, with %d left out", name, p, leftOut)
		}
	}
}
