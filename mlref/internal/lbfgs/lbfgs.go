// Package lbfgs minimises a smooth function along the path that SciPy's
// L-BFGS-B takes with no bounds and scikit-learn's settings.
package lbfgs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// These are SciPy's settings as scikit-learn calls it.
const (
	corrections = 10           // past steps that shape the next (maxcor)
	maxTrials   = 50           // of one line search (maxls)
	flat        = 64 * 0x1p-52 // a step that gains less than this share of the value ends the search (ftol)
)

// An Objective returns its value at x and fills in its gradient there.
type Objective func(x, gradient []float64) float64

// A Result says where and how the search ended.
type Result struct {
	X          []float64
	Iterations int
	Converged  bool
}

// Minimize starts from zero and stops when no entry of the gradient exceeds
// tol, when the value no longer falls, or after maxIter steps.
//
// It drives gonum's two-loop recursion itself: optimize.Minimize hands every
// evaluation to another goroutine, which costs as much as a small fit.
func Minimize(objective Objective, dim int, tol float64, maxIter int) Result {
	s := search{objective: objective, here: newLocation(dim), next: newLocation(dim), direction: make([]float64, dim)}
	s.here.F = objective(s.here.X, s.here.Gradient)
	memory := optimize.LBFGS{Store: corrections}
	iterations, remembers, levelled := 0, false, false
	for iterations < maxIter && !levelled && !(floats.Norm(s.here.Gradient, math.Inf(1)) <= tol) {
		step := 1.0
		if remembers {
			memory.NextDirection(s.here, s.direction)
		} else if unit := memory.InitDirection(s.here, s.direction); iterations == 0 {
			step = unit
		}
		if !s.along(step) {
			if !remembers {
				return Result{s.here.X, iterations, false}
			}
			remembers = false // try again, straight downhill
			continue
		}
		iterations++
		levelled = s.here.F-s.next.F <= flat*max(math.Abs(s.here.F), math.Abs(s.next.F), 1)
		s.here, s.next, remembers = s.next, s.here, true
	}
	return Result{s.here.X, iterations, iterations < maxIter}
}

type search struct {
	objective  Objective
	here, next *optimize.Location
	direction  []float64
}

func newLocation(dim int) *optimize.Location {
	zeros := make([]float64, dim)
	return &optimize.Location{X: zeros, Gradient: slices.Clone(zeros)}
}

// along searches the line from here in the direction, and leaves the point that it finds in next.
func (s *search) along(step float64) bool {
	slope := kernel.Dot(s.here.Gradient, s.direction)
	if !(slope < 0 && step > 0) {
		return false
	}
	// These are the constants of the line search in L-BFGS-B.
	line := optimize.MoreThuente{DecreaseFactor: 1e-3, CurvatureFactor: 0.9, StepTolerance: 0.1, MaximumStep: 1e10}
	line.Init(s.here.F, slope, step)
	for range maxTrials {
		floats.AddScaledTo(s.next.X, s.here.X, step, s.direction)
		s.next.F = s.objective(s.next.X, s.next.Gradient)
		op, next, err := line.Iterate(s.next.F, kernel.Dot(s.next.Gradient, s.direction))
		if err != nil || op == optimize.MajorIteration {
			return true
		}
		step = next
	}
	return false
}
