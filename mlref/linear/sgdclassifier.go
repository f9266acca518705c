package linear

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// SGDClassifier is an [SGDRegressor] for classes. The fields with no comment are
// described there. With more than two classes, it fits each against the rest.
type SGDClassifier struct {
	Loss    Loss // zero means Hinge
	Epsilon *float64

	Penalty Penalty
	Alpha   *float64
	L1Ratio *float64

	LearningRate Schedule // zero means Optimal
	Eta0         float64
	PowerT       *float64 // nil means 0.5

	Tol       *float64
	Patience  int
	MaxIter   int
	AllEpochs bool

	Balanced    bool            // weigh each class by the inverse of its share
	ClassWeight map[int]float64 // weighs the classes that it names
	NoIntercept bool
	NoShuffle   bool
	RandomState uint32
}

// An SGDModel is a fitted [SGDClassifier] or [Perceptron].
type SGDModel struct {
	Boundary
	Iterations int  // the most epochs that any class took
	Converged  bool // whether every class did, in the sense of [IterativeModel]

	loss  Loss
	steps int
}

// Fit finds the coefficients.
func (c SGDClassifier) Fit(x *mlref.Matrix, y []int) (*SGDModel, error) {
	return c.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's step.
func (c SGDClassifier) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *SGDModel, err error) {
	defer check.Named("linear.SGDClassifier", &err)
	x = lastbits.Nudge(x)
	return c.fit(x, y, weights)
}

// PartialFit is [SGDRegressor.PartialFit] for classes. The first call must list all
// the classes that any batch will have. Later calls may pass nil.
func (c SGDClassifier) PartialFit(
	earlier *SGDModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *SGDModel, err error) {
	defer check.Named("linear.SGDClassifier", &err)
	x = lastbits.Nudge(x)
	return c.partialFit(earlier, x, y, classes, weights)
}

func (c SGDClassifier) fit(x *mlref.Matrix, y []int, weights []float64) (*SGDModel, error) {
	labels, err := readLabels(x, y, weights)
	if err != nil {
		return nil, err
	}
	return c.advance(&SGDModel{Boundary: newBoundary(labels, x.Width())}, x, labels, weights)
}

func (c SGDClassifier) partialFit(
	earlier *SGDModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *SGDModel, err error) {
	if c.Balanced {
		return nil, errors.New("one batch cannot tell how to balance the classes: set ClassWeight, not Balanced")
	}
	if err := cmp.Or(check.Training(x, y), check.Weights(len(y), weights)); err != nil {
		return nil, err
	}
	var batch labels
	if earlier != nil {
		batch.classes = earlier.classes
	}
	if batch.classes, batch.codes, err = classweight.Batch(batch.classes, classes, y); err != nil {
		return nil, err
	}
	if len(batch.classes) < 2 {
		return nil, fmt.Errorf("the only class is %d", batch.classes[0])
	}
	if earlier == nil {
		earlier = &SGDModel{Boundary: newBoundary(batch, x.Width())}
	}
	if err := check.Width(x, earlier.Coef.Width()); err != nil {
		return nil, err
	}
	c.MaxIter = 1
	return c.advance(earlier, x, batch, weights)
}

// advance runs a descent from each of a model's scores.
func (c SGDClassifier) advance(from *SGDModel, x *mlref.Matrix, labels labels, weights []float64) (*SGDModel, error) {
	classWeights, err := labels.classWeights(c.Balanced, c.ClassWeight, nil)
	if err != nil {
		return nil, err
	}
	plan, err := SGDRegressor{
		Loss: cmp.Or(c.Loss, Hinge), Epsilon: c.Epsilon, Penalty: c.Penalty, Alpha: c.Alpha, L1Ratio: c.L1Ratio,
		LearningRate: cmp.Or(c.LearningRate, Optimal), Eta0: c.Eta0, PowerT: cmp.Or(c.PowerT, new(0.5)),
		Tol: c.Tol, Patience: c.Patience, MaxIter: c.MaxIter, AllEpochs: c.AllEpochs,
		NoIntercept: c.NoIntercept, NoShuffle: c.NoShuffle,
	}.plan(x)
	if err != nil {
		return nil, err
	}

	seeds := shuffleSeeds(c.RandomState, labels.scores())
	runs, err := parallel.Map(len(seeds), func(k int) (*IterativeModel, error) {
		signs, weights := labels.againstRest(k, classWeights, weights)
		start := IterativeModel{Model: Model{from.Coef.Row(k), from.Intercept[k]}, steps: from.steps}
		return plan.run(start, x, signs, weights, seeds[k])
	})
	if err != nil {
		return nil, err
	}
	model := &SGDModel{Boundary: newBoundary(labels, x.Width()), Converged: true, loss: plan.loss}
	for k, run := range runs {
		copy(model.Coef.Row(k), run.Coef)
		model.Intercept[k], model.steps = run.Intercept, max(model.steps, run.steps)
		model.Iterations, model.Converged = max(model.Iterations, run.Iterations), model.Converged && run.Converged
	}
	return model, nil
}

// shuffleSeeds draws a seed for each run as scikit-learn does, which gives each
// class a stream of its own and spends that stream's first draw elsewhere.
func shuffleSeeds(randomState uint32, runs int) []uint32 {
	streams := []int{int(randomState)}
	if runs > 1 {
		streams = random.NewLegacy(randomState).Randint(0, math.MaxInt32, runs)
	}
	return mlref.Map(streams, func(seed int) uint32 {
		stream := random.NewLegacy(uint32(seed))
		stream.IntN(math.MaxInt32 - 1)
		return uint32(stream.IntN(math.MaxInt32))
	})
}

// PredictProba returns the probability of each class for each sample. Only
// [LogLoss] and [ModifiedHuber] give any; for the others, the error wraps
// [errors.ErrUnsupported].
func (m *SGDModel) PredictProba(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("linear.SGDClassifier", &err)
	if m.loss != LogLoss && m.loss != ModifiedHuber {
		return nil, fmt.Errorf("probabilities need LogLoss or ModifiedHuber: %w", errors.ErrUnsupported)
	}
	scores, err := m.DecisionFunction(x)
	if err != nil {
		return nil, err
	}
	chances := scores.Data()
	if m.loss == LogLoss {
		sigmoid(chances)
	} else {
		for i, score := range chances {
			chances[i] = (max(-1, min(score, 1)) + 1) / 2
		}
	}
	if scores.Width() == 1 {
		return withComplement(chances), nil
	}
	normaliseRows(chances, scores.Width())
	return scores, nil
}

// normaliseRows makes each row sum to one. A row of zeros becomes uniform.
func normaliseRows(rows []float64, width int) {
	for row := range slices.Chunk(rows, width) {
		total := 0.0
		for _, v := range row {
			total += v
		}
		for j := range row {
			if total == 0 {
				row[j] = 1 / float64(width)
			} else {
				row[j] /= total
			}
		}
	}
}
