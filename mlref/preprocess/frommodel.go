package preprocess

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// The selectors here judge features by a fitted model: by its Coef or its
// FeatureImportances. They learn from targets, so join them to a model with
// compose.PipeSupervised.

// SelectFromModel keeps the features whose importance reaches a threshold. A
// linear model's importance is the sum of a feature's absolute coefficients.
type SelectFromModel[Y any] struct {
	Estimator mlref.Estimator[*mlref.Matrix, Y] // see [mlref.Any]
	// Threshold computes the threshold from the importances, as stats.Median
	// does. Nil means 1e-5 for an estimator with the L1 penalty, and otherwise
	// the mean.
	Threshold   func(importances []float64) float64
	MaxFeatures int // keep at most this many, the earlier of equals; 0 means no limit
}

// Fit fits the estimator. The selection's Scores are the importances.
func (s SelectFromModel[Y]) Fit(x *mlref.Matrix, y []Y) (_ *Selection, err error) {
	defer check.Named("preprocess.SelectFromModel", &err)
	model, importances, err := fitImportances(s.Estimator, x, y, math.Abs)
	if err != nil {
		return nil, err
	}
	if s.MaxFeatures < 0 || s.MaxFeatures > x.Width() {
		return nil, fmt.Errorf("MaxFeatures is %d, but there are %d features", s.MaxFeatures, x.Width())
	}
	threshold := stats.Mean(importances)
	if s.Threshold != nil {
		threshold = s.Threshold(importances)
	} else if path, isPath := any(model).(*linear.PathModel); isPath && path.L1Ratio == 1 || hasL1Penalty(s.Estimator) {
		threshold = 1e-5
	}
	best := stats.ArgSort(mlref.Map(importances, func(v float64) float64 { return -v }))[:cmp.Or(s.MaxFeatures, x.Width())]
	kept := slices.DeleteFunc(best, func(j int) bool { return importances[j] < threshold })
	return &Selection{FeatureScores{Scores: importances}, stats.Sort(kept), x.Width(), hasMissing(x)}, nil
}

func hasL1Penalty(estimator any) bool {
	switch e := estimator.(type) {
	case interface{ Unwrap() any }:
		return hasL1Penalty(e.Unwrap())
	case linear.Lasso:
		return true
	case linear.ElasticNet:
		return e.L1Ratio != nil && *e.L1Ratio == 1
	case linear.Logistic:
		return e.L1Ratio == 1
	case linear.SVC:
		return e.Penalty == linear.L1
	case linear.SGDClassifier:
		return e.Penalty == linear.L1
	case linear.SGDRegressor:
		return e.Penalty == linear.L1
	case linear.Perceptron:
		return e.Penalty == linear.L1
	}
	return false
}

// RFE is recursive feature elimination: it drops the least important features
// and refits, until few enough are left (Guyon and others, "Gene selection for
// cancer classification", 2002). A linear model's importance is the sum of a
// feature's squared coefficients.
type RFE[Y any] struct {
	Estimator        mlref.Estimator[*mlref.Matrix, Y] // see [mlref.Any]
	FeaturesToSelect int                               // 0 means half
	Step             int                               // how many to drop at a time; 0 means 1
}

// An RFEModel is a fitted [RFE]. It has no Scores.
type RFEModel[Y any] struct {
	Selection
	Ranking []int                         // 1 for a kept feature, 2 for the last to be dropped, and so on
	Model   mlref.Model[*mlref.Matrix, Y] // fitted on the kept features
}

// Fit eliminates features.
func (r RFE[Y]) Fit(x *mlref.Matrix, y []Y) (_ *RFEModel[Y], err error) {
	defer check.Named("preprocess.RFE", &err)
	if err := check.SamplesWithMissing(x); err != nil {
		return nil, err
	}
	wanted, step := cmp.Or(r.FeaturesToSelect, x.Width()/2), cmp.Or(r.Step, 1)
	if x.Width() < 2 || wanted < 0 || step < 0 {
		return nil, fmt.Errorf("cannot keep %d of %d features in steps of %d", wanted, x.Width(), step)
	}
	m := &RFEModel[Y]{Ranking: slices.Repeat([]int{1}, x.Width())}
	m.Selection = Selection{Kept: mlref.Range(x.Width()), width: x.Width(), allowsMissing: hasMissing(x)}
	for {
		features, err := m.Transform(x)
		if err != nil {
			return nil, err
		}
		var importances []float64
		m.Model, importances, err = fitImportances(r.Estimator, features, y, func(v float64) float64 { return v * v })
		if err != nil {
			return nil, err
		}
		if len(m.Kept) <= wanted {
			return m, nil
		}
		m.Kept = stats.Sort(mlref.Take(m.Kept, stats.ArgSort(importances)[min(step, len(m.Kept)-wanted):]))
		for j := range m.Ranking {
			if _, kept := slices.BinarySearch(m.Kept, j); !kept {
				m.Ranking[j]++
			}
		}
	}
}

// fitImportances fits the estimator, and adds up the size of each feature's coefficients.
func fitImportances[Y any](
	estimator mlref.Estimator[*mlref.Matrix, Y], x *mlref.Matrix, y []Y, size func(float64) float64,
) (model mlref.Model[*mlref.Matrix, Y], importances []float64, err error) {
	if estimator == nil {
		return nil, nil, errors.New("no Estimator")
	}
	if model, err = estimator.Fit(x, y); err != nil {
		return nil, nil, err
	}
	coefficients := coefficientsOf(model)
	if len(coefficients) == 0 || len(coefficients)%x.Width() != 0 {
		return nil, nil, fmt.Errorf("%T has neither Coef nor FeatureImportances", model)
	}
	sizes := mlref.NewMatrix(len(coefficients)/x.Width(), x.Width(), mlref.Map(coefficients, size))
	return model, stats.ColumnSums(sizes), nil
}

// hasMissing reports whether x has a NaN. If the estimator could learn from
// such samples, the selection lets NaN through.
func hasMissing(x *mlref.Matrix) bool { return check.Samples(x) != nil }

// coefficientsOf returns one or more rows of a number for each feature, or nil.
func coefficientsOf(model any) []float64 {
	if m, ok := model.(interface{ FeatureImportances() []float64 }); ok {
		return m.FeatureImportances()
	}
	// Coef is a field, which no interface can ask for.
	fields := reflect.Indirect(reflect.ValueOf(model))
	if fields.Kind() != reflect.Struct || !fields.FieldByName("Coef").IsValid() {
		return nil
	}
	switch coef := fields.FieldByName("Coef").Interface().(type) {
	case []float64:
		return coef
	case *mlref.Matrix:
		if coef != nil {
			return coef.Data()
		}
	}
	return nil
}
