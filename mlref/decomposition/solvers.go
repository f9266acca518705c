package decomposition

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Solver is a way to find principal components.
type Solver int

const (
	// Auto chooses by the shape of the problem, as scikit-learn does. For sparse
	// samples it finds the leading components exactly, and keeps the samples sparse.
	Auto Solver = iota
	// Full decomposes the data itself, and is the most accurate.
	Full
	// Covariance decomposes the covariance matrix, and is the fastest for few features.
	Covariance
	// Randomized approximates the leading components.
	Randomized
)

// A spectrum is some axes, one a row, and the data's sum of squares along each.
type spectrum struct {
	axes    *mlref.Matrix
	squares []float64 // descending
	total   float64   // along all axes, found or not
	// basis spans, a vector a column, the columns of the approximation that the
	// randomized solver decomposes. It is nil where that leaves the coordinates as they are.
	basis *mlref.Matrix
}

var errNoSolution = errors.New("the decomposition failed: scale the features")

// solver applies scikit-learn's rule for dense samples.
func (p PCA) solver(rows, cols int) Solver {
	switch {
	case p.Solver != Auto:
		return p.Solver
	case cols <= 1000 && rows >= 10*cols:
		return Covariance
	case max(rows, cols) > 500 && p.Components > 0 && float64(p.Components) < 0.8*float64(min(rows, cols)):
		return Randomized
	}
	return Full
}

// decompose finds at least k axes of the centred samples.
func (p PCA) decompose(x *mlref.Matrix, mean []float64, k int) (spectrum, error) {
	if x.Sparse() != nil && p.Solver == Auto {
		found, err := lanczos(&leastsq.Problem{X: x, Means: mean}, k)
		found.total = sumOfSquares(x, mean)
		return found, err
	}
	switch solver := p.solver(x.Dims()); {
	case solver == Covariance:
		return eigen(kernel.CenteredGram(x, mean, nil))
	case solver == Randomized:
		// These are scikit-learn's numbers of power iterations.
		iterations := 4
		if float64(k) < 0.1*float64(min(x.Dims())) {
			iterations = 7
		}
		a := centered(x, mean)
		found, err := randomized(a, k, iterations, p.RandomState)
		found.total = kernel.Dot(a.Data(), a.Data())
		return found, err
	case x.Len() > x.Width():
		return singular(leastsq.Triangle(x, mean))
	}
	return singular(centered(x, mean))
}

func eigen(gram *mlref.Matrix) (spectrum, error) {
	squares, axes, err := leastsq.Eigen(gram)
	if err != nil {
		return spectrum{}, errNoSolution
	}
	return spectrum{axes, squares, stats.Sum(squares), nil}, nil
}

func singular(a *mlref.Matrix) (spectrum, error) {
	var svd mat.SVD
	if !(kernel.Dot(a.Data(), a.Data()) <= math.MaxFloat64) || !svd.Factorize(a, mat.SVDThinV) {
		return spectrum{}, errNoSolution
	}
	var v mat.Dense
	svd.VTo(&v)
	squares := mlref.Map(svd.Values(nil), func(s float64) float64 { return s * s })
	return spectrum{mlref.FromMat(v.T()), squares, stats.Sum(squares), nil}, nil
}
