// Package decomposition has principal component analysis and the truncated
// singular value decomposition.
//
// Where two components explain the same variance, as all those beyond the rank
// of the data do, their directions are arbitrary. So is the sign of a component
// whose two largest entries are equal and opposite, as with two standardised
// features. There scikit-learn's results vary between machines.
package decomposition

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// PCA finds the orthogonal directions along which samples vary the most: the
// right singular vectors of the centred data (Pearson, "On lines and planes of
// closest fit", 1901).
type PCA struct {
	Components int // 0 means all, unless there is a VarianceShare
	// VarianceShare, if not 0, keeps the fewest components that explain more
	// than this share of the variance.
	VarianceShare float64
	Whiten        bool   // scale the output to unit variance
	Solver        Solver // 0 means Auto
	RandomState   uint32 // for Randomized
}

// A PCAModel is a fitted [PCA].
type PCAModel struct {
	Components             *mlref.Matrix // a row each, whose largest entry is positive
	ExplainedVariance      []float64
	ExplainedVarianceRatio []float64
	SingularValues         []float64
	Mean                   []float64
	NoiseVariance          float64 // the mean variance of the components left out

	whiten bool
}

// Fit finds the components.
func (p PCA) Fit(x *mlref.Matrix) (*PCAModel, error) {
	model, _, err := p.fit(x)
	return model, err
}

// FitTransform is Fit that also returns the samples' coordinates. As in
// scikit-learn, the Randomized solver gives those of its approximation of the
// samples, which differ slightly from Transform's.
func (p PCA) FitTransform(x *mlref.Matrix) (*PCAModel, *mlref.Matrix, error) {
	model, basis, err := p.fit(x)
	if err != nil {
		return nil, nil, err
	}
	z, err := model.Transform(x)
	if err == nil && basis != nil {
		z = kernel.Mul(basis, kernel.TMul(basis, z))
	}
	return model, z, err
}

// fit returns the model, and the basis of its spectrum.
func (p PCA) fit(x *mlref.Matrix) (_ *PCAModel, basis *mlref.Matrix, err error) {
	defer check.Named("decomposition.PCA", &err)
	x = lastbits.Nudge(x)
	if err := p.check(x); err != nil {
		return nil, nil, err
	}
	most, mean := min(x.Dims()), leastsq.SumRows(x, slices.Repeat([]float64{1}, x.Len()))
	// A NaN or an infinity shows in the sums, so the samples are searched only then.
	if check.Samples(mlref.FromRows(mean)) != nil {
		return nil, nil, cmp.Or(check.Samples(x), errNoSolution)
	}
	for j := range mean {
		mean[j] /= float64(x.Len())
	}
	k := cmp.Or(p.Components, p.mostComponents(x))
	found, err := p.decompose(x, mean, k)
	if err != nil {
		return nil, nil, err
	}

	degrees := float64(x.Len() - 1)
	ratios := mlref.Map(found.squares, func(square float64) float64 { return square / found.total })
	if p.VarianceShare > 0 {
		cumulative := stats.CumSum(ratios)
		k = 1 + sort.Search(most-1, func(i int) bool { return !(cumulative[i] <= p.VarianceShare) })
	}
	model := &PCAModel{
		Components:             leading(found.axes, k),
		ExplainedVariance:      mlref.Map(found.squares[:k], func(square float64) float64 { return square / degrees }),
		ExplainedVarianceRatio: ratios[:k:k],
		SingularValues:         mlref.Map(found.squares[:k], math.Sqrt),
		Mean:                   mean,
		whiten:                 p.Whiten,
	}
	if k < most && len(found.squares) > k {
		model.NoiseVariance = stats.Mean(found.squares[k:]) / degrees
	} else if k < most {
		model.NoiseVariance = (found.total - stats.Sum(found.squares)) / degrees / float64(most-k)
	}
	return model, found.basis, nil
}

// mostComponents is one fewer for sparse samples, as with scikit-learn's ARPACK solver.
func (p PCA) mostComponents(x *mlref.Matrix) int {
	if x.Sparse() != nil && p.Solver == Auto {
		return min(x.Dims()) - 1
	}
	return min(x.Dims())
}

func (p PCA) check(x *mlref.Matrix) error {
	if err := check.Shape(x); err != nil {
		return err
	}
	switch {
	case x.Len() == 1:
		return errors.New("one sample has no variance")
	case p.Components < 0 || max(p.Components, 1) > p.mostComponents(x):
		return fmt.Errorf("cannot find %d components in %d samples of %d features", p.Components, x.Len(), x.Width())
	case !(p.VarianceShare >= 0 && p.VarianceShare < 1):
		return fmt.Errorf("the VarianceShare is %v, and must lie between 0 and 1", p.VarianceShare)
	case p.VarianceShare > 0 && p.Components > 0:
		return errors.New("set Components or VarianceShare, not both")
	case p.VarianceShare > 0 && p.Solver == Randomized:
		return errors.New("the Randomized solver cannot take a VarianceShare")
	case x.Sparse() != nil && p.Solver != Covariance && (p.Solver != Auto || p.VarianceShare > 0):
		return errors.New("sparse samples need the Covariance solver, or Auto without a VarianceShare")
	case p.Solver < Auto || p.Solver > Randomized:
		return fmt.Errorf("unknown Solver %d", p.Solver)
	}
	return nil
}

// Transform returns each sample's coordinates along the components.
func (m *PCAModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("decomposition.PCA", &err)
	if err := check.Width(x, len(m.Mean)); err != nil {
		return nil, err
	}
	const epsilon = 0x1p-52
	axes := m.scaledComponents(func(deviation float64) float64 { return 1 / max(deviation, epsilon) })
	origin := make([]float64, axes.Len())
	kernel.MatVec(origin, axes.Data(), m.Mean)
	floats.Scale(-1, origin)
	z := kernel.Pack(axes).Affine(x, origin)
	if check.Samples(z) != nil {
		return nil, cmp.Or(check.Samples(x), errNoSolution)
	}
	return z, nil
}

// InverseTransform returns the samples that have the given coordinates.
func (m *PCAModel) InverseTransform(z *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("decomposition.PCA", &err)
	if err := check.Query(z, m.Components.Len()); err != nil {
		return nil, err
	}
	axes := m.scaledComponents(func(deviation float64) float64 { return deviation })
	return kernel.Columns(axes).Affine(z, m.Mean), nil
}

// scaledComponents applies whitening, if any, as a factor of each component.
func (m *PCAModel) scaledComponents(factor func(deviation float64) float64) *mlref.Matrix {
	if !m.whiten {
		return m.Components
	}
	scaled := mlref.NewMatrix(m.Components.Len(), len(m.Mean), nil)
	for i, variance := range m.ExplainedVariance {
		kernel.Axpy(factor(math.Sqrt(variance)), m.Components.Row(i), scaled.Row(i))
	}
	return scaled
}
