package linear

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/leastsq"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// Fewer rows than this are not worth handing to another core.
const rowsPerTask = 4096

// A Boundary is what every linear classifier learns: a score x·Coef[k] +
// Intercept[k] for each class. Two classes share one score, which is positive
// for the second.
type Boundary struct {
	Coef      *mlref.Matrix
	Intercept []float64
	classes   []int
}

// newBoundary returns a boundary of zeros.
func newBoundary(y labels, width int) Boundary {
	return Boundary{mlref.NewMatrix(y.scores(), width, nil), make([]float64, y.scores()), y.classes}
}

// Classes returns the sorted labels.
func (b *Boundary) Classes() []int { return slices.Clone(b.classes) }

// DecisionFunction returns the scores of each sample.
func (b *Boundary) DecisionFunction(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("linear.Boundary", &err)
	if err := check.Width(x, b.Coef.Width()); err != nil {
		return nil, err
	}
	scores := affine(x, b.Coef, b.Intercept)
	if err := checkBySums(x, scores.Data()); err != nil {
		return nil, err
	}
	return scores, nil
}

// affine returns x·weightsᵀ + offsets.
func affine(x, weights *mlref.Matrix, offsets []float64) *mlref.Matrix {
	if len(offsets) == 1 {
		return mlref.NewMatrix(x.Len(), 1, leastsq.Product(x, weights.Row(0), offsets[0]))
	}
	return kernel.Pack(weights).Affine(x, offsets)
}

// Predict returns the class with the highest score, the first if tied.
func (b *Boundary) Predict(x *mlref.Matrix) ([]int, error) {
	scores, err := b.DecisionFunction(x)
	if err != nil {
		return nil, err
	}
	if len(b.classes) != 2 {
		return classweight.Labels(scores, b.classes), nil
	}
	labels := make([]int, x.Len())
	for i, score := range scores.Data() {
		second := 0
		if score > 0 {
			second = 1
		}
		labels[i] = b.classes[second]
	}
	return labels, nil
}

// softmax reads the scores as log-odds.
func (b *Boundary) softmax(x *mlref.Matrix) (*mlref.Matrix, error) {
	scores, err := b.DecisionFunction(x)
	if err != nil {
		return nil, err
	}
	if len(b.classes) == 2 {
		return withComplement(sigmoid(scores.Data())), nil
	}
	k := scores.Width()
	parallel.Blocks(scores.Len(), rowsPerTask, func(from, to int) {
		kernel.Softmax(scores.Data()[from*k:to*k], k)
	})
	return scores, nil
}

// sigmoid replaces each z with 1/(1 + e⁻ᶻ).
func sigmoid(scores []float64) []float64 {
	for i, z := range scores {
		scores[i] = -z
	}
	kernel.Exp(scores, scores)
	for i, odds := range scores {
		scores[i] = 1 / (1 + odds)
	}
	return scores
}

func withComplement(second []float64) *mlref.Matrix {
	both := make([]float64, 2*len(second))
	for i, p := range second {
		both[2*i], both[2*i+1] = 1-p, p
	}
	return mlref.NewMatrix(len(second), 2, both)
}
