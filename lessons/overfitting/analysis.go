package overfitting

import (
	"math"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

const trainSize, testSize, highestDegree = 16, 300, 15

var curveSizes = []int{12, 16, 25, 40, 70, 120, 220, 400}

func analyse(r *lessons.Run) {
	r.Step("data")
	m := market{random.New(seed.Of(r)), noise.Of(r)}
	train, test := m.draw(trainSize), m.draw(testSize)
	r.Data("train", train.table())
	r.Data("test", test.table())
	truth := frame.Floats("true_price", mlref.Map(train.years, truePrice))
	r.Rows("first_listings", train.table().With(truth).Head(5))

	cubic(r, train, test)
	everyDegree(r, train, test)

	// LinearRegression drops small singular values, and how many depends on its version.
	r.Step("library-degree-15")
	r.Record("library_degree_15_test", metrics.RMSE(test.prices, predictByLibrary(train, highestDegree, test.years)),
		golden.Tolerance{Relative: 1e-7, Reason: "the kept singular values span a factor of a million"})

	r.Step("more-data")
	more := m.draw(10 * trainSize)
	r.Data("more", more.table())
	r.Record("best_degree_more", byDegree(r, highestDegree, more, test).record(r, "degrees_more", "degree").bestKey(r))

	r.Step("underfitting")
	bySize(r, 1, mlref.Map([]int{16, 40, 100, 400, 2000}, m.draw), test).record(r, "straight_line", "size")

	homework(r, m, train, test)
}

func cubic(r *lessons.Run, train, test sample) {
	r.Step("cubic")
	p := fit(train, 3)
	r.Frame("cubic", frame.New(frame.Ints("term", mlref.Range(len(p.Coef))), frame.Floats("coefficient", p.Coef)))
	r.Record("price_in_2020", p.predict([]float64{2020})[0])

	discrepancies := metrics.Residuals(p.predict(test.years), predictByLibrary(train, 3, test.years))
	r.Record("library_discrepancy", stats.Max(mlref.Map(discrepancies, math.Abs)),
		golden.Tolerance{Absolute: 1e-7, Reason: "the difference of two equal fits is nothing but rounding noise"})
}

func everyDegree(r *lessons.Run, train, test sample) {
	r.Step("degrees")
	degrees := byDegree(r, highestDegree, train, test).record(r, "degrees", "degree")

	r.Step("turning-point")
	best := degrees.bestKey(r)
	r.Record("best_degree", best)
	r.Record("train_error_never_rises", rises(degrees.trainErrors()) == 0)
	r.Record("later_rises", rises(degrees.testErrors()[best-1:]))
	r.Record("later_degrees", highestDegree-best)

	plotDegrees(r, degrees)
	for _, degree := range []int{1, best, highestDegree} {
		plotFit(r, train, degrees.trials[degree-1])
	}
}

// rises counts the steps up, in whole hryvnias.
func rises(errors []float64) int {
	steps := stats.Diff(stats.RoundAll(errors, 0))
	return mlref.Count(mlref.Map(steps, func(step float64) bool { return step > 0 }), true)
}

func homework(r *lessons.Run, m market, train, test sample) {
	r.Step("homework-low-noise")
	quiet := market{random.New(seed.Of(r)), lowNoise}
	degrees := byDegree(r, highestDegree, quiet.draw(trainSize), quiet.draw(testSize))
	r.Record("best_degree_low_noise", degrees.record(r, "degrees_low_noise", "degree").bestKey(r))

	r.Step("homework-learning-curve")
	curve := bySize(r, 9, mlref.Map(curveSizes, m.draw), test).record(r, "learning_curve", "size")
	r.Record("gap_closes_at", curve.closesAt())
	plotLearningCurve(r, curve)

	r.Step("homework-validation")
	fitting, validation := m.setAside(train)
	validate(r, 10, fitting, validation, test)
}

// A protocol says which listings choose the degree, which the final curve is fitted to, and which test it.
type protocol struct{ choosing, final, test sample }

// validate chooses the degree without the test listings, and then opens them once.
func validate(r *lessons.Run, highest int, fitting, validation, test sample) series {
	p := lessons.Choose(r, protocol{choosing: validation, final: fitting, test: test})
	degrees := byDegree(r, highest, fitting, p.choosing).record(r, "degrees_validated", "degree")
	best := degrees.best(r)
	promised := measure(r, validation, degrees.trials[best].polynomial)
	delivered := measure(r, test, fit(p.final, degrees.keys[best]))
	r.Record("validated_degree", lessons.Pick(r, degrees.keys, best))
	r.Record("validation_error", promised)
	r.Record("validated_test_error", delivered)
	r.Require(promised < delivered, "validation flatters the chosen degree")
	return degrees
}
