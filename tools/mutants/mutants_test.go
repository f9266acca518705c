package main

import (
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
)

// Running them takes minutes, but a mutant that no longer applies shows at once.
func TestEveryMutantStillApplies(t *testing.T) {
	for _, m := range mutants {
		if _, err := m.apply(lessons.FindCheckout()); err != nil {
			t.Errorf("%s: %v", m.name, err)
		}
	}
}
