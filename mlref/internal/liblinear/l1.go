package liblinear

import "math"

// What the two solvers for the penalty ‖w‖₁ share.

const (
	// A line search halves its step, at most maxHalvings times, until it achieves this share of the predicted gain.
	sufficientShare = 0.01
	maxHalvings     = 20
)

// violation returns how far a weight is from optimal, given the slope of the
// loss: the size of the smallest subgradient of loss + |weight|.
func violation(weight, slope float64) float64 {
	if weight == 0 {
		return max(math.Abs(slope)-1, 0)
	}
	return math.Abs(slope + math.Copysign(1, weight))
}

// settled reports whether a weight is zero, and its slope so far within the
// penalty's that it will probably stay so.
func settled(weight, slope, margin float64) bool { return weight == 0 && 1-math.Abs(slope) > margin }

// newtonStep returns the d that minimises slope·d + curvature·d²/2 + |weight + d|.
func newtonStep(weight, slope, curvature float64) float64 {
	switch {
	case slope+1 < curvature*weight:
		return -(slope + 1) / curvature
	case slope-1 > curvature*weight:
		return -(slope - 1) / curvature
	}
	return -weight
}

// violations sums up the violations that one sweep met.
type violations struct{ total, largest float64 }

func (v *violations) add(size float64) { v.total, v.largest = v.total+size, max(v.largest, size) }
