package decomposition

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/vector"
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
		for len(diagonal) < size {
			image := a.TransposeTimes(a.Times(next))
			basis, diagonal = append(basis, next...), append(diagonal, kernel.Dot(next, image))
			clear(next)
			if len(diagonal) < n {
				copy(next, image)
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
		if before = values[size-k:]; !settled && size < n {
			continue
		}
		vectors := mlref.NewMatrix(size, size, nil)
		values, work := slices.Clone(diagonal), make([]float64, 2*size)
		if !impl.Dsteqr(lapack.EVTridiag, size, values, slices.Clone(beside), vectors.Data(), size, work) {
			return spectrum{}, errNoSolution
		}
		largest := mlref.Map(mlref.Range(k), func(i int) int { return size - 1 - i })
		mixes := vector.Transpose(vectors).Take(largest)
		if residual := beside[size-1] * floats.Norm(mixes.Col(size-1), math.Inf(1)); math.Abs(residual) <= margin {
			squares := mlref.Map(largest, func(i int) float64 { return max(values[i], 0) })
			return spectrum{axes: kernel.Mul(mixes, mlref.NewMatrix(size, n, basis)), squares: squares}, nil
		}
	}
}
