package frame

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Bins are the intervals that [Column.Cut] sorts numbers into. Set either
// Edges or Count.
type Bins struct {
	Edges         []float64 // ascending
	Count         int       // of equal width, over the range of the data
	Labels        []string  // one for each bin; nil gives pandas' "(0, 10]"
	LeftClosed    bool      // right=False
	IncludeLowest bool      // the first edge belongs to the first bin
}

// Cut returns the label of each number's bin, which is missing outside them
// all. The labels sort and group in the order of the bins, as an ordered
// categorical does with observed=True.
func (c Column) Cut(bins Bins) Column {
	edges := bins.Edges
	if bins.Count > 0 && edges == nil {
		least, greatest := c.Min(), c.Max()
		if unusable(least) || unusable(greatest) {
			return Texts(c.name, make([]string, c.Len())) // There is no range to divide.
		}
		edges = bins.spanning(least, greatest)
	} else if bins.Count != 0 || len(edges) < 2 || !slices.IsSorted(edges) || !distinct(edges) {
		check.Refuse("frame.Cut", "bins need a count or ascending edges, not %d and %v", bins.Count, edges)
	}
	labels := slices.Clone(bins.Labels)
	if labels == nil {
		labels = bins.intervals(edges)
	} else if len(labels) != len(edges)-1 || !distinct(labels) || slices.Contains(labels, "") {
		check.Refuse("frame.Cut", "%d bins need as many distinct labels, not %q", len(edges)-1, labels)
	}

	return Column{name: c.name, kind: Text, codes: bins.assign(c.numbers(), edges), levels: labels, ranked: true}
}

// Quantiles are the intervals that [Column.QCut] sorts numbers into. Set either
// Count or Shares.
type Quantiles struct {
	Count          int       // of equally full bins
	Shares         []float64 // the quantile at each edge, ascending from 0 to 1
	Labels         []string  // as in [Bins]
	DropDuplicates bool      // merge bins whose edges coincide, rather than refuse them
}

// QCut is [Column.Cut] with edges at quantiles of the numbers: qcut.
func (c Column) QCut(bins Quantiles) Column {
	shares := bins.Shares
	if bins.Count > 0 && shares == nil {
		shares = stats.Linspace(0, 1, bins.Count+1)
	} else if bins.Count != 0 || len(shares) < 2 {
		check.Refuse("frame.QCut", "bins need a count or shares, not %d and %v", bins.Count, shares)
	}
	edges := c.quantiles(shares...)
	if !bins.DropDuplicates && !distinct(edges) {
		check.Refuse("frame.QCut", "the edges %v are not distinct: set DropDuplicates", edges)
	}
	if edges = slices.Compact(edges); len(edges) == 1 || slices.ContainsFunc(edges, math.IsNaN) {
		return Texts(c.name, make([]string, c.Len())) // There is no range to divide.
	}
	return c.Cut(Bins{Edges: edges, Labels: bins.Labels, IncludeLowest: true})
}

// assign finds each value's bin by counting the edges that it has passed.
func (b Bins) assign(values, edges []float64) []int32 {
	// The least value that has passed each edge.
	starts := slices.Clone(edges)
	for k, edge := range edges {
		if !b.LeftClosed && !(b.IncludeLowest && k == 0) {
			if starts[k] = math.Nextafter(edge, math.Inf(1)); math.IsInf(edge, 1) {
				starts[k] = math.NaN()
			}
		}
	}
	codes := make([]int32, len(values))
	parallel.Blocks(len(values), parallelCells, func(from, to int) {
		for i, v := range values[from:to] {
			// A binary search whose steps do not branch on the data.
			bin := absent
			for step := 1 << bits.Len(uint(len(starts))) / 2; step > 0; step /= 2 {
				passed := 0
				if v >= starts[min(bin+step, len(starts)-1)] {
					passed = 1
				}
				bin += step * passed
			}
			if bin >= len(starts)-1 {
				bin = absent
			}
			codes[from+i] = int32(bin)
		}
	})
	return codes
}

// spanning widens the range by a thousandth, so that both ends are in a bin.
func (b Bins) spanning(least, greatest float64) []float64 {
	const margin = 0.001
	if least == greatest {
		room := float64(margin * math.Abs(least))
		if least == 0 {
			room = margin
		}
		return stats.Linspace(least-room, greatest+room, b.Count+1)
	}
	edges, room := stats.Linspace(least, greatest, b.Count+1), float64(margin*(greatest-least))
	if b.LeftClosed {
		edges[b.Count] += room
	} else {
		edges[0] -= room
	}
	return edges
}

// intervals labels the bins with the fewest digits, from three, that tell the
// edges apart. Edges that were all given whole are written as Python's ints.
func (b Bins) intervals(edges []float64) []string {
	digits := 3
	for digits < 20 && !distinct(roundedEdges(edges, digits)) {
		digits++
	}
	shown := roundedEdges(edges, digits)
	if b.IncludeLowest && !b.LeftClosed {
		shown[0] -= math.Pow10(-digits)
	}
	whole := b.Count == 0 && !slices.ContainsFunc(slices.Concat(edges, shown), func(v float64) bool {
		return math.Mod(v, 1) != 0
	})
	texts := mlref.Map(shown, func(v float64) string {
		if whole {
			return strconv.FormatFloat(v, 'f', 0, 64)
		}
		return string(appendFloat(nil, v))
	})
	return mlref.Zip(texts[:len(texts)-1], texts[1:], func(from, to string) string {
		if b.LeftClosed {
			return "[" + from + ", " + to + ")"
		}
		return "(" + from + ", " + to + "]"
	})
}

// roundedEdges keeps that many decimals, or significant digits below one.
func roundedEdges(edges []float64, digits int) []float64 {
	return mlref.Map(edges, func(v float64) float64 {
		if size := math.Abs(v); size > 0 && size < 1 {
			return stats.Round(v, digits-1-int(math.Floor(math.Log10(size))))
		}
		return stats.Round(v, digits)
	})
}

func distinct[T float64 | string](values []T) bool {
	return len(slices.Compact(stats.Sort(values))) == len(values)
}
