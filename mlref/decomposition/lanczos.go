package decomposition

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// lanczos finds the k leading axes of a problem's matrix A to within rounding,
// from products with A and Aᵀ alone (Lanczos, 1950). It grows an orthonormal
// basis of v, AᵀA·v, (AᵀA)²·v and so on, in which AᵀA is tridiagonal.
func lanczos(a *leastsq.Problem, k int) (spectrum, error) {
	// The axes count as found when their residuals are this share of the largest eigenvalue.
	const tolerance = 1e-13
	var (
		impl                            gonum.Implementation
		basis, diagonal, beside, before []float64
	)
	n, rng := a.X.Width(), random.NewLegacy(0)
	next := rng.Randn(n)
	orthonormalTo(nil, next, rng)
	// The first size is ARPACK's, and each is a quarter more than the last.
	for size := min(n, max(2*k+1, 20)); ; size = min(n, size+size/4) {
		basis = slices.Grow(basis, size*n-len(basis))
		for len(diagonal) < size {
			image := a.TransposeTimes(a.Times(next))
			basis, diagonal = append(basis, next...), append(diagonal, kernel.Dot(next, image))
			clear(next)
			if j := len(diagonal) - 1; j+1 < n {
				// But for rounding, the image overlaps only the last two vectors.
				copy(next, image)
				kernel.Axpy(-diagonal[j], basis[j*n:], next)
				if j > 0 {
					kernel.Axpy(-beside[j-1], basis[(j-1)*n:j*n], next)
				}
				orthonormalTo(basis, next, rng)
			}
			beside = append(beside, kernel.Dot(next, image))
		}
		values := slices.Clone(diagonal) // LAPACK leaves the eigenvalues here, ascending.
		if !leastsq.Finite(values) || !impl.Dsterf(size, values, slices.Clone(beside)) {
			return spectrum{}, errNoSolution
		}
		// A further copy of a repeated eigenvalue turns up late, and no residual
		// shows that it is missing, so the eigenvalues must have settled too.
		margin := tolerance * values[size-1]
		settled := before != nil && floats.Distance(before, values[size-k:], math.Inf(1)) <= margin
		if before = slices.Clone(values[size-k:]); !settled && size < n {
			continue
		}
		slices.Reverse(values)
		mixes := eigenvectors(diagonal, beside[:size-1], values[:k], rng)
		if residual := beside[size-1] * floats.Norm(mixes.Col(size-1), math.Inf(1)); math.Abs(residual) <= margin {
			squares := mlref.Map(values[:k], func(value float64) float64 { return max(value, 0) })
			return spectrum{axes: kernel.Mul(mixes, mlref.NewMatrix(size, n, basis)), squares: squares}, nil
		}
	}
}

// eigenvectors returns, a row each, those of a symmetric tridiagonal matrix for
// its largest eigenvalues, which are given in descending order. It solves
// (T − λI)·v' = v a few times, which leaves only what lies along λ's vector
// (Wielandt's inverse iteration).
func eigenvectors(diagonal, beside, values []float64, rng *random.Legacy) *mlref.Matrix {
	// T is scaled to unit size, and λ is raised a little so that the system is not singular.
	const rounds, raise = 3, 0x1p-49
	var impl gonum.Implementation
	n, scale := len(diagonal), 1/cmp.Or(values[0], 1)
	vectors := mlref.NewMatrix(len(values), n, rng.Randn(len(values)*n))
	for i, value := range values {
		for range rounds {
			shifted := mlref.Map(diagonal, func(d float64) float64 { return (d-value)*scale - raise })
			below := mlref.Map(beside, func(b float64) float64 { return b * scale })
			impl.Dgtsv(n, 1, below, shifted, slices.Clone(below), vectors.Row(i), 1)
			orthonormalTo(vectors.Data()[:i*n], vectors.Row(i), rng)
		}
	}
	return vectors
}
