package bayes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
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
	return infer(p, x, 1, func(labels []int, scores []float64) { classweight.Likeliest(labels, scores, p.classes) })
}

// PredictProba returns the probability of each class for each sample.
func (p *posterior) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	k := len(p.classes)
	chances, err := infer(p, x, k, func(chances, scores []float64) {
		kernel.Softmax(scores, k)
		copy(chances, scores)
	})
	if err != nil {
		return nil, err
	}
	return mlref.NewMatrix(x.Len(), k, chances), nil
}

// infer returns so many outputs for each sample, which finish makes from a block's joint log-likelihoods.
func infer[T any](
	p *posterior, x *mlref.Matrix, outputs int, finish func(out []T, scores []float64),
) (_ []T, err error) {
	defer check.Named(p.name, &err)
	if err := cmp.Or(p.unusable, check.Width(x, p.features)); err != nil {
		return nil, err
	}
	out := make([]T, x.Len()*outputs)
	var refused atomic.Bool
	parallel.Workers((x.Len()+rowsPerTask-1)/rowsPerTask, func() func(int) {
		buffer := make([]float64, min(rowsPerTask, x.Len())*len(p.classes))
		return func(block int) {
			from, to := block*rowsPerTask, min((block+1)*rowsPerTask, x.Len())
			scores := buffer[:(to-from)*len(p.classes)]
			p.joint(scores, x, from, to)
			finish(out[from*outputs:to*outputs], scores)
			// Checking a block while it is in the cache saves a trip through memory.
			if !leastsq.Finite(vector.StoredRows(x, from, to)) {
				refused.Store(true)
			}
		}
	})
	if refused.Load() {
		return nil, check.Samples(x)
	}
	return out, nil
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
