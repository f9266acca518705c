package kernel

import "math"

// These are the passes of a support vector machine's solver. They round as
// libsvm does. A sample's bar is added to its score to keep it from being
// chosen: it is 0 if the sample may be, and otherwise −Inf.
// The assembly makes an SVC fit 1.5 to 2.5 times as fast.

// Descend takes p·a + q·b from the scores, sets dst to the scores plus their
// bars, and returns the largest of those.
func Descend(dst, scores, bars []float64, a, b []float32, p, q float64) float64 {
	mustFit(len(scores) == len(dst) && len(bars) == len(dst) && len(a) == len(dst) && len(b) == len(dst))
	largest, done := math.Inf(-1), 0
	if useAVX2 {
		largest, done = descendAVX2(dst, scores, bars, a, b, p, q), len(dst)&^(lanes-1)
	}
	for k := done; k < len(dst); k++ {
		scores[k] -= float64(float64(a[k])*p) + float64(float64(b[k])*q)
		if dst[k] = scores[k] + bars[k]; dst[k] > largest {
			largest = dst[k]
		}
	}
	return largest
}

// LeastCurvature stands in for a curvature that is not positive, as in libsvm.
const LeastCurvature = 1e-12

// Gains sets dst to gap²/curvature where the gap, top − score + bar, is
// positive, and elsewhere to zero. The curvature is own + diagonal − 2·row. It
// returns the largest gain and the largest gap, or zeros.
func Gains(dst, scores, bars, diagonal []float64, row []float32, top, own float64) (gain, gap float64) {
	mustFit(len(scores) == len(dst) && len(bars) == len(dst) && len(diagonal) == len(dst) && len(row) == len(dst))
	done := 0
	if useAVX2 {
		gain, gap = gainsAVX2(dst, scores, bars, diagonal, row, top, own)
		done = len(dst) &^ (lanes - 1)
	}
	for k := done; k < len(dst); k++ {
		dst[k] = 0
		if g := top - scores[k] + bars[k]; g > 0 {
			curvature := own + diagonal[k] - 2*float64(row[k])
			if !(curvature > 0) {
				curvature = LeastCurvature
			}
			dst[k] = g * g / curvature
			gain, gap = max(gain, dst[k]), max(gap, g)
		}
	}
	return gain, gap
}

// LastIndex returns the last position of v among the values, or −1.
func LastIndex(values []float64, v float64) int {
	k := len(values)
	if useAVX2 {
		k = skipBackAVX2(values, v)
	}
	for k--; k >= 0 && values[k] != v; k-- {
	}
	return k
}
