package decomposition

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// orthonormalize is Gram–Schmidt on the columns of v, in place. It needs scratch space as large as v.
func orthonormalize(v *mlref.Matrix, scratch []float64) *mlref.Matrix {
	n, count := v.Dims()
	rng := random.NewLegacy(0)
	vector.TransposeTo(scratch, v)
	for i := range count {
		orthonormalTo(scratch[:i*n], scratch[i*n:][:n], rng)
	}
	vector.TransposeTo(v.Data(), mlref.NewMatrix(count, n, scratch[:count*n]))
	return v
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
