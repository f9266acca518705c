package linalg

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// A Solution is what [Lstsq] finds.
type Solution struct {
	Coef     []float64
	Rank     int       // how many singular values passed the cut-off
	Singular []float64 // all of them, from the largest down
}

// Condition returns the ratio of the largest singular value to the smallest,
// as numpy.linalg.cond does.
func (s *Solution) Condition() float64 { return s.Singular[0] / s.Singular[len(s.Singular)-1] }

// Lstsq returns the shortest of the vectors w that minimise ‖aw − b‖, as
// numpy.linalg.lstsq does with rcond=None: for an m × n matrix, singular
// values up to ε·max(m, n) of the largest count as zero.
func Lstsq(a *mlref.Matrix, b []float64) (*Solution, error) {
	if a == nil {
		a = &mlref.Matrix{}
	}
	return LstsqCutoff(a, b, 0x1p-52*float64(max(a.Dims())))
}

// LstsqCutoff is [Lstsq] with NumPy's rcond: singular values up to that share
// of the largest count as zero.
func LstsqCutoff(a *mlref.Matrix, b []float64, cutoff float64) (_ *Solution, err error) {
	defer check.Named("linalg.Lstsq", &err)
	if !(cutoff >= 0 && cutoff < 1) {
		return nil, fmt.Errorf("the cut-off is %v, but must be at least 0 and below 1", cutoff)
	}
	if err := check.Training(a, b); err != nil {
		return nil, err
	}
	solution, err := leastsq.New(lastbits.Nudge(a).Dense(), b, nil, false).Solve(cutoff)
	if err != nil {
		return nil, err
	}
	return (*Solution)(solution), nil
}
