package decomposition

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// randomized finds the k leading axes of a by power iteration on a few more
// random vectors than that (Halko, Martinsson and Tropp, "Finding structure
// with randomness", 2011). Vectors are columns here.
func randomized(a *mlref.Matrix, k, iterations int, seed uint32) (spectrum, error) {
	const spare = 10 // This is scikit-learn's n_oversamples.
	short, wide := min(a.Dims()), a.Len() < a.Width()
	toLong, toShort := products(a)
	if wide {
		toLong, toShort = toShort, toLong
	}

	basis := mlref.NewMatrix(short, k+spare, random.NewLegacy(seed).Randn(short*(k+spare)))
	if short < k+spare { // So many vectors cannot be independent, and the first few span all.
		basis = vector.Transpose(vector.Transpose(basis).Take(mlref.Range(short)))
	}
	scratch := make([]float64, max(a.Dims())*basis.Width())
	long := orthonormalize(toLong(basis), scratch)
	for range iterations {
		long = orthonormalize(toLong(orthonormalize(toShort(long), scratch)), scratch)
	}

	// Between orthonormal bases of its two sides, the approximation of a is a small square.
	projected := toShort(long)
	left, right := long, orthonormalize(projected.Take(mlref.Range(short)), scratch)
	square := kernel.TMul(projected, right)
	if wide {
		left, right, square = nil, long, vector.Transpose(square)
	}
	found, err := singular(square)
	if err != nil {
		return found, err
	}
	return spectrum{axes: kernel.MulT(found.axes, right), squares: found.squares[:k], basis: left}, nil
}

// products returns the functions that take a matrix v to a·v and to aᵀ·v.
func products(a *mlref.Matrix) (times, transposeTimes func(v *mlref.Matrix) *mlref.Matrix) {
	times = func(v *mlref.Matrix) *mlref.Matrix { return kernel.Mul(a, v) }
	if a.Sparse() == nil {
		return times, func(v *mlref.Matrix) *mlref.Matrix { return kernel.TMul(a, v) }
	}
	t := vector.Transpose(a)
	return times, func(v *mlref.Matrix) *mlref.Matrix { return kernel.Mul(t, v) }
}
