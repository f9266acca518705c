package pitfalls

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// A workflow is one way from a table to a score. With its flags unset it is
// the right way; each flag is one of the text's mistakes.
type workflow struct {
	*lessons.Run
	table       *frame.Frame
	model       mlref.Classifier
	randomState uint32

	encoding                            encoding
	unstratified                        bool
	fitOnAll, refitOnTest, unscaledTest bool
}

type encoding int

const (
	oneHot       encoding = iota
	inOrder               // plans by rank, though regions have none
	alphabetical          // what LabelEncoder does to each column
)

func labels(table *frame.Frame) []int { return table.Ints("segment") }

func (w workflow) preparation(scaler preprocess.StandardScaler) compose.Columns {
	encode := compose.Categories(categories, lessons.Choose(w.Run, preprocess.OneHot{IgnoreUnknown: true}))
	switch w.encoding {
	case inOrder:
		orders := map[string][]string{"plan": plans, "region": regions}
		encode = compose.Categories(categories, preprocess.Ordinal{Categories: orders})
	case alphabetical:
		encode = compose.Categories(categories, preprocess.Ordinal{})
	}
	return compose.Columns{compose.Numbers(numbers, compose.Chain(preprocess.Imputer{}, scaler)), encode}
}

func (w workflow) pipeline() compose.Pipeline[*frame.Frame, int] {
	prepare := w.preparation(preprocess.StandardScaler{})
	if w.fitOnAll {
		return compose.Pipe(compose.Frozen(lessons.Must(prepare.Fit(w.table))), w.model)
	}
	return compose.Pipe(prepare, w.model)
}

// incomeFill is the value that the final model puts in place of a missing income.
func (w workflow) incomeFill() float64 {
	seen, _ := w.split()
	if w.fitOnAll {
		seen = w.table
	}
	return seen.Column("income").Mean()
}

func (w workflow) split() (train, test *frame.Frame) {
	holdout := lessons.Choose(w.Run, selection.Holdout{Stratify: !w.unstratified, RandomState: w.randomState})
	split := lessons.Must(selection.TrainTestSplit(w.table, labels(w.table), holdout))
	return split.TrainX, split.TestX
}

func (w workflow) folds() selection.Splitter {
	return lessons.Choose(w.Run, selection.StratifiedKFold{Shuffle: true, RandomState: w.randomState})
}

// judged is a fitted model, and the rows to score it on.
type judged struct {
	model mlref.Model[*frame.Frame, int]
	rows  *frame.Frame
}

func (w workflow) run() (train, test judged) {
	train.rows, test.rows = w.split()
	fitted := lessons.Must(w.pipeline().Fit(train.rows, labels(train.rows)))
	onTest := *fitted
	switch {
	case w.refitOnTest:
		onTest.Prepare = lessons.Must(w.preparation(preprocess.StandardScaler{}).Fit(test.rows))
	case w.unscaledTest:
		unscaled := w.preparation(preprocess.StandardScaler{NoMean: true, NoStd: true})
		onTest.Prepare = lessons.Must(unscaled.Fit(train.rows))
	}
	train.model, test.model = fitted, &onTest
	return train, test
}

func (w workflow) test() judged {
	_, test := w.run()
	return test
}

func (j judged) score(metric func(truth, predicted []int) float64) float64 {
	return metric(labels(j.rows), lessons.Must(j.model.Predict(j.rows)))
}

func (j judged) accuracy() float64 {
	return lessons.Must(metrics.Score(j.model, j.rows, labels(j.rows)))
}

func (j judged) probabilities() *mlref.Matrix {
	return lessons.Must(mlref.Probabilities(j.model, j.rows))
}

func (j judged) logLoss() float64 {
	return metrics.MulticlassLogLoss(labels(j.rows), j.probabilities(), mlref.Classes(j.model))
}
