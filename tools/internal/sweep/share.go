package sweep

import (
	"math"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
)

// SolidShare is the share of seeds on which a conclusion must hold not to be fragile.
const SolidShare = 0.95

// A Share says how often a conclusion holds.
type Share struct {
	Name      string        `json:"name"`
	Statement string        `json:"statement"`
	Own       lessons.Truth `json:"on_own_seed"`
	Planted   string        `json:"planted,omitempty"` // how the generated data was made to show it

	Holds     int `json:"holds"`
	Decided   int `json:"decided"`
	Undecided int `json:"undecided"`

	// Share is Holds out of Decided, and Low and High bound its 95% interval.
	// All three are null if no seed is decided.
	Share golden.Value `json:"share"`
	Low   golden.Value `json:"low"`
	High  golden.Value `json:"high"`

	Fragile bool `json:"fragile"`
}

func share(own lessons.JudgedConclusion, truths []lessons.Truth) Share {
	s := Share{Name: own.Name, Statement: own.Statement, Own: own.Truth, Planted: own.Planted}
	s.Holds, s.Undecided = mlref.Count(truths, lessons.True), mlref.Count(truths, lessons.Undecided)
	s.Decided = len(truths) - s.Undecided
	p := float64(s.Holds) / float64(s.Decided)
	low, high := wilson(p, float64(s.Decided))
	s.Share, s.Low, s.High = golden.ValueOf(p), golden.ValueOf(low), golden.ValueOf(high)
	s.Fragile = p < SolidShare
	return s
}

// wilson returns the 95% score interval of a proportion (Wilson, 1927), which
// stays sound at 0 and 1.
func wilson(p, n float64) (low, high float64) {
	const z = 1.959963984540054 // the 97.5th percentile of the normal distribution
	centre, radius := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-radius)/(1+z*z/n)), min(1, (centre+radius)/(1+z*z/n))
}
