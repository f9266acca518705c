package svm

import "math"

// bottom returns the lowest score that can fall.
func (s *solver) bottom() float64 {
	bottom := math.Inf(1)
	for k := range s.active {
		bottom = min(bottom, s.scores[k]-s.fallBars[k])
	}
	return bottom
}

// shrink sets aside the positions that are at a bound and pushed against it.
// Once, on coming within ten times the tolerance, it first takes them all back, as libsvm does.
func (s *solver) shrink() {
	top, bottom := s.rank(), s.bottom()
	if !s.revisited && top-bottom <= 10*s.tolerance {
		s.revisited = true
		s.activateAll()
	}
	settled := func(k int) bool {
		return s.riseBars[k] < 0 && s.scores[k] > top || s.fallBars[k] < 0 && s.scores[k] < bottom
	}
	for k := 0; k < s.active; k++ {
		if settled(k) {
			for s.active--; s.active > k && settled(s.active); s.active-- {
			}
			s.swap(k, s.active)
		}
	}
}

func (s *solver) swap(i, j int) {
	s.samples[i], s.samples[j] = s.samples[j], s.samples[i]
	for _, values := range [...][]float64{s.scores, s.diagonal, s.riseBars, s.fallBars} {
		values[i], values[j] = values[j], values[i]
	}
}

// activateAll works out the scores that were set aside.
func (s *solver) activateAll() {
	samples, scores := s.samples[s.active:], s.scores[s.active:]
	for k, sample := range samples {
		scores[k] = s.targets[sample] - s.pinned[sample]
	}
	for position, source := range s.samples[:s.active] {
		if len(samples) > 0 && s.free(position) {
			coef, row := s.coefs[source], s.gram.row(source)
			for k, sample := range samples {
				scores[k] -= float64(coef * float64(row[sample]))
			}
		}
	}
	s.active = len(s.samples)
}
