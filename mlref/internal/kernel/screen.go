package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// ScreenRows is the number of points that a [Screen] takes at once.
const ScreenRows = 16

// A screen pairs this many queries with those points.
const screenQueries = 4

// CanScreen reports whether this build and processor have a [Screen]. It has
// no portable version, which would be no faster than measuring every pair.
func CanScreen() bool { return useAVX2 }

// A Screen rules out pairs of a query and a point that are certainly far
// apart, in a quarter of the time that it takes to measure them. It expands
// |a−b|² as |a|² + |b|² − 2a·b in single precision, and allows for the rounding.
// It makes a brute-force neighbour search 1.7 to 3.6 times as fast.
type Screen struct {
	center  []float64
	queries []float32 // padded to whole tiles
	halves  []float64 // of each query's squared length
	panels  []float32
	passed  []uint64
}

// NewScreen prepares for the given queries. Any center gives a right answer,
// but one in the middle of the data rules out the most pairs.
func NewScreen(queries, center []float64) *Screen {
	cols := len(center)
	s := &Screen{center: center, halves: make([]float64, len(queries)/cols)}
	s.queries = make([]float32, len(queries)+screenQueries*cols)
	for i := range s.halves {
		s.halves[i] = s.narrow(s.queries[i*cols:], 1, queries[i*cols:])
	}
	return s
}

// narrow writes a centered row to every step-th place of dst. It returns half
// the squared length, less the row's share of the worst rounding error; or NaN,
// which rules out nothing, if single precision could overflow.
func (s *Screen) narrow(dst []float32, step int, row []float64) float64 {
	// Single precision rounds by epsilon, and holds squares between the other two with room to spare.
	const epsilon, underflow, overflow = 0x1p-23, 1e-30, 1e30
	squares := 0.0
	for k, v := range row[:len(s.center)] {
		v -= s.center[k]
		dst[k*step] = float32(v)
		squares += v * v
	}
	if !(squares < overflow) {
		return math.NaN()
	}
	return squares*(0.5-epsilon*float64(len(s.center)+8)) - underflow
}

// Near calls visit for at least each query and point whose squared distance is
// within the query's bound. The points should fit in the cache.
func (s *Screen) Near(points []float64, bound func(query int) float64, visit func(query, point int)) {
	cols := len(s.center)
	count := len(points) / cols
	s.pack(points, count)
	for first := 0; first < len(s.halves); first += screenQueries {
		var thresholds [screenQueries]float32
		height := min(screenQueries, len(s.halves)-first)
		for i := range height {
			thresholds[i] = float32(s.halves[first+i] - bound(first+i)/2)
		}
		wide := 0
		if useAVX512 {
			wide = len(s.passed) &^ 3 // It takes panels in fours.
			screenAVX512(s.passed[:wide], s.queries[first*cols:], &thresholds, s.panels, cols)
		}
		screenAVX2(s.passed[wide:], s.queries[first*cols:], &thresholds, s.panels[wide*(cols+1)*ScreenRows:], cols)
		for panel, passed := range s.passed {
			for ; passed != 0; passed &= passed - 1 {
				bit := uint(bits.TrailingZeros64(passed))
				i, point := int(bit/ScreenRows), panel*ScreenRows+int(bit%ScreenRows)
				if i < height && point < count {
					visit(first+i, point)
				}
			}
		}
	}
}

func (s *Screen) pack(points []float64, count int) {
	cols, panels := len(s.center), (count+ScreenRows-1)/ScreenRows
	size := (cols + 1) * ScreenRows
	s.passed = slices.Grow(s.passed[:0], panels)[:panels]
	s.panels = slices.Grow(s.panels[:0], panels*size)[:panels*size]
	for j := range count {
		lane := s.panels[j/ScreenRows*size+j%ScreenRows:]
		lane[0] = float32(-s.narrow(lane[ScreenRows:], ScreenRows, points[j*cols:]))
	}
}
