// Package space measures distances between rows and searches for near ones.
//
// It works in reduced distances, which rank as the true ones do but leave out
// the final root.
package space

import (
	"errors"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A Metric is the power of a Minkowski distance, or one of the constants.
type Metric float64

// The metrics that have names.
const (
	Euclidean Metric = 0
	Manhattan Metric = 1
	Chebyshev Metric = math.MaxFloat64
	Cosine    Metric = -1
)

// Minkowski returns the metric of power p. It fails Check unless p is positive.
func Minkowski(p float64) Metric {
	switch {
	case p == 2:
		return Euclidean
	case p > 0:
		return min(Metric(p), Chebyshev)
	}
	return Metric(math.NaN())
}

// Check refuses an illegal metric.
func Check(m Metric) error {
	if m == Cosine || m >= 0 && m <= Chebyshev {
		return nil
	}
	return errors.New("the power of a Minkowski metric must be positive")
}

// String returns scikit-learn's name for the metric.
func (m Metric) String() string {
	switch m {
	case Euclidean:
		return "euclidean"
	case Manhattan:
		return "manhattan"
	case Chebyshev:
		return "chebyshev"
	case Cosine:
		return "cosine"
	}
	return fmt.Sprintf("minkowski(p=%v)", float64(m))
}

func (m Metric) term() (term kernel.Term, ok bool) {
	switch m {
	case Euclidean:
		return kernel.SquaredDifference, true
	case Manhattan:
		return kernel.AbsoluteDifference, true
	case Chebyshev:
		return kernel.LargestDifference, true
	case Cosine:
		return kernel.Product, true
	}
	return 0, false
}

// Prepare returns x in the form that [Reduced] takes: dense, and for the
// cosine metric with rows of unit length.
func Prepare(m Metric, x *mlref.Matrix) *mlref.Matrix {
	if x = x.Dense(); m != Cosine {
		return x
	}
	unit := mlref.NewMatrix(x.Len(), x.Width(), nil)
	for i := range x.Len() {
		Normalize(unit.Row(i), x.Row(i))
	}
	return unit
}

// Normalize sets dst to v scaled to unit length, or to v if that is zero.
func Normalize(dst, v []float64) {
	length := math.Sqrt(kernel.Dot(v, v))
	if length == 0 {
		length = 1
	}
	for k := range v {
		dst[k] = v[k] / length
	}
}

// Reduced sets dst[i*stride+j] to the reduced distance between row i of a and
// row j of b.
func Reduced(m Metric, dst []float64, stride int, a []float64, b kernel.Panels) {
	cols := b.Width()
	term, ok := m.term()
	if !ok {
		row := make([]float64, cols)
		for j := range b.Len() {
			b.Row(row, j)
			for i := range len(a) / cols {
				dst[i*stride+j] = m.sumOfPowers(a[i*cols:][:cols], row)
			}
		}
		return
	}
	b.Pairs(term, dst, stride, a)
	for i := 0; m == Cosine && i*cols < len(a); i++ {
		row := dst[i*stride:][:b.Len()]
		for j, cosine := range row {
			row[j] = CosineDistance(cosine)
		}
	}
}

// CosineDistance turns a similarity into a distance, which rounding must not
// take out of range.
func CosineDistance(cosine float64) float64 { return min(max(1-cosine, 0), 2) }

// between is [Reduced] for one pair, under any metric but the cosine.
func (m Metric) between(a, b []float64) float64 {
	if term, ok := m.term(); ok {
		return term.Sum(a, b)
	}
	return m.sumOfPowers(a, b)
}

func (m Metric) sumOfPowers(a, b []float64) (sum float64) {
	for k, v := range a {
		sum += power(math.Abs(v-b[k]), float64(m))
	}
	return sum
}

// power is math.Pow, but multiplies for whole powers up to 8, which is faster.
func power(x, p float64) float64 {
	if p > 8 || p != math.Trunc(p) {
		return math.Pow(x, p)
	}
	product := x
	for range int(p) - 1 {
		product = float64(product * x)
	}
	return product
}

func (m Metric) reduce(distance float64) float64 {
	if m == Euclidean {
		return distance * distance
	} else if _, named := m.term(); named {
		return distance
	}
	return power(distance, float64(m))
}

// Expand turns reduced distances into true ones.
func Expand(m Metric, distances []float64) {
	if m == Euclidean {
		kernel.Sqrt(distances, distances)
	} else if _, named := m.term(); !named {
		for i, reduced := range distances {
			distances[i] = math.Pow(reduced, 1/float64(m))
		}
	}
}
