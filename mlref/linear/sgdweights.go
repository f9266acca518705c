package linear

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
)

// Below this, scikit-learn multiplies a common scale into the weights, before they can overflow.
const smallestScale = 1e-9

// scaledWeights are scale·values, so that shrinking them all is one product.
type scaledWeights struct {
	values []float64
	scale  float64
	// The penalty in the stopping rule reads these norms. As in scikit-learn,
	// they cover only the columns of the last sample added.
	squares, lengths float64

	exact bool      // whether to round as scikit-learn does: each product, and sums from left to right
	owed  float64   // the L1 penalty so far on any weight; see truncate
	paid  []float64 // how far it has moved each; nil with no L1 penalty
}

func (w *scaledWeights) dot(x *vector.Vector) float64 {
	if w.exact {
		return float64(x.PlainDot(w.values) * w.scale)
	}
	return x.Dot(w.values) * w.scale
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

func (w *scaledWeights) add(x *vector.Vector, step float64) {
	step /= w.scale
	var squares, lengths float64
	switch values := w.values; {
	case len(x.Values) < len(values):
		for k, j := range x.Places[:len(x.Values)] {
			v := values[j] + float64(x.Values[k]*step)
			values[j], squares = v, squares+v*v
		}
	case w.exact:
		for j, v := range x.Values {
			v = values[j] + float64(v*step)
			values[j], squares = v, squares+v*v
		}
	default:
		kernel.Axpy(step, x.Values, values)
		squares = kernel.Dot(values, values)
	}
	if w.paid != nil {
		for k := range x.Values {
			lengths += math.Abs(w.values[x.Place(k)])
		}
	}
	w.squares, w.lengths = squares*w.scale*w.scale, lengths*w.scale
}

// truncate moves the sample's weights towards zero by the L1 penalty that each
// has yet to pay (Tsuruoka, Tsujii and Ananiadou, 2009).
func (w *scaledWeights) truncate(x *vector.Vector, penalty float64) {
	w.owed += penalty
	for k := range x.Values {
		j := x.Place(k)
		before := w.values[j]
		if before > 0 {
			w.values[j] = max(0, before-(w.owed+w.paid[j])/w.scale)
		} else if before < 0 {
			w.values[j] = min(0, before+(w.owed-w.paid[j])/w.scale)
		}
		w.paid[j] += float64(w.scale * (w.values[j] - before))
	}
}
