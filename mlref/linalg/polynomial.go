package linalg

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// Polyfit returns the coefficients of the polynomial of that degree which fits
// the points by least squares, highest power first, as numpy.polyfit does.
func Polyfit(x, y []float64, degree int) (_ []float64, err error) {
	defer check.Named("linalg.Polyfit", &err)
	if degree < 0 {
		return nil, fmt.Errorf("the degree is %d, but must be at least 0", degree)
	}
	// Like NumPy, we scale each power to unit length, which decides the rank.
	columns, lengths := make([][]float64, degree+1), make([]float64, degree+1)
	power := slices.Repeat([]float64{1}, len(x))
	for k := degree; k >= 0; k-- {
		lengths[k] = math.Sqrt(kernel.Dot(power, power))
		columns[k] = mlref.Map(power, func(v float64) float64 { return v / lengths[k] })
		floats.Mul(power, x)
	}
	solution, err := LstsqCutoff(mlref.FromColumns(columns...), y, 0x1p-52*float64(len(x)))
	if err != nil {
		return nil, err
	}
	floats.Div(solution.Coef, lengths)
	return solution.Coef, nil
}

// Polyval returns the value at each x of the polynomial with these
// coefficients, highest power first, as numpy.polyval does.
func Polyval(coefficients, x []float64) []float64 {
	return mlref.Map(x, func(v float64) (sum float64) {
		for _, coefficient := range coefficients {
			sum = float64(sum*v) + coefficient
		}
		return sum
	})
}
