package sweep

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Spread says how a headline figure varies. Its statistics are null if the
// figure is undefined on every seed.
type Spread struct {
	Result  golden.Ref   `json:"result"`
	Place   string       `json:"place,omitempty"` // the cell and the line of a notebook that print it
	Own     golden.Value `json:"on_own_seed"`
	Printed string       `json:"printed,omitempty"` // Own, as the text prints it

	// Rank is the share of seeds that give less than Own. Tied is the share that
	// give the same, apart from rounding noise.
	Rank golden.Value `json:"rank"`
	Tied golden.Value `json:"tied"`

	Min    golden.Value `json:"min"`
	P5     golden.Value `json:"p5"`
	Median golden.Value `json:"median"`
	P95    golden.Value `json:"p95"`
	Max    golden.Value `json:"max"`

	Values    []float64 `json:"values"` // where defined, in the order of the seeds
	Undefined int       `json:"undefined"`
}

func spread(ref golden.Ref, own golden.Value, printed string, all []float64) Spread {
	values := append([]float64{}, stats.DropNaN(all)...)
	s := Spread{Result: ref, Own: own, Printed: printed, Values: values, Undefined: len(all) - len(values)}
	if len(values) == 0 {
		return s
	}
	quantiles := stats.Quantiles(values, 0, 0.05, 0.5, 0.95, 1)
	q := mlref.Map(quantiles, func(v float64) golden.Value { return golden.ValueOf(v) })
	s.Min, s.P5, s.Median, s.P95, s.Max = q[0], q[1], q[2], q[3], q[4]
	if number, defined := own.Number(); defined {
		var below, tied float64
		for _, v := range values {
			if golden.DefaultTolerance.Accepts(own, golden.ValueOf(v)) {
				tied++
			} else if v < number {
				below++
			}
		}
		s.Rank, s.Tied = golden.ValueOf(below/float64(len(values))), golden.ValueOf(tied/float64(len(values)))
	}
	return s
}

func (s Spread) isConstant() bool {
	own, _ := s.Own.Number()
	moves := func(v float64) bool { return math.Abs(v-own) > golden.DefaultTolerance.Around(own) }
	return s.Undefined == 0 && !slices.ContainsFunc(s.Values, moves)
}
