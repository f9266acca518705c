package ensemble

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// boosting holds the settings of either kind of gradient boosting.
type boosting BoostingRegressor

// prepareBoosting checks the settings and the data.
func prepareBoosting[Y any](b boosting, x *mlref.Matrix, y []Y, weights []float64) (*booster, error) {
	t := &booster{x: x, weights: weights, stages: cmp.Or(b.Stages, 100), rate: 0.1, subsample: cmp.Or(b.Subsample, 1)}
	if b.LearningRate != nil {
		t.rate = *b.LearningRate
	}
	if !(t.rate >= 0) || math.IsInf(t.rate, 0) {
		return nil, fmt.Errorf("LearningRate is %v, want at least 0", t.rate)
	}
	if !(t.subsample > 0 && t.subsample <= 1) {
		return nil, fmt.Errorf("a Subsample of %v, want above 0 and at most 1", t.subsample)
	}
	if err := cmp.Or(checkMembers("Stages", t.stages), check.Samples(x)); err != nil {
		return nil, err
	}
	t.stream = random.NewLegacy(b.RandomState)
	columns, limits, err := cart.Prepare(x, y, weights, cart.Limits{
		MaxDepth: cmp.Or(b.MaxDepth, 3), MinSamplesSplit: b.MinSamplesSplit, MinSamplesLeaf: b.MinSamplesLeaf,
		MaxLeafNodes: b.MaxLeafNodes, MinImpurityDecrease: b.MinImpurityDecrease, MaxFeatures: b.MaxFeatures,
		CCPAlpha: b.CCPAlpha,
	})
	if weights == nil {
		t.weights = slices.Repeat([]float64{1}, x.Len())
	}
	t.growers.New = func() any { return cart.NewGrower(columns, limits) }
	return t, err
}

// A booster is one fit in progress.
type booster struct {
	x               *mlref.Matrix
	weights         []float64
	stages          int
	rate, subsample float64
	stream          *random.Legacy
	growers         sync.Pool
}

func (b *booster) boost(loss loss) (Boosted, error) {
	start, rows := loss.start(b.weights), b.x.Len()
	model := Boosted{Start: start, LearningRate: b.rate}
	scores := mlref.Map(start, func(score float64) []float64 { return slices.Repeat([]float64{score}, rows) })
	residuals := mlref.Map(scores, slices.Clone)
	bag, weights, losses := mlref.Range(rows), b.weights, make([]float64, rows)
	for stage := range b.stages {
		if b.subsample < 1 {
			bag, weights = b.drawBag()
		}
		if slices.Max(weights) == 0 {
			return model, fmt.Errorf("stage %d drew only samples of zero weight", stage)
		}
		loss.residuals(scores, residuals)
		seeds := mlref.Map(start, func(float64) uint32 { return cart.Seed(b.stream) })
		trees, err := parallel.Map(len(start), func(k int) (*tree.Tree, error) {
			grower := b.growers.Get().(*cart.Grower)
			defer b.growers.Put(grower)
			t := grower.Regress(residuals[k], weights, seeds[k])
			leaves, err := t.Apply(b.x)
			if err != nil {
				return nil, err
			}
			loss.refine(t, k, leaves, bag, residuals[k], weights)
			addScaled(scores[k], 1, b.rate, t, leaves)
			return t, nil
		})
		if err != nil {
			return model, err
		}
		model.Stages = append(model.Stages, trees)
		loss.losses(scores, losses)
		model.TrainScore = append(model.TrainScore, average(losses, weights))
	}
	return model, nil
}

// drawBag returns the rows of one stage, and weights that are zero elsewhere.
// It is algorithm S of Knuth, TAOCP volume 2, section 3.4.2.
func (b *booster) drawBag() (bag []int, weights []float64) {
	rows := b.x.Len()
	size := max(1, int(b.subsample*float64(rows)))
	bag, weights = make([]int, 0, size), make([]float64, rows)
	for row, u := range b.stream.Rand(rows) {
		if u*float64(rows-row) < float64(size-len(bag)) {
			bag, weights[row] = append(bag, row), b.weights[row]
		}
	}
	return bag, weights
}

// addScaled adds a tree's values to every stride-th score.
func addScaled[L int | uint32](scores []float64, stride int, rate float64, t *tree.Tree, leaves []L) {
	values := t.Values.Data()
	for i, leaf := range leaves {
		scores[i*stride] += float64(rate * values[leaf])
	}
}

// Boosted is what either kind of gradient boosting learns. A sample's score k
// is Start[k] plus LearningRate times its values in tree k of each stage.
type Boosted struct {
	Start        []float64
	LearningRate float64
	Stages       [][]*tree.Tree
	// TrainScore is the loss on each stage's own samples after that stage: the
	// mean squared error, twice the log-loss of two classes, or that of more.
	TrainScore []float64
}

// FeatureImportances returns each feature's share of the squared error that
// all the trees' splits remove.
func (m *Boosted) FeatureImportances() []float64 {
	return importances(slices.Concat(m.Stages...), cart.Decreases)
}

func (m *Boosted) scores(x *mlref.Matrix) (*mlref.Matrix, error) {
	return m.advance(x, nil, m.Stages)
}

// advance returns the scores that some stages make of earlier ones, or of the
// start if those are nil.
func (m *Boosted) advance(x *mlref.Matrix, earlier []float64, stages [][]*tree.Tree) (*mlref.Matrix, error) {
	outputs := len(m.Start)
	start := slices.Repeat(m.Start, cart.BlockRows)
	var incomplete atomic.Bool
	scores, err := cart.Predict(x, stages[0][0], outputs, func(b *cart.Block, scores []float64) {
		if !b.Complete() {
			incomplete.Store(true)
		}
		if earlier == nil {
			copy(scores, start)
		} else {
			copy(scores, earlier[b.From*outputs:])
		}
		for _, trees := range stages {
			for k, t := range trees {
				addScaled(scores[k:], outputs, m.LearningRate, t, b.Leaves(t))
			}
		}
	})
	if incomplete.Load() {
		return nil, check.Samples(x)
	}
	if err != nil {
		return nil, err
	}
	return mlref.NewMatrix(x.Len(), outputs, scores), nil
}

// staged returns what predict makes of the scores after each stage.
func staged[T any](m *Boosted, x *mlref.Matrix, predict func(scores *mlref.Matrix) T) ([]T, error) {
	var earlier []float64
	results := make([]T, len(m.Stages))
	for i := range results {
		scores, err := m.advance(x, earlier, m.Stages[i:i+1])
		if err != nil {
			return nil, err
		}
		earlier, results[i] = scores.Data(), predict(scores)
	}
	return results, nil
}
