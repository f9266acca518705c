package overfitting

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Higher degrees on so few listings give digits that depend on the library.
const highestAsked = 6

func sampleOf(table *frame.Frame) sample { return sample{table.Floats("year"), table.Floats("price")} }

// hryvnias asks for an error in whole hryvnias, as the text gives it. The noise is that of a fit in float32.
func hryvnias(name, prompt string) lessons.Question {
	return lessons.AskDecimal(name, 0, prompt).WithNoise(0.05)
}

// requireSound keeps out fits that LinearRegression's cut-off could touch. The cut-off differs between versions, but
// lies far above this condition number in all of them.
func requireSound(r *lessons.Run, s series) {
	illConditioned := func(t trial) bool { return t.Condition() > 1e3 }
	r.Require(!slices.ContainsFunc(s.trials, illConditioned), "every fit is well conditioned")
}

func variantOf(train *frame.Frame, test sample) lessons.Variant {
	return lessons.Variant{Tables: map[string]*frame.Frame{"data.csv": train, "test.csv": test.table()}}
}

func degreesExercise(name, title string, noise float64, more ...lessons.Question) *lessons.Exercise {
	draw := func(seed uint64, _ uint32) lessons.Variant {
		m := market{random.New(seed), noise}
		return variantOf(m.draw(trainSize).table(), m.draw(testSize))
	}
	return &lessons.Exercise{
		Name:  name,
		Title: title,
		Task:  fmt.Sprintf(lessons.Sheet(files, "polynomials", "degrees"), noise, highestAsked),
		Questions: append([]lessons.Question{
			hryvnias("line_test_rmse", "The test error of degree 1."),
			lessons.Ask("best_degree", lessons.Whole, "The degree with the least test error."),
			hryvnias("best_train_rmse", "That degree's training error."),
			hryvnias("best_test_rmse", "That degree's test error."),
		}, more...),
		Draw:      draw,
		Published: func() lessons.Variant { return draw(publishedSeed, 0) },
		Solve: func(r *lessons.Run, v lessons.Variant) {
			train, test := sampleOf(v.Tables["data.csv"]), sampleOf(v.Tables["test.csv"])
			degrees := byDegree(r, highestAsked, train, test).record(r, "degrees", "degree")
			best := degrees.best(r)
			r.Record("line_test_rmse", degrees.trials[0].test)
			r.Record("best_degree", lessons.Pick(r, degrees.keys, best))
			r.Record("best_train_rmse", degrees.trials[best].train)
			r.Record("best_test_rmse", degrees.trials[best].test)
			r.Require(1 < degrees.keys[best] && degrees.keys[best] < highestAsked, "the test error turns")
			requireSound(r, degrees)
		},
		Alternatives: alternatives,
		Mistakes:     []*lessons.Detour{mseForRMSE, maeForRMSE, wrongDivisor, chosenByTraining},
	}
}

var (
	turningPoint     = degreesExercise("turning-point", "Where overfitting begins", publishedNoise)
	lowNoiseHomework = degreesExercise("low-noise", "The best degree when prices are less noisy", lowNoise,
		lessons.Ask("why", lessons.Written, "Why does less noise tend to favour a higher degree?"))
)

var learningCurveHomework = &lessons.Exercise{
	Name:  "learning-curve",
	Title: "How much data degree 9 needs",
	Task:  lessons.Sheet(files, "polynomials", "learning-curve"),
	Questions: []lessons.Question{
		hryvnias("gap_at_40", "The gap with 40 training listings."),
		hryvnias("train_rmse_at_400", "The training error with 400."),
		hryvnias("test_rmse_at_400", "The test error with 400."),
		lessons.Ask("gap_closes_at", lessons.Whole,
			"The smallest size whose gap, and the gap of every larger size, is under 150, as a negative gap always is."),
	},
	Draw: func(seed uint64, _ uint32) lessons.Variant {
		m := market{random.New(seed), publishedNoise}
		samples := mlref.Map(askedSizes, func(size int) *frame.Frame {
			return m.draw(size).table().With(frame.Ints("size", slices.Repeat([]int{size}, size)))
		})
		return variantOf(frame.Concat(samples...), m.draw(testSize))
	},
	Solve: func(r *lessons.Run, v lessons.Variant) {
		var samples []sample
		for _, rows := range v.Tables["data.csv"].GroupBy("size").All() {
			samples = append(samples, sampleOf(rows))
		}
		curve := bySize(r, 9, samples, sampleOf(v.Tables["test.csv"])).record(r, "learning_curve", "size")
		last := curve.trials[len(curve.trials)-1]
		r.Record("gap_at_40", curve.trials[slices.Index(curve.keys, 40)].gap())
		r.Record("train_rmse_at_400", last.train)
		r.Record("test_rmse_at_400", last.test)
		r.Record("gap_closes_at", curve.closesAt())
		r.Require(curve.trials[0].gap() > closedGap && last.gap() < closedGap, "the gap starts open and closes")
		atTheLimit := func(t trial) bool { return math.Abs(t.gap()-closedGap) < 1 }
		r.Require(!slices.ContainsFunc(curve.trials, atTheLimit), "no gap lies at 150")
		requireSound(r, curve)
	},
	Alternatives: alternatives,
	Mistakes:     []*lessons.Detour{mseForRMSE, maeForRMSE, wrongDivisor},
}

// Degree 9 on the lesson's two smallest samples is too ill-conditioned to grade.
var askedSizes = curveSizes[2:]

var validationHomework = &lessons.Exercise{
	Name:  "validation",
	Title: "Choosing the degree without the test set",
	Task:  fmt.Sprintf(lessons.Sheet(files, "polynomials", "validation"), highestAsked),
	Questions: []lessons.Question{
		lessons.Ask("validated_degree", lessons.Whole, "The degree with the least validation error."),
		hryvnias("validation_error", "That error."),
		hryvnias("validated_test_error", "The same fit's test error."),
		lessons.Ask("why", lessons.Written, "Why is the first error the more hopeful of the two?"),
	},
	Draw: func(seed uint64, _ uint32) lessons.Variant {
		m := market{random.New(seed), publishedNoise}
		fitting, validation := m.setAside(m.draw(trainSize))
		v := variantOf(fitting.table(), m.draw(testSize))
		v.Tables["validation.csv"] = validation.table()
		return v
	},
	Solve: func(r *lessons.Run, v lessons.Variant) {
		read := func(file string) sample { return sampleOf(v.Tables[file]) }
		requireSound(r, validate(r, highestAsked, read("data.csv"), read("validation.csv"), read("test.csv")))
	},
	Alternatives: alternatives,
	Mistakes:     []*lessons.Detour{chosenByTest, chosenByTraining, mseForRMSE, maeForRMSE, wrongDivisor},
	RuledOut:     []*lessons.Detour{refitted},
}
