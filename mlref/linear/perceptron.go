package linear

import (
	"cmp"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// Perceptron adds each misclassified sample to the weights (Rosenblatt, 1958).
// It is an [SGDClassifier] with [PerceptronLoss] and a [Constant] learning rate,
// and the fields with no comment are described there.
type Perceptron struct {
	Eta0 float64 // zero means 1

	Penalty Penalty // zero means NoPenalty
	Alpha   *float64
	L1Ratio *float64

	Tol       *float64
	Patience  int
	MaxIter   int
	AllEpochs bool

	Balanced    bool
	ClassWeight map[int]float64
	NoIntercept bool
	NoShuffle   bool
	RandomState uint32
}

// Fit finds the coefficients.
func (p Perceptron) Fit(x *mlref.Matrix, y []int) (*SGDModel, error) { return p.FitWeighted(x, y, nil) }

// FitWeighted is Fit with a weight for each sample's step.
func (p Perceptron) FitWeighted(x *mlref.Matrix, y []int, weights []float64) (_ *SGDModel, err error) {
	defer check.Named("linear.Perceptron", &err)
	x = lastbits.Nudge(x)
	return p.classifier().fit(x, y, weights)
}

// PartialFit is as [SGDClassifier.PartialFit].
func (p Perceptron) PartialFit(
	earlier *SGDModel, x *mlref.Matrix, y, classes []int, weights []float64,
) (_ *SGDModel, err error) {
	defer check.Named("linear.Perceptron", &err)
	x = lastbits.Nudge(x)
	return p.classifier().partialFit(earlier, x, y, classes, weights)
}

func (p Perceptron) classifier() SGDClassifier {
	return SGDClassifier{
		Loss: PerceptronLoss, LearningRate: Constant, Eta0: cmp.Or(p.Eta0, 1),
		Penalty: cmp.Or(p.Penalty, NoPenalty), Alpha: p.Alpha, L1Ratio: p.L1Ratio,
		Tol: p.Tol, Patience: p.Patience, MaxIter: p.MaxIter, AllEpochs: p.AllEpochs,
		Balanced: p.Balanced, ClassWeight: p.ClassWeight,
		NoIntercept: p.NoIntercept, NoShuffle: p.NoShuffle, RandomState: p.RandomState,
	}
}
