package metrics

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Probabilities are kept this far from 0 and 1, so that a loss stays finite.
const epsilon = 0x1p-52

// LogLoss is the mean of -ln(the probability given to the true class), from
// each sample's probability of the greater of two labels.
func LogLoss(truth []int, probability []float64) float64 {
	return stats.Mean(binaryLogLosses(truth, probability))
}

func binaryLogLosses(truth []int, probability []float64) []float64 {
	given := ofTrueClass("LogLoss", truth, probability)
	if mlref.Count(truth, truth[0]) == len(truth) {
		name("LogLoss").refuse("every true label is %d: name the classes with MulticlassLogLoss", truth[0])
	}
	return logLosses(given)
}

// Brier is the mean squared error of each sample's probability of the greater
// of two labels (Brier, 1950, halved).
func Brier(truth []int, probability []float64) float64 {
	return stats.Mean(brierLosses(truth, probability))
}

func brierLosses(truth []int, probability []float64) []float64 {
	return mlref.Map(ofTrueClass("Brier", truth, probability), func(p float64) float64 { return (1 - p) * (1 - p) })
}

// MulticlassLogLoss is [LogLoss] from a model's PredictProba and Classes.
func MulticlassLogLoss[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) float64 {
	return stats.Mean(multiclassLogLosses(truth, probabilities, classes))
}

func multiclassLogLosses[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) []float64 {
	columns := trueColumns("MulticlassLogLoss", truth, probabilities, classes)
	given := make([]float64, len(columns))
	for i, j := range columns {
		given[i] = probabilities.At(i, j)
	}
	return logLosses(given)
}

// MulticlassBrier is the squared error of a model's PredictProba, summed over
// its Classes and averaged over samples. For two classes it equals [Brier].
func MulticlassBrier[L cmp.Ordered](truth []L, probabilities *mlref.Matrix, classes []L) float64 {
	columns := trueColumns("MulticlassBrier", truth, probabilities, classes)
	losses := make([]float64, len(columns))
	for i, actual := range columns {
		for j, p := range probabilities.Row(i) {
			miss := float64(bit(j == actual)) - p
			losses[i] += float64(miss * miss)
		}
	}
	if len(classes) == 2 {
		return stats.Mean(losses) / 2
	}
	return stats.Mean(losses)
}

// logLosses overwrites each probability p with -ln p.
func logLosses(probabilities []float64) []float64 {
	for i, p := range probabilities {
		probabilities[i] = min(max(p, epsilon), 1-epsilon)
	}
	kernel.Log(probabilities, probabilities)
	floats.Scale(-1, probabilities)
	return probabilities
}

// ofTrueClass returns the probability given to each sample's true class.
func ofTrueClass(n name, truth []int, probability []float64) []float64 {
	n.paired(len(truth), len(probability))
	n.probabilities(probability)
	positive := n.scoredClass(truth)
	return mlref.Zip(truth, probability, func(label int, p float64) float64 {
		return math.Abs(float64(bit(label != positive)) - p)
	})
}

// trueColumns returns the column of each sample's true class.
func trueColumns[L cmp.Ordered](n name, truth []L, probabilities *mlref.Matrix, classes []L) []int {
	n.paired(len(truth), probabilities.Len())
	if probabilities.Width() != len(classes) {
		n.refuse("%d columns of probabilities for %d classes", probabilities.Width(), len(classes))
	}
	n.probabilities(probabilities.Data())
	found, codes := mlref.Unique(truth)
	columns := positions(found, classes, -1)
	if k := slices.Index(columns, -1); k >= 0 {
		n.refuse("the true label %v is not among the classes %v", found[k], classes)
	}
	renumber(codes, columns)
	return codes
}
