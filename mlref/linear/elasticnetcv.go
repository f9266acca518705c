package linear

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// ElasticNetCV is an [ElasticNet] that picks its penalty by cross-validated
// squared error. In each fold it goes from the strongest penalty to the
// weakest, starting each fit from the last (Friedman, Hastie and Tibshirani,
// 2010).
type ElasticNetCV struct {
	L1Ratios []float64 // to choose from; nil means 0.5 alone
	// Alphas are the penalties to choose from. Nil means a geometric grid of
	// NumAlphas (zero means 100), from the weakest that leaves no coefficient
	// down to Eps (zero means 1e-3) times that.
	Alphas    []float64
	NumAlphas int
	Eps       float64
	CV        selection.Splitter // nil means five folds, in order

	NoIntercept bool
	Positive    bool
	Tol         *float64
	MaxIter     int
}

// LassoCV is a [Lasso] that picks its penalty as [ElasticNetCV] does. The fields
// are described there.
type LassoCV struct {
	Alphas    []float64
	NumAlphas int
	Eps       float64
	CV        selection.Splitter

	NoIntercept bool
	Positive    bool
	Tol         *float64
	MaxIter     int
}

// A PathModel is a fitted [ElasticNetCV] or [LassoCV].
type PathModel struct {
	IterativeModel
	Alpha, L1Ratio float64
	Paths          []Path // one for each L1 ratio
}

// A Path is the penalties tried at one L1 ratio, from the strongest down.
type Path struct {
	L1Ratio float64
	Alphas  []float64
	MSE     *mlref.Matrix // a row for each alpha, a column for each fold
}

// Fit picks the penalty, then fits all the samples with it.
func (l LassoCV) Fit(x *mlref.Matrix, y []float64) (*PathModel, error) {
	return l.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error, held out or not.
func (l LassoCV) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *PathModel, err error) {
	defer check.Named("linear.LassoCV", &err)
	x = lastbits.Nudge(x)
	return ElasticNetCV{
		L1Ratios: []float64{1}, Alphas: l.Alphas, NumAlphas: l.NumAlphas, Eps: l.Eps, CV: l.CV,
		NoIntercept: l.NoIntercept, Positive: l.Positive, Tol: l.Tol, MaxIter: l.MaxIter,
	}.fit(x, y, weights)
}

// Fit picks the penalty, then fits all the samples with it.
func (e ElasticNetCV) Fit(x *mlref.Matrix, y []float64) (*PathModel, error) {
	return e.FitWeighted(x, y, nil)
}

// FitWeighted is Fit with a weight for each sample's squared error, held out or not.
func (e ElasticNetCV) FitWeighted(x *mlref.Matrix, y, weights []float64) (_ *PathModel, err error) {
	defer check.Named("linear.ElasticNetCV", &err)
	x = lastbits.Nudge(x)
	return e.fit(x, y, weights)
}

func (e ElasticNetCV) fit(x *mlref.Matrix, y, weights []float64) (*PathModel, error) {
	rule, err := e.resolve()
	if err != nil {
		return nil, err
	}
	p, err := newProblem(x, y, weights, e.NoIntercept)
	if err != nil {
		return nil, err
	}
	folds, err := selection.Folds(e.CV, y)
	if err != nil {
		return nil, err
	}
	for f, fold := range folds {
		if weights != nil && (totalWeight(weights, fold.Train) == 0 || totalWeight(weights, fold.Test) == 0) {
			return nil, fmt.Errorf("one side of fold %d has no weight", f)
		}
	}
	result := &PathModel{Paths: e.paths(p, len(folds))}
	parallel.For(len(folds), func(f int) {
		// Weights pick the training rows without copying them.
		inFold := make([]float64, len(y))
		for _, i := range folds[f].Train {
			inFold[i]++
		}
		for i, weight := range weights {
			inFold[i] *= weight
		}
		train := newDescent(leastsq.New(x, y, inFold, !e.NoIntercept), rule)
		for _, path := range result.Paths {
			for a, mse := range heldOutErrors(path.follow(train), x, y, weights, folds[f].Test) {
				path.MSE.Row(a)[f] = mse
			}
		}
	})

	least := math.Inf(1)
	for _, path := range result.Paths {
		for a, alpha := range path.Alphas {
			if mse := stats.Mean(path.MSE.Row(a)); mse < least {
				least, result.Alpha, result.L1Ratio = mse, alpha, path.L1Ratio
			}
		}
	}
	if math.IsInf(least, 1) {
		return nil, errOverflow
	}
	final, err := newDescent(p, rule).fit(result.Alpha, result.L1Ratio)
	if err != nil {
		return nil, err
	}
	result.IterativeModel = *final
	return result, nil
}

// resolve checks the settings and fills in their defaults.
func (e *ElasticNetCV) resolve() (descentRule, error) {
	var s settings
	if e.L1Ratios == nil {
		e.L1Ratios = []float64{0.5}
	}
	if e.CV == nil {
		e.CV = selection.KFold{}
	}
	s.require(len(e.L1Ratios) > 0, "L1Ratios", "empty", "nil or hold a ratio")
	for _, ratio := range e.L1Ratios {
		s.fraction("one of L1Ratios", &ratio, 0)
		s.require(ratio > 0 || e.Alphas != nil, "one of L1Ratios", ratio, "positive unless Alphas are given")
	}
	if e.Alphas != nil {
		s.require(len(e.Alphas) > 0, "Alphas", "empty", "nil or hold a penalty")
		s.require(e.NumAlphas == 0 && e.Eps == 0, "NumAlphas or Eps", "set", "left out when Alphas are given")
	}
	for _, alpha := range e.Alphas {
		s.nonNegative("one of Alphas", &alpha, 0)
	}
	e.NumAlphas, e.Eps = s.count("NumAlphas", e.NumAlphas, 100), s.positive("Eps", e.Eps, 1e-3)
	s.require(e.Eps <= 1, "Eps", e.Eps, "at most 1")
	rule := newDescentRule(&s, e.Tol, e.MaxIter, e.Positive)
	return rule, s.err
}

// paths lists the penalties to try. The steepest slope at zero gives the weakest that leaves no coefficient.
func (e ElasticNetCV) paths(p *leastsq.Problem, folds int) []Path {
	steepest := 0.0
	for _, slope := range p.TransposeTimes(p.Y) {
		if steepest = max(steepest, slope); !e.Positive {
			steepest = max(steepest, -slope)
		}
	}
	return mlref.Map(e.L1Ratios, func(ratio float64) Path {
		alphas := stats.Sort(e.Alphas)
		slices.Reverse(alphas)
		if e.Alphas == nil {
			alphas = e.grid(steepest / (p.Total * ratio))
		}
		return Path{ratio, alphas, mlref.NewMatrix(len(alphas), folds, nil)}
	})
}

func (e ElasticNetCV) grid(strongest float64) []float64 {
	const negligible = 1e-15 // the resolution of a float64, and the least penalty that scikit-learn tries
	if strongest <= negligible {
		return slices.Repeat([]float64{negligible}, e.NumAlphas)
	}
	alphas := stats.Logspace(math.Log10(strongest), math.Log10(strongest*e.Eps), e.NumAlphas)
	alphas[len(alphas)-1], alphas[0] = strongest*e.Eps, strongest
	return alphas
}

// follow returns the model at each penalty.
func (path Path) follow(d *descent) []Model {
	for j := range d.w {
		d.set(j, 0)
	}
	return mlref.Map(path.Alphas, func(alpha float64) Model {
		d.solve(alpha, path.L1Ratio)
		return Model{slices.Clone(d.w), d.problem.Intercept(d.w)}
	})
}

func totalWeight(weights []float64, rows []int) float64 {
	if weights == nil {
		return float64(len(rows))
	}
	return stats.Sum(mlref.Take(weights, rows))
}

// heldOutErrors returns each model's weighted mean squared error on the given rows.
func heldOutErrors(models []Model, x *mlref.Matrix, y, weights []float64, rows []int) []float64 {
	total := totalWeight(weights, rows)
	errs, buffer := make([]float64, len(models)), make([]float64, blockRows)
	for block := range slices.Chunk(rows, blockRows) {
		samples, from := x, block[0]
		if !consecutive(block) {
			samples, from = x.Take(block), 0
		}
		targets, misses := mlref.Take(y, block), buffer[:len(block)]
		for k, model := range models {
			leastsq.RowProducts(misses, samples, from, model.Coef, model.Intercept)
			kernel.Axpy(-1, targets, misses)
			if weights != nil {
				for at, i := range block {
					misses[at] *= math.Sqrt(weights[i])
				}
			}
			errs[k] += kernel.Dot(misses, misses) / total
		}
	}
	return errs
}

func consecutive(rows []int) bool {
	for k, i := range rows {
		if i != rows[0]+k {
			return false
		}
	}
	return true
}
