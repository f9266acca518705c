package preprocess

import (
	"cmp"
	"errors"
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// FeatureScores are a statistic and its p-value for each feature, tested alone
// against the target.
type FeatureScores struct{ Scores, PValues []float64 }

// FClassif is each feature's one-way analysis of variance between the
// classes: the mean square between them over the mean square within. As in
// scikit-learn, a constant feature scores NaN or rounding noise.
func FClassif[Y cmp.Ordered](x *mlref.Matrix, y []Y) (_ FeatureScores, err error) {
	defer check.Named("preprocess.FClassif", &err)
	sums, squares, sizes, err := classSums(x, y)
	if err != nil {
		return FeatureScores{}, err
	}
	n, between, within := float64(len(y)), float64(len(sizes)-1), float64(len(y)-len(sizes))

	totals, scores := stats.ColumnSums(sums), stats.ColumnSums(squares)
	for j, total := range totals {
		explained := 0.0
		for k, size := range sizes {
			explained += sums.At(k, j) * sums.At(k, j) / size
		}
		explained -= total * total / n
		scores[j] = (explained / between) / ((scores[j] - total*total/n - explained) / within)
	}
	return FeatureScores{scores, fTails(scores, between, within)}, nil
}

// FRegression is the F statistic of each feature's correlation r with the
// target: (n - 2)·r² / (1 - r²). A constant feature scores 0.
func FRegression(x *mlref.Matrix, y []float64) (_ FeatureScores, err error) {
	defer check.Named("preprocess.FRegression", &err)
	if err := checkTargets(x, y); err != nil {
		return FeatureScores{}, err
	}
	mean := stats.Mean(y)
	centred := mlref.Map(y, func(v float64) float64 { return v - mean })
	totals, err := addUp(x, check.Samples, 3, func(totals, block *mlref.Matrix, first int) {
		addProducts(totals, block, x.Row(0), centred[first:])
	})
	if err != nil {
		return FeatureScores{}, err
	}
	n, targetSpread, scores := float64(len(y)), kernel.Dot(centred, centred), make([]float64, x.Width())
	for j := range scores {
		sum, squares, covariance := totals.At(0, j), totals.At(1, j), totals.At(2, j)
		if r2 := min(covariance/(squares-sum*sum/n)*covariance/targetSpread, 1); r2 > 0 {
			scores[j] = orElse(min(r2/(1-r2)*(n-2), math.MaxFloat64), 0)
		}
	}
	return FeatureScores{scores, fTails(scores, 1, n-2)}, nil
}

// addProducts adds up each feature, its square and its product with y. Dense
// features are measured from an origin among them, so that little is lost to rounding.
func addProducts(totals, x *mlref.Matrix, origin, y []float64) {
	sums, squares, products := totals.Row(0), totals.Row(1), totals.Row(2)
	for i, target := range y[:x.Len()] {
		sparse := x.Sparse()
		if sparse == nil {
			kernel.AddMoments(sums, squares, products, x.Row(i), origin, target)
			continue
		}
		columns, values := sparse.Row(i)
		for k, j := range columns {
			sums[j] += values[k]
			squares[j] += float64(values[k] * values[k])
			products[j] += float64(values[k] * target)
		}
	}
}

// Chi2 is Pearson's statistic for each feature of counts, against the totals
// that the sizes of the classes would predict.
func Chi2[Y cmp.Ordered](x *mlref.Matrix, y []Y) (_ FeatureScores, err error) {
	defer check.Named("preprocess.Chi2", &err)
	observed, _, sizes, err := classSums(x, y)
	switch {
	case err != nil:
		return FeatureScores{}, err
	case len(sizes) < 2:
		return FeatureScores{}, errors.New("only one class")
	case vector.AnyNegative(x):
		return FeatureScores{}, errors.New("a feature is negative")
	}
	scores := make([]float64, x.Width())
	for j, total := range stats.ColumnSums(observed) {
		for k, size := range sizes {
			expected := float64(size / float64(len(y)) * total)
			scores[j] += (observed.At(k, j) - expected) * (observed.At(k, j) - expected) / expected
		}
	}
	return FeatureScores{scores, mlref.Map(scores, func(score float64) float64 {
		if math.IsNaN(score) {
			return score
		}
		return mathext.GammaIncRegComp(float64(len(sizes)-1)/2, score/2)
	})}, nil
}

// classSums adds up each feature, and its square, within each class.
func classSums[Y cmp.Ordered](x *mlref.Matrix, y []Y) (sums, squares *mlref.Matrix, sizes []float64, err error) {
	if err := checkTargets(x, y); err != nil {
		return nil, nil, nil, err
	}
	classes, codes := mlref.Unique(y)
	count := len(classes)
	sizes = make([]float64, count)
	for _, k := range codes {
		sizes[k]++
	}
	totals, err := addUp(x, check.Samples, 2*count, func(totals, block *mlref.Matrix, first int) {
		for i, k := range codes[first:][:block.Len()] {
			addRow(totals.Row(k), totals.Row(count+k), block, i)
		}
	})
	if err != nil {
		return nil, nil, nil, err
	}
	rows := mlref.Range(2 * count)
	return totals.Take(rows[:count]), totals.Take(rows[count:]), sizes, nil
}

func addRow(sums, squares []float64, x *mlref.Matrix, i int) {
	if sparse := x.Sparse(); sparse != nil {
		columns, values := sparse.Row(i)
		for k, j := range columns {
			sums[j] += values[k]
			squares[j] += float64(values[k] * values[k])
		}
		return
	}
	squares = squares[:len(sums)]
	for j, v := range x.Row(i)[:len(sums)] {
		sums[j] += v
		squares[j] += float64(v * v)
	}
}

func checkTargets[Y any](x *mlref.Matrix, y []Y) error {
	if err := check.Shape(x); err != nil {
		return err
	}
	return check.Targets(x.Len(), y)
}

// fTails returns the chance of exceeding each score under the F distribution.
func fTails(scores []float64, d1, d2 float64) []float64 {
	return mlref.Map(scores, func(f float64) float64 {
		switch {
		case !(f >= 0 && d1 > 0 && d2 > 0):
			return math.NaN()
		case f < 1: // Here the argument of the form below would round towards 1.
			return 1 - mathext.RegIncBeta(d1/2, d2/2, d1*f/(d1*f+d2))
		}
		return mathext.RegIncBeta(d2/2, d1/2, d2/(d1*f+d2))
	})
}
