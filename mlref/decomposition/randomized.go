package decomposition

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// randomized finds the k leading axes of a by power iteration on a few more
// random vectors than that (Halko, Martinsson and Tropp, "Finding structure
// with randomness", 2011). Vectors are rows here.
func randomized(a *mlref.Matrix, k, iterations int, seed uint32) (spectrum, error) {
	const spare = 10 // This is scikit-learn's n_oversamples.
	short, wide := min(a.Dims()), a.Len() < a.Width()
	toLong, toShort := products(a)
	if wide {
		toLong, toShort = toShort, toLong
	}

	basis := vector.Transpose(mlref.NewMatrix(short, k+spare, random.NewLegacy(seed).Randn(short*(k+spare))))
	basis = basis.Take(mlref.Range(min(k+spare, short)))
	for range iterations {
		basis = orthonormalize(toShort(orthonormalize(toLong(basis))))
	}
	basis = orthonormalize(toLong(basis))

	projected := toShort(basis)
	if wide {
		projected = vector.Transpose(projected)
	}
	found, err := singular(projected)
	if err != nil {
		return found, err
	}
	if wide {
		found.axes, basis = kernel.Mul(found.axes, basis), nil
	}
	return spectrum{axes: found.axes, squares: found.squares[:k], basis: basis}, nil
}

// products returns the functions that take each row v of a matrix to a·v and to aᵀ·v.
func products(a *mlref.Matrix) (times, transposeTimes func(vectors *mlref.Matrix) *mlref.Matrix) {
	times = func(v *mlref.Matrix) *mlref.Matrix { return vector.Transpose(project(a, v)) }
	if a.Sparse() == nil {
		return times, func(v *mlref.Matrix) *mlref.Matrix { return vector.Transpose(kernel.TMul(a, vector.Transpose(v))) }
	}
	t := vector.Transpose(a)
	return times, func(v *mlref.Matrix) *mlref.Matrix { return vector.Transpose(project(t, v)) }
}

// orthonormalize is Gram–Schmidt on the rows, in place.
func orthonormalize(vectors *mlref.Matrix) *mlref.Matrix {
	rng := random.NewLegacy(0)
	for i := range vectors.Len() {
		orthonormalTo(vectors.Data()[:i*vectors.Width()], vectors.Row(i), rng)
	}
	return vectors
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
