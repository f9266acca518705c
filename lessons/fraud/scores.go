package fraud

import (
	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// predictions are the true classes of some listings, and a model's probabilities of the positive class.
type predictions struct {
	truth         []int
	probabilities []float64
}

// predicted returns the likelier class of each listing. As in scikit-learn, a tie goes to the negative one.
func (p predictions) predicted() []int {
	return mlref.Indicator(mlref.Map(p.probabilities, func(probability float64) bool { return probability > 0.5 }))
}

func (p predictions) outcomesAt(threshold float64) metrics.Outcomes {
	return metrics.Tally(p.truth, metrics.Threshold(p.probabilities, threshold))
}

// scores are the text's four and the log-loss, which moves with any change to a fit, even one that flips no prediction.
type scores struct{ f1, precision, recall, accuracy, logLoss float64 }

func (p predictions) score(by lessons.Scoring) scores {
	predicted := p.predicted()
	return scores{
		f1:        by.F1(p.truth, predicted),
		precision: by.Precision(p.truth, predicted),
		recall:    by.Recall(p.truth, predicted),
		accuracy:  metrics.Accuracy(p.truth, predicted),
		logLoss:   by.LogLoss(p.truth, p.probabilities),
	}
}

// A validation is the out-of-fold predictions for the training part, and the folds that made them.
type validation struct {
	predictions
	folds []selection.Fold
}

// mean scores each fold apart, and returns the mean of each score.
func (v validation) mean(by lessons.Scoring) scores {
	folds := mlref.Map(v.folds, func(fold selection.Fold) scores {
		return predictions{mlref.Take(v.truth, fold.Test), mlref.Take(v.probabilities, fold.Test)}.score(by)
	})
	mean := func(score func(scores) float64) float64 { return stats.Mean(mlref.Map(folds, score)) }
	return scores{
		f1:        mean(func(s scores) float64 { return s.f1 }),
		precision: mean(func(s scores) float64 { return s.precision }),
		recall:    mean(func(s scores) float64 { return s.recall }),
		accuracy:  mean(func(s scores) float64 { return s.accuracy }),
		logLoss:   mean(func(s scores) float64 { return s.logLoss }),
	}
}

var solverNoise = golden.Tolerance{
	Row: "log_loss", Relative: 1e-7, Reason: "L-BFGS amplifies last-bit noise along its path",
}

func (s scores) record(r *lessons.Run, name string) scores {
	r.Table(name, "score", "value").
		Add("f1", s.f1).Add("precision", s.precision).Add("recall", s.recall).
		Add("accuracy", s.accuracy).Add("log_loss", s.logLoss).Loosen(solverNoise)
	return s
}

// outcomeTable starts a table whose rows end with [outcomeRow]'s cells.
func outcomeTable(r *lessons.Run, name string, leading ...string) lessons.Table {
	counts := with(leading, "rows", "positives", "alarms", "caught", "missed", "false_alarms")
	return r.Table(name, with(counts, "precision", "recall", "f1")...)
}

func outcomeRow(o metrics.Outcomes, leading ...any) []any {
	row := append(leading, o.Total(), o.TP+o.FN, o.TP+o.FP, o.TP, o.FN, o.FP)
	if o.Total() == 0 {
		return append(row, nil, nil, nil)
	}
	return append(row, o.Precision(), o.Recall(), o.F1())
}

func recordConfusion(r *lessons.Run, name string, o metrics.Outcomes) {
	r.Table(name, "truth", "said_honest", "said_fraud").Add("honest", o.TN, o.FP).Add("fraud", o.FN, o.TP)
}
