package selection

import (
	"errors"
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
)

// A Scorer judges a model on one fold; higher is better. The usual ones are
// ready, such as [Accuracy] and [NegRMSE]. [Metric], [Loss], [Ranking] and
// [Probability] make one from a function of package metrics, or of your own.
type Scorer[Y any] func(trial *Trial[Y]) (float64, error)

// A Trial is a fitted model and the samples to judge it on. Its functions
// compute on first use and share their results between scorers, which must not
// change them.
type Trial[Y any] struct {
	Model   any   // what the estimator's Fit returns
	Classes []Y   // of a classifier: the columns of Probabilities
	Rows    []int // where these samples stand among all
	Truth   []Y

	Predicted     func() ([]Y, error)
	Probabilities func() (*mlref.Matrix, error)
	Decisions     func() (*mlref.Matrix, error)

	training *Trial[Y]
}

// Metric scores predictions with a metric that rises as they improve:
// Metric(metrics.F1). For one that falls, use [Loss].
func Metric[Y any](metric func(truth, predicted []Y) float64) Scorer[Y] {
	return func(trial *Trial[Y]) (float64, error) {
		predicted, err := trial.Predicted()
		if err != nil {
			return 0, err
		}
		return metric(trial.Truth, predicted), nil
	}
}

// Metrics returns the [Metric] of each function.
func Metrics[Y any](metrics ...func(truth, predicted []Y) float64) []Scorer[Y] {
	return mlref.Map(metrics, Metric)
}

// Loss scores predictions with minus an error: Loss(metrics.RMSE) is
// scikit-learn's "neg_root_mean_squared_error".
func Loss[Y any](loss func(truth, predicted []Y) float64) Scorer[Y] { return Negated(Metric(loss)) }

// Negated turns a scorer for which lower is better into a proper one:
// Negated(Probability(metrics.LogLoss)).
func Negated[Y any](scorer Scorer[Y]) Scorer[Y] {
	return func(trial *Trial[Y]) (float64, error) {
		score, err := scorer(trial)
		return -score, err
	}
}

// OnTraining applies a scorer to each fold's training samples, as
// return_train_score does.
func OnTraining[Y any](scorer Scorer[Y]) Scorer[Y] {
	return func(trial *Trial[Y]) (float64, error) { return scorer(trial.training) }
}

// Probability scores a binary classifier's probability of its greater class:
// Probability(metrics.Brier).
func Probability(metric func(truth []int, probability []float64) float64) Scorer[int] {
	return func(trial *Trial[int]) (float64, error) {
		probabilities, err := trial.Probabilities()
		if err != nil {
			return 0, err
		}
		return scoreLastColumn(trial, probabilities, metric)
	}
}

// Ranking scores a binary classifier's decision function or, if it has none,
// its [Probability]: Ranking(metrics.AUC) is scikit-learn's "roc_auc".
func Ranking(metric func(truth []int, scores []float64) float64) Scorer[int] {
	return func(trial *Trial[int]) (float64, error) {
		decisions, err := trial.Decisions()
		if errors.Is(err, errors.ErrUnsupported) {
			return Probability(metric)(trial)
		} else if err != nil {
			return 0, err
		}
		return scoreLastColumn(trial, decisions, metric)
	}
}

// scoreLastColumn gives the metric labels of 0 and 1, so that it knows the
// positive class even in a fold that holds only one.
func scoreLastColumn(trial *Trial[int], scores *mlref.Matrix, metric func([]int, []float64) float64) (float64, error) {
	if len(trial.Classes) != 2 {
		return 0, fmt.Errorf("a binary scorer, but the model has %d classes", len(trial.Classes))
	}
	positive := mlref.Map(trial.Truth, func(label int) bool { return label == trial.Classes[1] })
	return metric(mlref.Indicator(positive), scores.Col(scores.Width()-1)), nil
}

// ClassProbabilities scores the probabilities of any number of classes:
// ClassProbabilities(metrics.OneVsRestAUC[string]).
func ClassProbabilities[Y any](metric func(truth []Y, probabilities *mlref.Matrix, classes []Y) float64) Scorer[Y] {
	return func(trial *Trial[Y]) (float64, error) {
		probabilities, err := trial.Probabilities()
		if err != nil {
			return 0, err
		}
		return metric(trial.Truth, probabilities, trial.Classes), nil
	}
}
