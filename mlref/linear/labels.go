package linear

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
)

// labels are a classifier's targets: each code is a position in classes.
type labels struct{ classes, codes []int }

// readLabels validates the data of a classification.
func readLabels(x *mlref.Matrix, y []int, weights []float64) (l labels, err error) {
	if err := check.Training(x, y); err != nil {
		return l, err
	}
	if l.classes, l.codes = mlref.Unique(y); len(l.classes) < 2 {
		return l, fmt.Errorf("every sample is of class %d", y[0])
	}
	return l, check.Weights(len(y), weights)
}

// scores returns how many scores a [Boundary] has for these classes.
func (l labels) scores() int {
	if len(l.classes) == 2 {
		return 1
	}
	return len(l.classes)
}

func (l labels) totals(weights []float64) []float64 {
	return classweight.Totals(l.codes, len(l.classes), weights)
}

// classWeights resolves an estimator's Balanced and ClassWeight settings.
func (l labels) classWeights(balanced bool, byClass map[int]float64, weights []float64) ([]float64, error) {
	return classweight.Resolve(l.classes, l.totals(weights), balanced, byClass)
}

// againstRest returns +1 for the samples of the class that a score stands for and
// −1 for the rest, and each sample's weight times that of its side. With more
// than two classes, the side of the rest has weight 1.
func (l labels) againstRest(score int, classWeights, weights []float64) (signs, combined []float64) {
	class, rest := score, 1.0
	if len(l.classes) == 2 {
		class, rest = 1, classWeights[0]
	}
	signOf, weightOf := slices.Repeat([]float64{-1}, len(l.classes)), slices.Repeat([]float64{rest}, len(l.classes))
	signOf[class], weightOf[class] = 1, classWeights[class]
	return mlref.Take(signOf, l.codes), classweight.Apply(weightOf, l.codes, weights)
}
