package decomposition

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// lanczos finds the k leading axes of a problem's matrix A to within rounding,
// from products with A and Aᵀ alone (Lanczos, 1950). It grows an orthonormal
// basis of v, AᵀA·v, (AᵀA)²·v and so on, and decomposes AᵀA within that basis.
func lanczos(a *leastsq.Problem, k int) (spectrum, error) {
	// The axes count as found when their residuals are this share of the largest eigenvalue.
	const tolerance = 1e-13
	n, rng := a.X.Width(), random.NewLegacy(0)
	var basis, images, before []float64
	next := rng.Randn(n)
	// The first size is ARPACK's, and each is a quarter more than the last.
	for size := min(n, max(2*k+1, 20)); ; size = min(n, size+size/4) {
		for len(basis) < size*n {
			orthonormalTo(basis, next, rng)
			basis = append(basis, next...)
			next = a.TransposeTimes(a.Times(next))
			images = append(images, next...)
		}
		q, w := mlref.NewMatrix(size, n, basis), mlref.NewMatrix(size, n, images)
		small, err := eigen(kernel.MulT(q, w))
		if err != nil {
			return spectrum{}, err
		}
		squares, margin := small.squares[:k], tolerance*small.squares[0]
		// A further copy of a repeated eigenvalue turns up late, and no residual
		// shows that it is missing, so the eigenvalues must have settled too.
		settled := before != nil && floats.Distance(before, squares, math.Inf(1)) <= margin
		if before = squares; !settled && size < n {
			continue
		}
		mixes := small.axes.Take(mlref.Range(k))
		axes, residuals := kernel.Mul(mixes, q), kernel.Mul(mixes, w)
		for i, square := range squares {
			kernel.Axpy(-square, axes.Row(i), residuals.Row(i))
		}
		if size == n || floats.Norm(residuals.Data(), math.Inf(1)) <= margin {
			return spectrum{axes: axes, squares: squares}, nil
		}
	}
}
