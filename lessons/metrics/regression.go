package metrics

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// The text's six days.
var (
	temperatures = []float64{5, 10, 15, 20, 25, 30}
	sales        = []float64{32, 28, 25, 21, 18, 15}
)

func forecast(temperatures []float64) []float64 {
	return mlref.Map(temperatures, func(t float64) float64 { return 35 - t/2 })
}

func errorTable(r *lessons.Run, name string) (add func(model string, truth, predicted []float64)) {
	table := r.Table(name, "model", "mae", "mse", "rmse", "r2")
	return func(model string, truth, predicted []float64) {
		table.Add(model, metrics.MAE(truth, predicted), metrics.MSE(truth, predicted),
			metrics.RMSE(truth, predicted), metrics.R2(truth, predicted))
	}
}

func twoForecasts(r *lessons.Run) {
	r.Step("two-forecasts")
	sold, add := []float64{24, 20, 15}, errorTable(r, "forecasts")
	add("A", sold, []float64{25, 18, 15})
	add("B", sold, []float64{30, 22, 10})
}

// formulas are those of the text's evaluation that a student may get wrong.
type formulas struct {
	residuals func(truth, predicted []float64) []float64
	rmse, r2  func(truth, predicted []float64) float64
	ddof      int
	size      func(residual float64) float64
}

// judgeForecast is the text's full evaluation of its model. It returns the residuals.
func judgeForecast(r *lessons.Run, temperatures, sales []float64) []float64 {
	f := lessons.Choose(r, formulas{residuals: metrics.Residuals, rmse: metrics.RMSE, r2: metrics.R2, size: math.Abs})
	predicted := forecast(temperatures)
	residuals, r2 := f.residuals(sales, predicted), f.r2(sales, predicted)
	r.Record("mae", metrics.MAE(sales, predicted))
	r.Record("mse", metrics.MSE(sales, predicted))
	r.Record("rmse", f.rmse(sales, predicted))
	r.Record("r2", r2)
	r.Record("unexplained", 1-r2)
	r.Record("residual_mean", stats.Mean(residuals))
	r.Record("residual_std", stats.Std(residuals, f.ddof))
	r.Record("residual_correlation", stats.Corr(temperatures, mlref.Map(residuals, f.size)))
	return residuals
}

func pizza(r *lessons.Run) {
	r.Step("pizza")
	residuals := judgeForecast(r, temperatures, sales)
	r.Record("residual_sample_std", stats.Std(residuals, 1))
	r.Record("mean_sales", stats.Mean(sales))
	r.Frame("days", frame.New(
		frame.Floats("temperature", temperatures), frame.Floats("sales", sales),
		frame.Floats("forecast", forecast(temperatures)), frame.Floats("residual", residuals),
	))

	r.Step("least-squares")
	x := mlref.FromColumns(temperatures)
	line := lessons.Must(linear.Regression{}.Fit(x, sales))
	fitted := lessons.Must(line.Predict(x))
	r.Record("line_intercept", line.Intercept)
	r.Record("line_slope", line.Coef[0])
	r.Record("line_r2", lessons.Must(metrics.Score(line, x, sales)))

	r.Plot(func() lessons.Plot {
		return lessons.Plot{
			Title: "Residuals of the pizza forecast", X: "temperature", Y: "sold minus forecast",
			Series: []lessons.Series{
				{Name: "the text's model", Style: lessons.LineWithPoints, X: temperatures, Y: residuals},
				{Name: "least squares", Style: lessons.LineWithPoints, X: temperatures, Y: metrics.Residuals(sales, fitted)},
			},
		}
	})
}

func calculator(r *lessons.Run) {
	r.Step("calculator")
	add := errorTable(r, "calculator")
	add("mean", sales, slices.Repeat([]float64{stats.Mean(sales)}, len(sales)))
	add("perfect", sales, sales)

	// The text leaves the outlier's size open.
	withOutlier := forecast(temperatures)
	withOutlier[len(withOutlier)-1] += 20
	add("outlier", sales, withOutlier)
}
