//go:build !amd64 || noasm

package kernel

const useAVX2, useAVX512 = false, false

// These stand in for the assembly, and are never called.

func dotAVX2(x, y []float64) float64         { panic("unreachable") }
func axpyAVX2(alpha float64, x, y []float64) { panic("unreachable") }
func matVecAVX2(dst, a, x []float64)         { panic("unreachable") }
func addMatTVecAVX2(dst, a, x []float64)     { panic("unreachable") }
func prefetchAVX2(x []float64)               { panic("unreachable") }
func expAVX2(dst, x []float64) int           { panic("unreachable") }
func logAVX2(dst, x []float64) int           { panic("unreachable") }
func sqrtAVX2(dst, x []float64) int          { panic("unreachable") }
func log1pAVX2(dst, x []float64) int         { panic("unreachable") }

func twoSmallestAVX2(first []int, smallest, next, rows []float64, width int) { panic("unreachable") }

func widenAVX2(lows, highs, x []float64) { panic("unreachable") }

func standardiseAVX2(dst, x, center, scale []float64) { panic("unreachable") }

func addMomentsAVX2(sums, squares, products, x, center []float64, y float64) { panic("unreachable") }

func tilesAVX2(
	term, height int, dst []float64, dstStride int, a []float64, rowStride, step int,
	panels []float64, panelStride, panelStep, count, depth int,
) {
	panic("unreachable")
}

var tilesAVX512, screenAVX512 = tilesAVX2, screenAVX2

func sparseTilesAVX2(
	dst []float64, dstStride int, starts []int, columns []int32, values, panels []float64,
	panelStride, panelStep, together, lastRows int,
) {
	panic("unreachable")
}

func screenAVX2(passed []uint64, a []float32, thresholds *[4]float32, panels []float32, depth int) {
	panic("unreachable")
}

func descendAVX2(dst, scores, bars []float64, a, b []float32, p, q float64) float64 {
	panic("unreachable")
}

func gainsAVX2(dst, scores, bars, diagonal []float64, row []float32, top, own float64) (gain, gap float64) {
	panic("unreachable")
}

func skipBackAVX2(values []float64, v float64) int { panic("unreachable") }
