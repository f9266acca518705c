package cart

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/xorshift"
)

// drawing is the splitter of extremely randomised trees (Geurts, Ernst and
// Wehenkel, 2006). It tries one threshold for each feature, drawn evenly between
// the node's least and greatest value. Like [sorting], it keeps the samples in
// scikit-learn's order, but its entries hold [sortable] values in place of ranks.
type drawing struct {
	*orderedSamples
	stream    *xorshift.State
	positions []uint32

	searched    int // the last feature
	leftSamples int // of the best split
}

func (d *drawing) search(feature int, best *split) bool {
	d.searched = feature
	low, high, someMissing := d.gather(feature)
	if low != low || high <= low+featureResolution && !someMissing {
		return false
	}
	draw := float64(d.stream.Below(1 << 31))
	threshold, missing := (float64(high)-float64(low))*draw/math.MaxInt32+float64(low), noneMissing
	if threshold == float64(high) {
		threshold = float64(low)
	}
	if someMissing {
		missing = [...]missingSide{missingRight, missingLeft}[d.stream.Below(2)]
	}
	n := d.partition(threshold, missing)
	if min(n, len(d.node)-n) < d.minLeaf {
		return true
	}
	if score := d.sums.score(d.node, n); score > best.score {
		*best, d.leftSamples = split{score: score, feature: feature, threshold: threshold, missing: missing}, n
	}
	return true
}

// gather gives the node's entries their values of a feature, and returns
// the range of those that are not missing. If all are, low is NaN.
func (d *drawing) gather(feature int) (low, high float32, someMissing bool) {
	values, width, node := d.columns.values[feature:], d.columns.x.Width(), d.node
	// Adding one takes sortableNaN round to zero, and so out of the greatest.
	least, greatest, aboveGreatest := uint32(sortableNaN), uint32(0), uint32(0)
	for i, e := range node {
		v := values[int(e.row())*width]
		node[i] = newEntry(v, e.row())
		least, greatest, aboveGreatest = min(least, v), max(greatest, v), max(aboveGreatest, v+1)
	}
	if least == sortableNaN {
		return float32(math.NaN()), 0, true
	}
	return unsortable(least), unsortable(aboveGreatest - 1), greatest == sortableNaN
}

// partition moves the gathered entries that go left to the front, and returns their number.
func (d *drawing) partition(threshold float64, missing missingSide) int {
	if missing == missingLeft {
		for i, e := range d.node {
			if e.rank() == sortableNaN {
				d.node[i] = newEntry(0, e.row())
			}
		}
	}
	return shedAbove(d.node, sortableAtMost(threshold), d.positions)
}

func (d *drawing) divide(best *split) division {
	if best.feature != d.searched {
		d.gather(best.feature)
		d.partition(best.threshold, best.missing)
	}
	left, right := d.sums.sides(d.node, d.leftSamples)
	return division{d.leftSamples, left, right, best.threshold}
}
