package cart

import (
	"math"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// As in scikit-learn, no split falls between two values if adding this to the lower,
// in single precision, reaches the higher.
const featureResolution float32 = 1e-7

// Columns are training samples with each value replaced by its rank, which is
// all that the search for a split needs. Many trees may share them.
type Columns struct {
	x       *mlref.Matrix
	columns []column
	levels  int // the most that any column has
	// originals gives the result of [findOriginals], which only regression trees ask for.
	originals func() []uint32

	// For random splits, the [sortable] values, row by row, take the place of the ranks.
	values []uint32
}

// A column numbers its distinct float32 values, its levels, from zero upwards.
// NaN is the level above all others.
type column struct {
	byRow   []uint32 // each row's level
	levels  uint32
	missing uint32 // the level of NaN, whether or not any row has it

	// A level is crowded if it lies within featureResolution of the next. Few are.
	crowded bitmap
	starts  []uint32 // the crowded levels, in order
	reach   []uint32 // for each of those, the highest level that is so close
	widest  uint32   // the most levels that any reach spans
}

func rank(x *mlref.Matrix) *Columns {
	rows, width := x.Dims()
	c := &Columns{x: x, columns: make([]column, width)}
	parallel.Workers(width, func() func(int) {
		order, spare := make([]entry, rows), make([]entry, rows)
		return func(j int) { c.columns[j] = newColumn(radixSort(readColumn(x, j, order), spare)) }
	})
	for _, column := range c.columns {
		c.levels = max(c.levels, int(column.levels))
	}
	c.originals = sync.OnceValue(func() []uint32 { return findOriginals(c.columns) })
	return c
}

func unranked(x *mlref.Matrix) *Columns {
	values := make([]uint32, x.Len()*x.Width())
	parallel.Blocks(x.Len(), BlockRows, func(from, to int) {
		for i := from; i < to; i++ {
			row := values[i*x.Width():]
			for j, v := range x.Row(i) {
				row[j] = sortable(float32(v))
			}
		}
	})
	return &Columns{x: x, values: values}
}

// newColumn takes the rows in order of their sortable values.
func newColumn(order []entry) column {
	c := column{levels: 1}
	for i := 1; i < len(order); i++ {
		c.levels += uint32(bit(order[i].rank() != order[i-1].rank()))
	}
	c.missing = c.levels - uint32(bit(order[len(order)-1].rank() == sortableNaN))
	c.byRow = number(order)
	c.findCrowded(order[:c.missing])
	return c
}

// number returns each row's level, and moves one entry of each level to the front.
func number(order []entry) []uint32 {
	byRow, level, previous := make([]uint32, len(order)), 0, order[0].rank()
	for _, e := range order {
		level += bit(e.rank() != previous)
		byRow[e.row()], order[level], previous = uint32(level), e, e.rank()
	}
	return byRow
}

func (c *column) findCrowded(distinct []entry) {
	c.crowded = make(bitmap, c.levels/64+1)
	high := 0
	for low, e := range distinct {
		limit := sortable(unsortable(e.rank()) + featureResolution)
		high = max(high, low)
		for high+1 < len(distinct) && distinct[high+1].rank() <= limit {
			high++
		}
		if high > low {
			c.crowded.add(uint32(low))
			c.starts, c.reach = append(c.starts, uint32(low)), append(c.reach, uint32(high))
			c.widest = max(c.widest, uint32(high-low))
		}
	}
}

// inseparable reports whether two levels, low <= high, count as one value.
func (c *column) inseparable(low, high uint32) bool {
	return high-low <= c.widest && (low == high || c.reaches(low, high))
}

func (c *column) reaches(low, high uint32) bool {
	if !c.crowded.has(low) {
		return false
	}
	i, _ := slices.BinarySearch(c.starts, low)
	return high <= c.reach[i]
}

// threshold returns the point halfway between two rows' values of a feature,
// or infinity if the higher is missing.
func (c *Columns) threshold(feature int, lowRow, highRow uint32) float64 {
	low, high := float32(c.x.At(int(lowRow), feature)), float32(c.x.At(int(highRow), feature))
	if high != high {
		return math.Inf(1)
	}
	return float64(low)/2 + float64(high)/2
}
