package preprocess

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A FeatureTest scores each feature against targets of type Y, as [FClassif],
// [FRegression] and [Chi2] do. Higher is better, and NaN is worst.
type FeatureTest[Y any] func(x *mlref.Matrix, y []Y) (FeatureScores, error)

// SelectKBest keeps the K features that score highest; of equals, the later.
// It learns from targets, so join it to a model with compose.PipeSupervised.
type SelectKBest[Y cmp.Ordered] struct {
	Score FeatureTest[Y] // nil means [FClassif]
	K     *int           // nil means 10; more than there are keeps all
}

// Fit scores the features.
func (s SelectKBest[Y]) Fit(x *mlref.Matrix, y []Y) (_ *Selection, err error) {
	defer check.Named("preprocess.SelectKBest", &err)
	k := *cmp.Or(s.K, new(10))
	if k < 0 {
		return nil, fmt.Errorf("negative K %d", k)
	}
	return selectFeatures(s.Score, x, y, func(scores []float64) []int {
		return stats.Sort(stats.ArgSort(scores)[max(len(scores)-k, 0):])
	})
}

// SelectPercentile keeps the features that score in the top Percentile; of
// equals, the earlier.
type SelectPercentile[Y cmp.Ordered] struct {
	Score      FeatureTest[Y] // nil means [FClassif]
	Percentile *float64       // nil means 10
}

// Fit scores the features.
func (s SelectPercentile[Y]) Fit(x *mlref.Matrix, y []Y) (_ *Selection, err error) {
	defer check.Named("preprocess.SelectPercentile", &err)
	percent := *cmp.Or(s.Percentile, new(10.0))
	if !(percent >= 0 && percent <= 100) {
		return nil, fmt.Errorf("the Percentile is %v, but must be from 0 to 100", percent)
	}
	return selectFeatures(s.Score, x, y, func(scores []float64) []int {
		if percent == 100 {
			return mlref.Range(len(scores))
		}
		threshold := stats.Quantile(scores, (100-percent)/100)
		kept := mlref.Where(mlref.Map(scores, func(score float64) bool { return score > threshold }))
		tied := mlref.Where(mlref.Map(scores, func(score float64) bool { return score == threshold }))
		room := int(float64(len(scores))*percent/100) - len(kept)
		if room < 0 { // scikit-learn slices by this number, and a negative one counts from the end.
			room += len(tied)
		}
		return stats.Sort(append(kept, tied[:min(max(room, 0), len(tied))]...))
	})
}

// A Selection is a fitted [SelectKBest], [SelectPercentile] or [SelectFromModel].
type Selection struct {
	FeatureScores
	Kept []int // the columns, ascending

	width         int
	allowsMissing bool
}

func selectFeatures[Y cmp.Ordered](
	test FeatureTest[Y], x *mlref.Matrix, y []Y, choose func(scores []float64) []int,
) (*Selection, error) {
	if test == nil {
		test = FClassif
	}
	scored, err := test(x, y)
	if err != nil {
		return nil, err
	}
	if len(scored.Scores) != x.Width() {
		return nil, fmt.Errorf("%d scores for %d features", len(scored.Scores), x.Width())
	}
	ranked := slices.Clone(scored.Scores)
	for j, score := range ranked {
		if math.IsNaN(score) {
			ranked[j] = -math.MaxFloat64
		}
	}
	return &Selection{FeatureScores: scored, Kept: choose(ranked), width: x.Width()}, nil
}

// Transform returns the kept columns.
func (s *Selection) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.Selection", &err)
	validate := check.Samples
	if s.allowsMissing {
		validate = check.SamplesWithMissing
	}
	if x != nil && x.Sparse() != nil {
		if err := cmp.Or(check.Width(x, s.width), validate(x)); err != nil {
			return nil, err
		}
		return takeSparseColumns(x, s.Kept), nil
	}
	return rowMap{validate: validate, fitted: s.width, width: len(s.Kept)}.apply(x, func(out, in []float64) {
		for to, from := range s.Kept[:len(out)] {
			out[to] = in[from]
		}
	})
}
