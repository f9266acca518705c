package bayes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// So many rows stay in the cache while each class is scored, and are worth handing to another core.
const rowsPerTask = 1024

// A posterior turns a model's joint log-likelihoods into predictions.
type posterior struct {
	name     string
	classes  []int
	features int
	joint    joint
	unusable error // why the model cannot predict, if it cannot
}

// A joint writes log P(x, class) for the rows from one up to another.
type joint func(scores []float64, x *mlref.Matrix, from, to int)

// Classes returns the sorted labels, which name the columns of the probabilities.
func (p *posterior) Classes() []int { return p.classes }

// Predict returns the most probable class of each sample.
func (p *posterior) Predict(x *mlref.Matrix) ([]int, error) {
	scores, err := p.scores(x, func([]float64, int) {})
	if err != nil {
		return nil, err
	}
	labels := make([]int, x.Len())
	for i := range labels {
		labels[i] = p.classes[stats.ArgMax(scores.Row(i))]
	}
	return labels, nil
}

// PredictProba returns the probability of each class for each sample.
func (p *posterior) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	return p.scores(x, kernel.Softmax)
}

func (p *posterior) scores(x *mlref.Matrix, finish func(scores []float64, classes int)) (_ *mlref.Matrix, err error) {
	defer check.Named(p.name, &err)
	if err := cmp.Or(p.unusable, check.Query(x, p.features)); err != nil {
		return nil, err
	}
	k := len(p.classes)
	scores := mlref.NewMatrix(x.Len(), k, nil)
	parallel.Blocks(x.Len(), rowsPerTask, func(from, to int) {
		block := scores.Data()[from*k : to*k]
		p.joint(block, x, from, to)
		finish(block, k)
	})
	return scores, nil
}

// priors returns a copy of the given priors or, for nil, each class's share.
func priors(given, sizes []float64) ([]float64, error) {
	switch total := stats.Sum(sizes); {
	case given == nil:
		return mlref.Map(sizes, func(size float64) float64 { return size / total }), nil
	case len(given) != len(sizes):
		return nil, fmt.Errorf("%d priors for %d classes", len(given), len(sizes))
	case !finiteNonNegative(stats.Min(given)) || !finiteNonNegative(stats.Max(given)) || stats.Max(given) == 0:
		return nil, fmt.Errorf("the priors %v must be finite, not negative and not all zero", given)
	}
	return slices.Clone(given), nil
}

func finiteNonNegative(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }
