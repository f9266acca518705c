package fraud

import (
	"fmt"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func analyse(r *lessons.Run) {
	p := setTestAside(r, generate(r))
	p.explore()

	p.attempt("logistic-leaky", "cv_leaky", logistic(1), with(raw, "complaints"))
	baseline := p.attempt("baseline", "cv_baseline", alwaysCommonest, raw)
	first := p.attempt("logistic-raw", "cv_raw", logistic(1), raw)
	p.engineer()
	deviation := p.attempt("logistic-deviation", "cv_deviation", logistic(1), engineered)
	trees := mlref.Any(ensemble.ForestClassifier{RandomState: p.randomState})
	forest := p.attempt("forest", "cv_forest", trees, engineered)
	p.tune()

	// The text's code goes on with C=10, whatever the grid finds.
	p.Step("logistic-tuned")
	final := p.detector(logistic(10), engineered, categories)
	heldOut := final.crossValidate("tuned")
	tuned := heldOut.mean(lessons.BinaryScoring).record(r, "cv_tuned")
	p.studyErrors(heldOut.predictions)
	p.chooseThreshold(heldOut.predictions)

	tested := final.fit("tuned").predict()
	test := p.reportTest(tested, tuned)
	p.segments(tested)
	plotSteps(r, baseline, first, deviation, forest, tuned, test)

	p.Step("homework-thresholds")
	p.thresholds("test_thresholds", tested, homeworkThresholds)
	p.attempt("homework-group-size", "cv_group_size", logistic(10), with(engineered, "group_size"))
	p.aboveTypicalProject()
}

var alwaysCommonest = mlref.Any(dummy.Classifier{Strategy: dummy.MostFrequent})

func logistic(c float64) mlref.Classifier { return mlref.Any(linear.Logistic{C: c, MaxIter: 1000}) }

func generate(r *lessons.Run) *frame.Frame {
	r.Step("generate")
	rng := random.New(seed.Of(r))
	b := drawBoard(rng, listings.Of(r))
	r.Rows("first_prices", frame.New(frame.Floats("price", b.honestPrice[:5])))
	r.Data("generated", b.table())
	r.Record("generated_frauds", stats.Sum(b.fraud))

	r.Step("dirty")
	dirty, meant := b.spoil(rng)
	r.Rows("typos", frame.New(frame.Floats("meant", meant)))
	r.Data("dirty", dirty)
	return dirty
}

func setTestAside(r *lessons.Run, dirty *frame.Frame) *project {
	r.Step("clean")
	table := clean(r, dirty)
	r.Data("clean", table)

	r.Step("split")
	p := split(r, table, randomState.Of(r))
	r.Data("train", p.train.Drop("fraud", "listing"))
	r.Data("test", p.test.Drop("fraud", "listing"))
	p.balance("classes", part{"all", table}, part{"train", p.train}, part{"test", p.test})
	return p
}

type part struct {
	name string
	*frame.Frame
}

func byPrice(table *frame.Frame) (unpriced, priced part) {
	return part{"unpriced", table.Filter(table.Missing("price"))}, part{"priced", table.DropMissing("price")}
}

func (p *project) balance(name string, parts ...part) {
	table := p.Table(name, "part", "rows", "frauds", "honest", "fraud_share", "honest_share")
	for _, part := range parts {
		fraud := part.Ints("fraud")
		frauds, share := stats.Sum(fraud), stats.Mean(fraud)
		table.Add(part.name, part.Len(), frauds, part.Len()-frauds, share, 1-share)
	}
}

func (p *project) explore() {
	p.Step("explore")
	unpriced, priced := byPrice(p.train)
	p.balance("by_price", unpriced, priced)
	columns := with(raw, "complaints")
	correlations := p.train.Select(columns...).CorrWith(p.train.Floats("fraud"))
	p.Frame("correlations", frame.New(frame.Texts("column", columns), frame.Floats("with_fraud", correlations)))
	p.Record("highest_price", stats.Max(priced.Floats("price")))
}

func (p *project) attempt(step, name string, model mlref.Classifier, numbers []string) scores {
	p.Step(step)
	return p.detector(model, numbers, categories).crossValidate(name).mean(lessons.BinaryScoring).record(p.Run, name)
}

func (p *project) engineer() {
	p.Step("features")
	p.addFeatures()
	added := []string{"typical_price", "deviation", "price_known", "group_size"}
	p.Data("train_features", p.train.Select(added...))
	p.Data("test_features", p.test.Select(added...))
}

func (p *project) tune() {
	p.Step("logistic-grid")
	grid := selection.Product([]float64{0.1, 1, 10}, []bool{false, true}, func(c float64, balanced bool) linear.Logistic {
		return linear.Logistic{C: c, Balanced: balanced, MaxIter: 1000}
	})
	build := func(l linear.Logistic) pipeline { return p.detector(mlref.Any(l), engineered, categories).pipeline() }
	search := lessons.Must(selection.GridSearchOver(grid, build, p.train, p.labels(p.train), p.folds(), selection.F1))

	table := p.Table("grid", "setting", "c", "f1")
	for i, l := range grid {
		table.Add(setting(l), l.C, search.Scores[i].Mean())
	}
	p.Record("best_setting", setting(search.BestCandidate()))
	p.Record("best_c", search.BestCandidate().C)
}

func setting(l linear.Logistic) string {
	if l.Balanced {
		return fmt.Sprint(l.C, " balanced")
	}
	return fmt.Sprint(l.C, " plain")
}

func (p *project) studyErrors(heldOut predictions) {
	p.Step("errors")
	truth, predicted := heldOut.truth, heldOut.predicted()
	outcomes := metrics.Tally(truth, predicted)
	recordConfusion(p.Run, "cv_confusion", outcomes)
	outcomeTable(p.Run, "cv_pooled", "part").Add(outcomeRow(outcomes, "train")...)

	groups := [2][2]string{{"cleared", "false_alarm"}, {"missed", "caught"}}
	judged := p.train.With(
		frame.Texts("group", mlref.Zip(truth, predicted, func(is, said int) string { return groups[is][said] })),
		frame.Bools("wrong", mlref.Zip(truth, predicted, func(is, said int) bool { return is != said })),
		frame.Bools("unpriced", p.train.Missing("price")),
	)
	p.Frame("error_groups", judged.GroupBy("group").Agg(
		frame.Size().As("listings"), frame.Sum("unpriced"), frame.Median("deviation"), frame.Median("account_age"),
	))

	unpriced, priced := byPrice(judged)
	table := p.Table("errors", "part", "rows", "share_of_rows", "errors", "share_of_errors", "error_rate")
	for _, part := range []part{{"all", judged}, unpriced, priced} {
		errors := stats.Sum(part.Ints("wrong"))
		table.Add(part.name, part.Len(), ratio(part.Len(), judged.Len()),
			errors, ratio(errors, outcomes.FP+outcomes.FN), ratio(errors, part.Len()))
	}

	alarms := priced.Where(func(row frame.Row) bool { return row.Text("group") == "false_alarm" }).
		SortByDescending("deviation").
		Select("listing", "model", "year", "price", "typical_price", "deviation", "account_age")
	p.Frame("priced_false_alarms", frame.Derive(alarms, "ratio", func(row frame.Row) float64 {
		return row.Float("price") / row.Float("typical_price")
	}))
}

func ratio(part, whole int) float64 { return float64(part) / float64(whole) }

func (p *project) chooseThreshold(heldOut predictions) {
	p.Step("thresholds")
	cuts := []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}
	outcomes := p.thresholds("thresholds", heldOut, cuts)
	p.Record("best_threshold", cuts[stats.ArgMax(mlref.Map(outcomes, metrics.Outcomes.F1))])
	plotThresholds(p.Run, cuts, outcomes)
}

func (p *project) thresholds(name string, predicted predictions, cuts []float64) []metrics.Outcomes {
	table := outcomeTable(p.Run, name, "threshold")
	return mlref.Map(cuts, func(cut float64) metrics.Outcomes {
		outcomes := predicted.outcomesAt(cut)
		table.Add(outcomeRow(outcomes, cut)...)
		return outcomes
	})
}

func (p *project) reportTest(tested predictions, promised scores) scores {
	p.Step("test")
	test, outcomes := tested.score(lessons.BinaryScoring).record(p.Run, "test"), tested.outcomesAt(0.5)
	recordConfusion(p.Run, "test_confusion", outcomes)
	p.Record("cv_minus_test_f1", promised.f1-test.f1)
	plotConfusion(p.Run, outcomes)
	return test
}

func (p *project) segments(tested predictions) {
	p.Step("segments")
	unpriced, priced := byPrice(p.test.With(frame.Ints("predicted", tested.predicted())))
	table := outcomeTable(p.Run, "segments", "segment", "share")
	for _, segment := range []part{priced, unpriced} {
		var outcomes metrics.Outcomes // A small board may have no unpriced listing in its test part.
		if segment.Len() > 0 {
			outcomes = metrics.Tally(segment.Ints("fraud"), segment.Ints("predicted"))
		}
		table.Add(outcomeRow(outcomes, segment.name, ratio(segment.Len(), p.test.Len()))...)
	}
}
