package decomposition

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// separate returns nearly orthonormal columns with the span of those of v, and
// a second call leaves them orthonormal to within rounding. It divides v by the
// Cholesky factor of vᵀv (Yamamoto and others, "Roundoff error analysis of the
// CholeskyQR2 algorithm", 2015), which makes a randomised fit about twice as
// fast as Gram–Schmidt does. Only the latter can part columns that nearly coincide.
func separate(v *mlref.Matrix) *mlref.Matrix {
	if inverse := separator(kernel.Gram(v)); inverse != nil {
		return kernel.Mul(v, inverse)
	}
	rows, rng := vector.Transpose(v), random.NewLegacy(0)
	for i := range rows.Len() {
		orthonormalTo(rows.Data()[:i*rows.Width()], rows.Row(i), rng)
	}
	return vector.Transpose(rows)
}

// separator returns the inverse of a Gram matrix's Cholesky factor, or nil if
// multiplying by it could cost more than three digits.
func separator(gram *mlref.Matrix) *mlref.Matrix {
	const mostGrowth = 1e3
	inverse := leastsq.InverseCholesky(gram)
	for i := 0; inverse != nil && i < gram.Len(); i++ {
		if growth := gram.At(i, i) * kernel.Dot(inverse.Row(i), inverse.Row(i)); !(growth < mostGrowth*mostGrowth) {
			return nil
		}
	}
	return inverse
}

// orthonormalTo makes v a unit vector at right angles to the earlier ones, which
// lie end to end. The projection is repeated while it cancels much of v, since
// what is left is then mostly rounding. A v that cancels wholly is drawn afresh.
func orthonormalTo(earlier, v []float64, rng *random.Legacy) {
	overlaps := make([]float64, len(earlier)/len(v))
	for length, before := math.Sqrt(kernel.Dot(v, v)), math.Inf(1); length < before/2; {
		if length == 0 {
			rng.FillNormal(v)
			length = math.Sqrt(kernel.Dot(v, v))
		}
		kernel.MatVec(overlaps, earlier, v)
		floats.Scale(-1, overlaps)
		kernel.AddMatTVec(v, earlier, overlaps)
		before, length = length, math.Sqrt(kernel.Dot(v, v))
	}
	floats.Scale(1/math.Sqrt(kernel.Dot(v, v)), v)
}
