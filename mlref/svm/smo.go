package svm

import (
	"errors"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// A solver is sequential minimal optimisation (Platt, 1998), with the
// second-order choice of pairs of Fan, Chen and Lin (2005).
//
// Each sample has a coefficient β = yα between zero and its limit, yC. Its score
// is its target − Σβ·K, where the target of a class is its sign y. A step raises
// one coefficient and lowers another as much. At the optimum no sample that can
// rise outscores one that can fall.
type solver struct {
	gram      *gram
	tolerance float64

	// By sample.
	targets, coefs, limits []float64
	pinned                 []float64 // the part of Σβ·K due to coefficients at their limits

	// By position. Only the first active positions are worked on.
	active             int
	samples            []int
	scores, diagonal   []float64
	riseBars, fallBars []float64 // −Inf where a coefficient cannot move that way
	candidates         []float64
	first, second      []float32 // the kernel rows of the chosen pair

	revisited bool // whether shrink has taken all positions back
}

type solution struct {
	coefs      []float64
	intercept  float64
	iterations int
}

func solve(g *gram, targets, limits []float64, tolerance float64, maxIter int) (solution, error) {
	n := len(limits)
	floats := func() []float64 { return make([]float64, n) }
	s := &solver{
		gram: g, tolerance: tolerance, targets: targets, coefs: floats(), limits: limits, pinned: floats(),
		active: n, samples: mlref.Range(n), scores: slices.Clone(targets), diagonal: g.diagonal(),
		riseBars: floats(), fallBars: floats(), candidates: floats(),
		first: make([]float32, n), second: make([]float32, n),
	}
	for k := range n {
		s.setBars(k)
	}
	if math.Abs(slices.Max(s.diagonal)) > math.MaxFloat32 {
		return solution{}, errOverflow
	}
	iterations := s.run(maxIter)
	intercept := s.intercept()
	if math.IsNaN(intercept) || math.IsInf(intercept, 0) {
		return solution{}, errOverflow
	}
	return solution{s.coefs, intercept, iterations}, nil
}

var errOverflow = errors.New("the kernel overflows: scale the features")

func sign(v float64) float64 { return math.Copysign(1, v) }

func (s *solver) run(maxIter int) (iterations int) {
	period := min(len(s.coefs), 1000) // libsvm shrinks once in so many steps
	top := s.rank()
	for untilShrink := period + 1; maxIter == 0 || iterations < maxIter; iterations++ {
		if untilShrink--; untilShrink == 0 {
			s.shrink()
			untilShrink, top = period, s.rank()
		}
		i, j, ok := s.choose(top)
		if !ok {
			s.activateAll()
			if i, j, ok = s.choose(s.rank()); !ok {
				break
			}
			untilShrink = 1
		}
		top = s.step(i, j)
	}
	return iterations
}

// rank fills the candidates with the scores that can rise, and returns the top one.
func (s *solver) rank() float64 {
	top := math.Inf(-1)
	for k := range s.active {
		s.candidates[k] = s.scores[k] + s.riseBars[k]
		top = max(top, s.candidates[k])
	}
	return top
}

// choose pairs the top candidate with the position that gains the most by
// falling, unless the active positions are optimal. Ties go to the last.
func (s *solver) choose(top float64) (i, j int, ok bool) {
	n := s.active
	if i = kernel.LastIndex(s.candidates[:n], top); i < 0 || math.IsInf(top, 0) {
		return 0, 0, false
	}
	s.fetch(s.first, i)
	gain, gap := kernel.Gains(
		s.candidates[:n], s.scores[:n], s.fallBars[:n], s.diagonal[:n], s.first[:n], top, s.diagonal[i],
	)
	j = kernel.LastIndex(s.candidates[:n], gain)
	return i, j, gap >= s.tolerance && gain > 0
}

// fetch copies the active part of a position's kernel row.
func (s *solver) fetch(dst []float32, position int) {
	row := s.gram.row(s.samples[position])
	dst = dst[:s.active]
	for k, sample := range s.samples[:len(dst)] {
		dst[k] = row[sample]
	}
}

// step raises i and lowers j to the best point within their bounds, and then
// does the work of rank.
func (s *solver) step(i, j int) (top float64) {
	curvature := s.diagonal[i] + s.diagonal[j] - 2*float64(s.first[j])
	if curvature <= 0 {
		curvature = kernel.LeastCurvature
	}
	a, b, length := s.samples[i], s.samples[j], (s.scores[i]-s.scores[j])/curvature
	raised, lowered, sum := s.coefs[a]+length, s.coefs[b]-length, s.coefs[a]+s.coefs[b]
	ceiling, floor := max(s.limits[a], 0), min(s.limits[b], 0)
	if corner := ceiling + floor; sum > corner || sum == corner && s.limits[a] < 0 {
		if raised > ceiling {
			raised, lowered = ceiling, sum-ceiling
		}
	} else if lowered < floor {
		raised, lowered = sum-floor, floor
	}
	rise, fall, n := s.move(i, raised), s.move(j, lowered), s.active
	s.fetch(s.second, j)
	return kernel.Descend(s.candidates[:n], s.scores[:n], s.riseBars[:n], s.first[:n], s.second[:n], rise, fall)
}

// move sets a position's coefficient, and returns the change.
func (s *solver) move(position int, coef float64) (change float64) {
	sample := s.samples[position]
	old, limit := s.coefs[sample], s.limits[sample]
	s.coefs[sample] = coef
	s.setBars(position)
	if was, is := math.Abs(old) >= math.Abs(limit), math.Abs(coef) >= math.Abs(limit); was != is {
		if was {
			limit = -limit
		}
		pinned := s.pinned
		for k, v := range s.gram.row(sample)[:len(pinned)] {
			pinned[k] += float64(limit * float64(v))
		}
	}
	return coef - old
}

func (s *solver) setBars(position int) {
	coef, limit := s.coefs[s.samples[position]], s.limits[s.samples[position]]
	s.riseBars[position], s.fallBars[position] = 0, 0
	if coef >= max(limit, 0) {
		s.riseBars[position] = math.Inf(-1)
	} else if coef <= min(limit, 0) {
		s.fallBars[position] = math.Inf(-1)
	}
}

func (s *solver) free(position int) bool { return s.riseBars[position] == s.fallBars[position] }

// intercept is the mean score of the free samples or, without any, the middle
// of the range that the others allow.
func (s *solver) intercept() float64 {
	sum, count := 0.0, 0.0
	for k := range s.active {
		if s.free(k) {
			sum, count = sum+s.scores[k], count+1
		}
	}
	if count > 0 {
		return sum / count
	}
	return (s.rank() + s.bottom()) / 2
}
