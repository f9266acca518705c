package cart

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/xorshift"
)

// A featureDraw picks the features that each node tries, as scikit-learn does. It is
// a shuffle that carries on from node to node, and sets constant features aside.
type featureDraw struct {
	order     []int
	constants []int // in the order found, from the root down
	stream    xorshift.State
}

func (d *featureDraw) reset(features int, seed uint32) {
	d.order, d.constants = slices.Grow(d.order[:0], features), slices.Grow(d.constants[:0], features)[:features]
	for j := range features {
		d.order = append(d.order, j)
	}
	d.stream = xorshift.New(seed)
}

// search tries the wanted number of features, and more until one varies. It is
// told how many are known to be constant, and returns how many are now.
func (d *featureDraw) search(s splitter, best *split, known, wanted int) int {
	// The order has five stretches: the known constants that were drawn, those that
	// were not, the constants found here, the features not yet drawn and, from end
	// onwards, those that were searched.
	order := d.order
	drawn, found, end := 0, 0, len(order)
	for tried := 0; end > known+found && (tried < wanted || tried <= drawn+found); tried++ {
		j := drawn + d.stream.Below(end-found-drawn)
		if j < known {
			order[drawn], order[j] = order[j], order[drawn]
			drawn++
			continue
		}
		j += found
		place := known + found
		if s.search(order[j], best) {
			end--
			place = end
		} else {
			d.constants[place] = order[j]
			found++
		}
		order[place], order[j] = order[j], order[place]
	}
	copy(order, d.constants[:known])
	return known + found
}
