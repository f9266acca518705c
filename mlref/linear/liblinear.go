package linear

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/liblinear"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// The solvers multiply four features together, and that must not overflow.
const largestSquares = 1e120

// A liblinearPlan is the settings of a fit by one of liblinear's solvers, with no defaults left.
type liblinearPlan struct {
	solve        liblinear.Solver
	c, tol       float64
	maxIter      int
	classWeights []float64
	bias         float64 // the constant feature that carries the intercept; zero for none
	randomState  uint32
}

// fit separates each class from the rest. It also returns the most iterations that any class took.
func (plan liblinearPlan) fit(x *mlref.Matrix, y labels, weights []float64) (b Boundary, iterations int, err error) {
	if math.IsInf(plan.c, 0) {
		return b, 0, errors.New("the solver needs a penalty, so C must be finite")
	}
	// liblinear groups the samples by class, and drops those without weight.
	byClass := make([][]int, len(y.classes))
	for i, code := range y.codes {
		if (weights == nil || weights[i] > 0) && plan.classWeights[code] > 0 {
			byClass[code] = append(byClass[code], i)
		}
	}
	if k := slices.IndexFunc(byClass, func(rows []int) bool { return rows == nil }); k >= 0 {
		return b, 0, fmt.Errorf("the weight of class %d is 0", y.classes[k])
	}
	rows := slices.Concat(byClass...)
	if y.codes = mlref.Take(y.codes, rows); weights != nil {
		weights = mlref.Take(weights, rows)
	}
	problem := liblinear.Problem{
		X: withConstant(x, rows, plan.bias), Tol: plan.tol, MaxIter: plan.maxIter,
		Shuffler: liblinear.NewShuffler(plan.randomState),
	}

	if values := vector.Stored(problem.X); kernel.Dot(values, values) > largestSquares {
		return b, 0, errors.New("the features are too large for the solver: scale them")
	}

	b = newBoundary(y, x.Width())
	for k := range b.Intercept {
		problem.Signs, problem.Costs = y.againstRest(k, plan.classWeights, nil)
		floats.Scale(plan.c, problem.Costs)
		if weights != nil { // last, for liblinear's rounding
			floats.Mul(problem.Costs, weights)
		}
		w, taken := plan.solve(problem)
		if !leastsq.Finite(w) {
			return b, 0, errOverflow
		}
		copy(b.Coef.Row(k), w)
		b.Intercept[k], iterations = plan.bias*w[len(w)-1], max(iterations, taken)
	}
	return b, iterations, nil
}

// withConstant returns some rows of x, with one more column that holds the constant, unless that is zero.
func withConstant(x *mlref.Matrix, rows []int, constant float64) *mlref.Matrix {
	if constant == 0 {
		return x.Take(rows)
	}
	values := make([]float64, 0, len(vector.Stored(x))+len(rows))
	for _, i := range rows {
		values = append(append(values, vector.Row(x, i).Values...), constant)
	}
	if x.Sparse() == nil {
		return mlref.NewMatrix(len(rows), x.Width()+1, values)
	}
	starts, columns := make([]int, len(rows)+1), make([]int32, 0, len(values))
	for k, i := range rows {
		columns = append(append(columns, vector.Row(x, i).Places...), int32(x.Width()))
		starts[k+1] = len(columns)
	}
	return mlref.NewSparse(x.Width()+1, &mlref.Sparse{Starts: starts, Columns: columns, Values: values})
}
