package linear

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A sample is a row's values, and their columns if the matrix is sparse.
type sample struct {
	columns []int32
	values  []float64
	sparse  bool
}

func (s *sample) column(k int) int {
	if s.sparse {
		return int(s.columns[k])
	}
	return k
}

// dot adds from left to right, as scikit-learn does.
func (s *sample) dot(w []float64) (sum float64) {
	if s.sparse {
		for k, j := range s.columns {
			sum += float64(s.values[k] * w[j])
		}
		return sum
	}
	for j, v := range s.values {
		sum += float64(v * w[j])
	}
	return sum
}

// Below this, scikit-learn multiplies a common scale into the weights, before they can overflow.
const smallestScale = 1e-9

// scaledWeights are scale·values, so that shrinking them all is one product.
type scaledWeights struct {
	values []float64
	scale  float64
	// The penalty in the stopping rule reads these norms. As in scikit-learn,
	// they cover only the columns of the last sample added.
	squares, lengths float64

	unfused bool      // round each product, for scikit-learn's very bits
	owed    float64   // the L1 penalty so far on any weight; see truncate
	paid    []float64 // how far it has moved each; nil with no L1 penalty
}

func (w *scaledWeights) shrink(factor float64) {
	w.scale, w.squares, w.lengths = w.scale*factor, w.squares*factor*factor, w.lengths*factor
	if w.scale < smallestScale {
		w.settle()
	}
}

func (w *scaledWeights) settle() {
	floats.Scale(w.scale, w.values)
	w.scale = 1
}

func (w *scaledWeights) add(x *sample, step float64) {
	step /= w.scale
	var squares, lengths float64
	if x.sparse {
		for k, j := range x.columns {
			v := w.values[j] + float64(x.values[k]*step)
			w.values[j], squares, lengths = v, squares+v*v, lengths+math.Abs(v)
		}
	} else {
		if w.unfused {
			addRounded(step, x.values, w.values)
		} else {
			kernel.Axpy(step, x.values, w.values)
		}
		if squares = kernel.Dot(w.values, w.values); w.paid != nil {
			lengths = floats.Norm(w.values, 1)
		}
	}
	w.squares, w.lengths = squares*w.scale*w.scale, lengths*w.scale
}

func addRounded(alpha float64, x, y []float64) {
	y = y[:len(x)]
	for j, v := range x {
		y[j] += float64(alpha * v)
	}
}

// truncate moves the sample's weights towards zero by the L1 penalty that each
// has yet to pay (Tsuruoka, Tsujii and Ananiadou, 2009).
func (w *scaledWeights) truncate(x *sample, penalty float64) {
	w.owed += penalty
	for k := range x.values {
		j := x.column(k)
		before := w.values[j]
		if before > 0 {
			w.values[j] = max(0, before-(w.owed+w.paid[j])/w.scale)
		} else if before < 0 {
			w.values[j] = min(0, before+(w.owed-w.paid[j])/w.scale)
		}
		w.paid[j] += float64(w.scale * (w.values[j] - before))
	}
}
