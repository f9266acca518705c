package overfitting

import (
	"fmt"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func (s series) errorCurves(title, x string) lessons.Plot {
	return lessons.Plot{Title: title, X: x, Y: "RMSE, hryvnias", LogY: true, Series: []lessons.Series{
		{Name: "training", Style: lessons.LineWithPoints, X: mlref.Floats(s.keys), Y: s.trainErrors()},
		{Name: "test", Style: lessons.LineWithPoints, X: mlref.Floats(s.keys), Y: s.testErrors()},
	}}
}

// The whole range hides the turning point, so a close-up follows it.
func plotDegrees(r *lessons.Run, degrees series) {
	between := func(title string, low, high float64) {
		r.Plot(func() lessons.Plot {
			plot := degrees.errorCurves(title, "degree")
			plot.YRange = [2]float64{low, high}
			return plot
		})
	}
	// The scale starts at 10, since an exact fit's training error is rounding noise near 1e-9.
	between("The errors against the degree", 10, 1e10)
	between("The turning point, close up", 300, 3000)
}

func plotLearningCurve(r *lessons.Run, curve series) {
	r.Plot(func() lessons.Plot {
		plot := curve.errorCurves("The learning curve of degree 9", "training listings")
		plot.LogX = true
		return plot
	})
}

func plotFit(r *lessons.Run, train sample, t trial) {
	r.Plot(func() lessons.Plot {
		years := stats.Linspace(oldest, newest, 400)
		return lessons.Plot{
			Title: fmt.Sprintf("The fit of degree %d", len(t.Coef)-1),
			X:     "year", Y: "price, hryvnias", YRange: [2]float64{0, 24000},
			Series: []lessons.Series{
				{Name: "model", X: years, Y: t.predict(years)},
				{Name: "truth", Style: lessons.Dashed, X: years, Y: mlref.Map(years, truePrice)},
				{Name: "listings", Style: lessons.Points, X: train.years, Y: train.prices},
			},
		}
	})
}
