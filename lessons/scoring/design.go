package scoring

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A design is one choice of features, split 70/30. The target is 0 or 1, as a float.
type design struct {
	*lessons.Run
	selection.Split[*mlref.Matrix, float64]
	all         *mlref.Matrix
	randomState uint32
}

func newDesign(r *lessons.Run, table *frame.Frame, randomState uint32) design {
	x := table.Drop("target").Matrix()
	holdout := lessons.Choose(r, selection.Holdout{TestSize: 0.3, RandomState: randomState})
	return design{r, lessons.Must(selection.TrainTestSplit(x, table.Floats("target"), holdout)), x, randomState}
}

type scaler = mlref.Learner[*mlref.Matrix, mlref.Transformer[*mlref.Matrix, *mlref.Matrix]]

// A scaling is how a design's features are scaled, without which their weights cannot be compared.
type scaling struct {
	design
	scaler scaler
	seen   *mlref.Matrix // the rows from which the final model's scaler learns
}

func (d design) scaling() scaling {
	return lessons.Choose(d.Run, scaling{d, lessons.Choose(d.Run, compose.Any(preprocess.StandardScaler{})), d.TrainX})
}

func (s scaling) pipeline(model mlref.Regressor) compose.Pipeline[*mlref.Matrix, float64] {
	return compose.Pipe(s.scaler, model)
}

// A trial is a fitted model, and the applications to test it on.
type trial struct {
	scaling
	fitted *compose.PipelineModel[*mlref.Matrix, float64]
	x      *mlref.Matrix
	y      []float64
}

// A fit is a model's output on the applications that judge it.
type fit struct {
	*lessons.Run
	model         mlref.Model[*mlref.Matrix, float64]
	truth, scores []float64
}

func (d design) fit(model mlref.Regressor) fit {
	s := d.scaling()
	t := lessons.Choose(d.Run, trial{s, lessons.Must(s.pipeline(model).Fit(d.TrainX, d.TrainY)), d.TestX, d.TestY})
	return fit{d.Run, t.fitted.Final, t.y, lessons.Must(t.fitted.Predict(t.x))}
}

func (d design) leastSquares() (fit, *linear.RegressionModel) {
	f := d.fit(mlref.Any(linear.Regression{}))
	return f, f.model.(*linear.RegressionModel)
}

// decide returns the true decisions, and those of granting a loan above a threshold.
func decide(truth, scores []float64, threshold float64) (right, granted []int) {
	above := func(values []float64, limit float64) []int {
		return mlref.Indicator(mlref.Map(values, func(v float64) bool { return v > limit }))
	}
	return above(truth, 0.5), above(scores, threshold)
}

// outputNoise is how far a harmless style may move a model's output. Rounding the scaled features to four decimals
// moves it by about 1e-5, and float32 by less.
const outputNoise = 3e-5

func (f fit) decisions(threshold float64) (right, granted []int) {
	touches := func(score float64) bool { return math.Abs(score-threshold) <= outputNoise }
	f.Require(!slices.ContainsFunc(f.scores, touches), "no output lies at a threshold")
	return decide(f.truth, f.scores, threshold)
}

func (f fit) at(threshold float64) metrics.Outcomes { return metrics.Tally(f.decisions(threshold)) }

func (f fit) rmse() float64 { return metrics.RMSE(f.truth, f.scores) }

var thresholds = stats.RoundAll(stats.Linspace(0, 1, 21), 2)

// A thresholdAim is the score for which a threshold is chosen.
type thresholdAim func(right, granted []int) float64

// bestThreshold returns the position of the lowest threshold with the highest F1.
func (f fit) bestThreshold() int {
	aim := lessons.Choose(f.Run, thresholdAim(lessons.Choose(f.Run, lessons.BinaryScoring).F1))
	return winner(f.Run, mlref.Map(thresholds, func(threshold float64) float64 { return aim(f.decisions(threshold)) }))
}

// winner returns the position of the first of the best scores. A variant is unfit if only rounding parts the best two.
func winner(r *lessons.Run, scores []float64) int {
	sorted := stats.Sort(scores)
	r.Require(sorted[len(sorted)-1]-sorted[len(sorted)-2] > 1e-9, "one setting is clearly the best")
	return stats.ArgMax(scores)
}
