package fraud

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
)

func plotSteps(r *lessons.Run, steps ...scores) {
	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "F1 at each step of the project", Y: "F1",
			Categories: []string{"baseline", "raw columns", "with deviation", "forest", "tuned", "test"},
			Series:     []lessons.Series{{Style: lessons.Bars, Y: mlref.Map(steps, func(s scores) float64 { return s.f1 })}},
		}
	})
}

func plotThresholds(r *lessons.Run, cuts []float64, outcomes []metrics.Outcomes) {
	curve := func(name string, score func(metrics.Outcomes) float64) lessons.Series {
		return lessons.Series{Name: name, Style: lessons.LineWithPoints, X: cuts, Y: mlref.Map(outcomes, score)}
	}
	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "Scores against the threshold", X: "threshold", Y: "score, out of fold",
			Series: []lessons.Series{
				curve("precision", metrics.Outcomes.Precision),
				curve("recall", metrics.Outcomes.Recall),
				curve("F1", metrics.Outcomes.F1),
			},
		}
	})
}

func plotConfusion(r *lessons.Run, o metrics.Outcomes) {
	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "The final test", X: "predicted", Y: "true",
			Categories: []string{"honest", "fraud"}, Matrix: [][]int{{o.TN, o.FP}, {o.FN, o.TP}},
		}
	})
}
