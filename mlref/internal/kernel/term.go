package kernel

import "math"

// A Term is what a pair of rows adds up over its columns.
type Term int

// The terms of an inner product and of the squared Euclidean, Manhattan and
// Chebyshev distances. The last is a maximum, not a sum.
const (
	Product Term = iota
	SquaredDifference
	AbsoluteDifference
	LargestDifference
)

func addProduct(sum, a, b float64) float64  { return math.FMA(a, b, sum) }
func addSquared(sum, a, b float64) float64  { return sum + float64((a-b)*(a-b)) }
func addAbsolute(sum, a, b float64) float64 { return sum + math.Abs(a-b) }
func keepLargest(sum, a, b float64) float64 { return max(sum, math.Abs(a-b)) }

// Sum adds up the term over one pair of rows, to the same bits as
// [Panels.Pairs].
func (t Term) Sum(x, y []float64) float64 {
	mustFit(len(x) == len(y))
	switch t {
	case Product:
		return fold(addProduct, x, y)
	case SquaredDifference:
		return fold(addSquared, x, y)
	case AbsoluteDifference:
		return fold(addAbsolute, x, y)
	}
	return fold(keepLargest, x, y)
}

func fold(add func(sum, a, b float64) float64, x, y []float64) (sum float64) {
	for k, v := range x {
		sum = add(sum, v, y[k])
	}
	return sum
}

// sumPanel pairs one row with a panel. The sums are separate variables, because
// the compiler would keep an array in memory.
func (t Term) sumPanel(a []float64, step int, panel []float64, panelStep, depth int) [PanelRows]float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	var padded [PanelRows]float64
	for k := range depth {
		b := panel[k*panelStep:]
		if len(b) < PanelRows { // The last panel of a view may end early.
			copy(padded[:], b)
			b = padded[:]
		}
		switch v, b := a[k*step], (*[PanelRows]float64)(b); t {
		case Product:
			s0, s1 = addProduct(s0, v, b[0]), addProduct(s1, v, b[1])
			s2, s3 = addProduct(s2, v, b[2]), addProduct(s3, v, b[3])
			s4, s5 = addProduct(s4, v, b[4]), addProduct(s5, v, b[5])
			s6, s7 = addProduct(s6, v, b[6]), addProduct(s7, v, b[7])
		case SquaredDifference:
			s0, s1 = addSquared(s0, v, b[0]), addSquared(s1, v, b[1])
			s2, s3 = addSquared(s2, v, b[2]), addSquared(s3, v, b[3])
			s4, s5 = addSquared(s4, v, b[4]), addSquared(s5, v, b[5])
			s6, s7 = addSquared(s6, v, b[6]), addSquared(s7, v, b[7])
		case AbsoluteDifference:
			s0, s1 = addAbsolute(s0, v, b[0]), addAbsolute(s1, v, b[1])
			s2, s3 = addAbsolute(s2, v, b[2]), addAbsolute(s3, v, b[3])
			s4, s5 = addAbsolute(s4, v, b[4]), addAbsolute(s5, v, b[5])
			s6, s7 = addAbsolute(s6, v, b[6]), addAbsolute(s7, v, b[7])
		case LargestDifference:
			s0, s1 = keepLargest(s0, v, b[0]), keepLargest(s1, v, b[1])
			s2, s3 = keepLargest(s2, v, b[2]), keepLargest(s3, v, b[3])
			s4, s5 = keepLargest(s4, v, b[4]), keepLargest(s5, v, b[5])
			s6, s7 = keepLargest(s6, v, b[6]), keepLargest(s7, v, b[7])
		}
	}
	return [...]float64{s0, s1, s2, s3, s4, s5, s6, s7}
}
