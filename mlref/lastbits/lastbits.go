// Package lastbits shows which results would differ on another processor.
//
// Processors round sums differently in the last bit. Most fits do not notice, but a solver that stops early on
// unscaled data, or a choice between two equal scores, can turn that bit into another printed figure. No flag of the
// solver tells such a fit from a sound one, so the only evidence is to fit again with other last bits.
//
// Estimators are plain values that take no context, so the switch is one for the whole process.
package lastbits

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
)

var (
	turn       sync.RWMutex
	multiplier atomic.Uint64 // of the hash that picks each number's step; zero outside Vary
	used       atomic.Bool
)

// Vary runs work while every linear model, support vector machine, k-means, mixture, decomposition and function of
// package linalg gets its samples with other last bits, which the seed picks. It reports whether work fitted any.
// It waits for every other call of Vary and [Exact], so none may be made inside another.
func Vary(seed uint64, work func()) (fitted bool) {
	turn.Lock()
	defer turn.Unlock()
	used.Store(false)
	multiplier.Store(rand.NewPCG(seed, 0).Uint64() | 1)
	defer multiplier.Store(0)
	work()
	return used.Load()
}

// Exact runs work while no [Vary] does.
func Exact(work func()) {
	turn.RLock()
	defer turn.RUnlock()
	work()
}

// Nudge is what a fit calls on its samples. Outside [Vary] it returns them as they are. Inside, it returns a copy in
// which each number has moved to a neighbouring float, or not. Equal numbers stay equal, and zero stays zero.
func Nudge(x *mlref.Matrix) *mlref.Matrix {
	hash := multiplier.Load()
	if hash == 0 || x == nil {
		return x
	}
	used.Store(true)
	nudge := func(v float64) float64 {
		if v == 0 || !(math.Abs(v) < math.MaxFloat64) {
			return v
		}
		bits := math.Float64bits(v)
		return math.Float64frombits(bits + (bits*hash>>56)%3 - 1)
	}
	if s := x.Sparse(); s != nil {
		return mlref.NewSparse(x.Width(), &mlref.Sparse{
			Starts: s.Starts, Columns: s.Columns, Values: mlref.Map(s.Values, nudge),
		})
	}
	return mlref.NewMatrix(x.Len(), x.Width(), mlref.Map(x.Data(), nudge))
}
