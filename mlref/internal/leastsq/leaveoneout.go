package leastsq

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
)

// Eigen returns the eigenvalues of a Gram matrix, from the largest down, and
// its eigenvectors as rows.
func Eigen(gram *mlref.Matrix) (values []float64, vectors *mlref.Matrix, err error) {
	n := gram.Len()
	var eigen mat.EigenSym
	if !Finite(gram.Data()) || !eigen.Factorize(mat.NewSymDense(n, gram.Data()), true) {
		return nil, nil, errors.New("the eigendecomposition failed: scale the features")
	}
	ascending, columns := eigen.RawValues(), eigen.RawQ()
	values, vectors = make([]float64, n), mlref.NewMatrix(n, n, nil)
	for k := range n {
		values[k] = max(ascending[n-1-k], 0)
		mat.Col(vectors.Row(k), n-1-k, columns)
	}
	return values, vectors, nil
}

// LeaveOneOut returns, for each positive ridge penalty, the mean squared error
// of predicting each row from all the others, and the solution on all rows. It
// refits nothing: that error is the row's residual over one minus its leverage
// (Rifkin and Lippert, 2007).
func (p *Problem) LeaveOneOut(alphas []float64) (errs []float64, coefs *mlref.Matrix, err error) {
	if p.X.Width() >= p.X.Len() {
		return p.leaveOneOutWide(alphas)
	}
	values, vectors, err := Eigen(p.Gram())
	if err != nil {
		return nil, nil, err
	}
	inverses, solutions := spectral(values, Product(vectors, p.TransposeTimes(p.Y), 0), alphas)
	coefs = kernel.Mul(solutions, vectors)

	const blockRows = 128 // A block and its rotation stay in the cache.
	cols, basis := p.X.Width(), kernel.Pack(vectors)
	sums := mlref.NewMatrix(Parts(p.X), len(alphas), nil)
	EachPart(sums.Len(), p.X.Len(), func(part, from, to int) {
		rows, rotated := make([]float64, blockRows*cols), make([]float64, blockRows*cols)
		var fitted, leverage [blockRows]float64
		for ; from < to; from += blockRows {
			n := min(blockRows, to-from)
			rows, rotated := rows[:n*cols], rotated[:n*cols]
			for i := range n {
				p.Row(rows[i*cols:], from+i)
			}
			basis.Pairs(kernel.Product, rotated, cols, rows)
			square(rotated)
			for a := range alphas {
				kernel.MatVec(fitted[:n], rows, coefs.Row(a))
				kernel.MatVec(leverage[:n], rotated, inverses.Row(a))
				sum := 0.0
				for i := range n {
					miss := (p.Y[from+i] - fitted[i]) / (1 - leverage[i] - p.meanLeverage(from+i))
					sum += miss * miss
				}
				sums.Row(part)[a] += sum
			}
		}
	})
	return SumRows(sums, slices.Repeat([]float64{1 / float64(len(p.Y))}, sums.Len())), coefs, nil
}

// leaveOneOutWide works from AAᵀ. With G = (AAᵀ + αI)⁻¹, row i's error is
// (GY)ᵢ / Gᵢᵢ, less the intercept's share of Gᵢᵢ.
func (p *Problem) leaveOneOutWide(alphas []float64) (errs []float64, coefs *mlref.Matrix, err error) {
	a := p.Dense()
	outer, n := kernel.MulT(a, a), a.Len()
	// Centring leaves a zero eigenvalue, whose 1/α would swamp the other terms, so
	// it is raised to the mean eigenvalue here and taken out again below.
	lift := kernel.Dot(a.Data(), a.Data()) / float64(n)
	for i := range n {
		for j := range n {
			outer.Row(i)[j] += lift * p.Root(i) * p.Root(j) * p.share
		}
	}
	values, vectors, err := Eigen(outer)
	if err != nil {
		return nil, nil, err
	}
	inverses, solutions := spectral(values, Product(vectors, p.Y, 0), alphas)
	duals := kernel.Mul(solutions, vectors)
	square(vectors.Data())
	diagonals := kernel.Mul(inverses, vectors)
	errs = make([]float64, len(alphas))
	for k, alpha := range alphas {
		for i, dual := range duals.Row(k) {
			miss := dual / (diagonals.At(k, i) - p.meanLeverage(i)/(lift+alpha))
			errs[k] += miss * miss / float64(n)
		}
	}
	return errs, kernel.Mul(duals, a), nil
}

// spectral returns 1/(values + α) and along/(values + α), a row for each α.
func spectral(values, along, alphas []float64) (inverses, solutions *mlref.Matrix) {
	inverses, solutions = mlref.NewMatrix(len(alphas), len(values), nil), mlref.NewMatrix(len(alphas), len(values), nil)
	for a, alpha := range alphas {
		for k, value := range values {
			inverses.Row(a)[k], solutions.Row(a)[k] = 1/(value+alpha), along[k]/(value+alpha)
		}
	}
	return inverses, solutions
}

// meanLeverage is how much of its own target row i gets back through the intercept.
func (p *Problem) meanLeverage(i int) float64 { return p.Root(i) * p.Root(i) * p.share }

func square(values []float64) {
	for i, v := range values {
		values[i] = v * v
	}
}
