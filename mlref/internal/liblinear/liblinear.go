// Package liblinear has the solvers of Fan, Chang, Hsieh, Wang and Lin,
// "LIBLINEAR: a library for large linear classification" (2008). Each takes the
// steps of scikit-learn's edition of that library and stops at the same one.
//
// They all minimise a penalty on w plus Σ costᵢ·loss(signᵢ·w·xᵢ). There is no
// separate intercept: the caller appends a constant feature.
package liblinear

import (
	"github.com/coursecheck/coursecheck/mlref"
)

// A Problem is two classes to separate.
type Problem struct {
	X       *mlref.Matrix
	Signs   []float64 // +1 or −1 for each sample
	Costs   []float64 // C times the weight of each sample
	Tol     float64
	MaxIter int
	// Shuffler orders the coordinates of the solvers that take one at a time.
	Shuffler *Shuffler
}

// A Solver returns the weights and the number of iterations that it took.
type Solver func(p Problem) (w []float64, iterations int)

// negligible is the size below which liblinear takes a step or a slope for zero.
const negligible = 1e-12

// primalTol returns the share of its first size to which the gradient must
// fall. The rarer one class is, the smaller that share.
func (p Problem) primalTol() float64 {
	positive := mlref.Count(p.Signs, 1)
	return p.Tol * float64(max(min(positive, len(p.Signs)-positive), 1)) / float64(len(p.Signs))
}

// sweep calls visit on each of the active coordinates, and returns those for
// which it said true. The others move behind them, so that slicing the result
// to its full length brings them back. The literature calls this shrinking.
func sweep(active []int, visit func(coordinate int) (keep bool)) []int {
	for k := 0; k < len(active); {
		if visit(active[k]) {
			k++
			continue
		}
		last := len(active) - 1
		active[k], active[last] = active[last], active[k]
		active = active[:last]
	}
	return active
}
