package linear

import (
	"cmp"
	"fmt"
	"math"
)

// settings fills in defaults, and keeps the error of the first setting that is illegal.
type settings struct{ err error }

func (s *settings) require(legal bool, name string, value any, must string) {
	if !legal && s.err == nil {
		s.err = fmt.Errorf("%s is %v, but must be %s", name, value, must)
	}
}

// nonNegative resolves a setting for which zero is legal.
func (s *settings) nonNegative(name string, given *float64, usual float64) float64 {
	value := *cmp.Or(given, &usual)
	s.require(value >= 0 && value <= math.MaxFloat64, name, value, "finite and at least 0")
	return value
}

func (s *settings) fraction(name string, given *float64, usual float64) float64 {
	value := *cmp.Or(given, &usual)
	s.require(value >= 0 && value <= 1, name, value, "from 0 to 1")
	return value
}

// positive resolves a setting for which zero means the default.
func (s *settings) positive(name string, given, usual float64) float64 {
	s.require(given >= 0, name, given, "positive")
	return cmp.Or(given, usual)
}

// bias resolves the constant feature that carries liblinear's intercept.
func (s *settings) bias(noIntercept bool, scaling float64) float64 {
	if noIntercept {
		return 0
	}
	return s.positive("InterceptScaling", scaling, 1)
}

func (s *settings) count(name string, given, usual int) int {
	s.require(given >= 0, name, given, "positive")
	return cmp.Or(given, usual)
}
