package metrics

import (
	"cmp"
	"math"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// A cohort is generated patients: three markers each, and whether they are sick.
type cohort struct {
	x    *mlref.Matrix
	sick []int
}

// drawCohort makes the illness follow the first two markers. With each year of
// drift, the third takes over more of the first one's part. The constants are our own, and make about 30% of the
// patients sick.
func drawCohort(rng *random.Generator, n, yearsOfDrift int) cohort {
	x, moved := mlref.NewMatrix(n, 3, rng.Normal(0, 1, 3*n)), 0.5*float64(yearsOfDrift)
	return cohort{x, mlref.Indicator(mlref.Zip(mlref.Range(n), rng.Random(n), func(i int, draw float64) bool {
		risk := -1.5 + (2-moved)*x.At(i, 0) + x.At(i, 1) + moved*x.At(i, 2)
		return draw < 1/(1+math.Exp(-risk))
	}))}
}

func (c cohort) split(share float64, randomState uint32) (rest, part cohort) {
	holdout := selection.Holdout{TestSize: share, Stratify: true, RandomState: randomState}
	s := lessons.Must(selection.TrainTestSplit(c.x, c.sick, holdout))
	return cohort{s.TrainX, s.TrainY}, cohort{s.TestX, s.TestY}
}

func (c cohort) table() *frame.Frame {
	return frame.FromMatrix(c.x, "first", "second", "third").With(frame.Ints("sick", c.sick))
}

func (c cohort) scores(model mlref.Model[*mlref.Matrix, int]) []float64 {
	return lessons.Must(mlref.Probabilities(model, c.x)).Col(1)
}

// A screening stands in for the data that the text describes but does not give.
type screening struct {
	*lessons.Run
	rng                     *random.Generator
	train, validation, test cohort
	model                   *linear.LogisticModel
}

func screen(r *lessons.Run) *screening {
	r.Step("screening-data")
	s := &screening{Run: r, rng: random.New(seed.Of(r))}
	var rest cohort
	rest, s.test = drawCohort(s.rng, 2000, 0).split(0.2, randomState.Of(r))
	s.train, s.validation = rest.split(0.25, randomState.Of(r))
	r.Data("train", s.train.table())
	r.Data("validation", s.validation.table())
	r.Data("test", s.test.table())

	r.Step("logistic-screening")
	s.model = lessons.Must(linear.Logistic{}.Fit(s.train.x, s.train.sick))
	r.Record("log_loss", metrics.LogLoss(s.test.sick, s.test.scores(s.model)))
	return s
}

func (s *screening) curves() {
	s.Step("curves")
	sick, scores := s.test.sick, s.test.scores(s.model)
	add := outcomeTable(s.Run, "thresholds", "threshold")
	for _, threshold := range []float64{0, 0.2, 0.5, 0.8, 1} {
		add(threshold, metrics.Tally(sick, metrics.Threshold(scores, threshold)))
	}

	roc, pr := metrics.ROCCurve(sick, scores), metrics.PrecisionRecallCurve(sick, scores)
	s.Data("roc", frame.New(frame.Floats("fpr", roc.FPR), frame.Floats("tpr", roc.TPR)))
	s.Record("auc", metrics.AUC(sick, scores))
	s.Record("pairs_ranked_right", pairsRankedRight(sick, scores))
	s.Data("precision_recall", frame.New(frame.Floats("recall", pr.Recall), frame.Floats("precision", pr.Precision)))
	s.Record("average_precision", metrics.AveragePrecision(sick, scores))

	s.plotCurve("The ROC curve", "false positive rate", "true positive rate", roc.FPR, roc.TPR, 0, 1)
	prevalence := stats.Mean(sick)
	s.plotCurve("Precision against recall", "recall", "precision", pr.Recall, pr.Precision, prevalence, prevalence)
}

// pairsRankedRight tries every sick patient against every healthy one. A tie counts half.
func pairsRankedRight(sick []int, scores []float64) float64 {
	isSick := mlref.Map(sick, func(label int) bool { return label == 1 })
	high, low := mlref.Filter(scores, isSick), mlref.Filter(scores, mlref.Not(isSick))
	halves := 0
	for _, h := range high {
		for _, l := range low {
			halves += 1 + cmp.Compare(h, l)
		}
	}
	return float64(halves) / float64(2*len(high)*len(low))
}

func (s *screening) plotCurve(title, xLabel, yLabel string, x, y []float64, chance ...float64) {
	s.Plot(func() lessons.Plot {
		return lessons.Plot{Title: title, X: xLabel, Y: yLabel, YRange: [2]float64{0, 1.02}, Series: []lessons.Series{
			{Name: "model", X: x, Y: y}, {Name: "chance", Style: lessons.Dashed, X: []float64{0, 1}, Y: chance},
		}}
	})
}

func (s *screening) topOfTheList() {
	s.Step("top-k")
	scores, table := s.test.scores(s.model), s.Table("top", "k", "precision", "recall")
	for _, k := range []int{10, 25, 50, 100, 200} {
		table.Add(k, metrics.PrecisionAt(s.test.sick, scores, k), metrics.RecallAt(s.test.sick, scores, k))
	}
}

// businessScore has the text's weights for a loan: a positive is an approval.
func businessScore(o metrics.Outcomes) int { return 500*o.TP - 5000*o.FP - 100*o.FN }

// costs chooses on the validation part, since a threshold is a tuned setting too.
func (s *screening) costs() {
	s.Step("costs")
	s.Record("hundred_patients_business_score", businessScore(hundredPatients))
	scores, table := s.validation.scores(s.model), s.Table("business", "threshold", "score", "f1")
	thresholds := stats.RoundAll(stats.Linspace(0.05, 0.95, 19), 2)
	outcomes := mlref.Map(thresholds, func(threshold float64) metrics.Outcomes {
		o := metrics.Tally(s.validation.sick, metrics.Threshold(scores, threshold))
		table.Add(threshold, businessScore(o), o.F1())
		return o
	})
	s.Record("best_business_threshold", thresholds[stats.ArgMax(mlref.Map(outcomes, businessScore))])
	s.Record("best_f1_threshold", thresholds[stats.ArgMax(mlref.Map(outcomes, metrics.Outcomes.F1))])
}

func (s *screening) chooseDepth() {
	s.Step("validation")
	accuracy := func(model *tree.ClassifierModel, c cohort) float64 {
		return lessons.Must(metrics.Score(model, c.x, c.sick))
	}
	depths := []int{1, 2, 4, 8, 32}
	trees := mlref.Map(depths, func(depth int) *tree.ClassifierModel {
		candidate := tree.Classifier{MaxDepth: depth, RandomState: randomState.Of(s.Run)}
		return lessons.Must(candidate.Fit(s.train.x, s.train.sick))
	})
	on := func(c cohort) []float64 {
		return mlref.Map(trees, func(t *tree.ClassifierModel) float64 { return accuracy(t, c) })
	}
	validated := on(s.validation)
	s.Frame("depths", frame.New(
		frame.Ints("depth", depths), frame.Floats("train", on(s.train)), frame.Floats("validation", validated),
	))
	best := stats.ArgMax(validated)
	s.Record("chosen_depth", depths[best])
	s.Record("chosen_test_accuracy", accuracy(trees[best], s.test))
}

func (s *screening) drift() {
	s.Step("drift")
	table := s.Table("drift", "year", "auc")
	for years := range 4 {
		later := drawCohort(s.rng, 1000, years)
		table.Add(2020+years, metrics.AUC(later.sick, later.scores(s.model)))
	}
}
