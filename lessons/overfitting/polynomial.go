package overfitting

import (
	"fmt"
	"math"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/linalg"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

// scale squeezes a year into [-1, 1], where Legendre polynomials are nearly orthogonal.
func scale(year float64) float64 { return 2*(year-oldest)/(newest-oldest) - 1 }

func scaled(years []float64) []float64 { return mlref.Map(years, scale) }

// A polynomial is a least-squares fit in the Legendre basis.
type polynomial struct {
	*linalg.Solution
	samples int
}

func fit(s sample, degree int) polynomial {
	return polynomial{lessons.Must(linalg.Lstsq(linalg.LegVander(scaled(s.years), degree), s.prices)), len(s.years)}
}

func (p polynomial) predict(years []float64) []float64 {
	return linalg.MatVec(linalg.LegVander(scaled(years), len(p.Coef)-1), p.Coef)
}

// predictByLibrary fits the same curve through plain powers.
func predictByLibrary(train sample, degree int, years []float64) []float64 {
	pipeline := compose.Pipe(preprocess.PolynomialFeatures{Degree: &degree}, linear.Regression{})
	model := lessons.Must(pipeline.Fit(mlref.FromColumns(scaled(train.years)), train.prices))
	return lessons.Must(model.Predict(mlref.FromColumns(scaled(years))))
}

// tolerance follows the fit's condition number, which multiplies rounding
// errors. It is a power of ten, so that every machine declares the same.
func (p polynomial) tolerance(row int) (t golden.Tolerance, needed bool) {
	const (
		epsilon    = 0x1p-52
		priceScale = 4 // Prices have about this many digits, which turns the relative tolerance into an absolute one.
		margin     = 4 // The error of a solver is a few times the condition number times epsilon.
	)
	condition := p.Singular[0] / p.Singular[p.Rank-1]
	exponent := int(math.Ceil(math.Log10(margin * epsilon * condition)))
	t = golden.Tolerance{
		Row: strconv.Itoa(row), Relative: math.Pow10(exponent), Absolute: math.Pow10(exponent + priceScale),
		Reason: fmt.Sprintf("the fit's condition number is %.0e", condition),
	}
	// A curve through every point has a training error of nothing but noise.
	return t, t.Relative > golden.DefaultTolerance.Relative/10 || p.Rank == p.samples
}
