package metrics

import (
	"cmp"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// A Confusion counts samples by their true and predicted class.
type Confusion[L cmp.Ordered] struct {
	Labels []L
	Counts [][]int // Counts[i][j] samples of Labels[i] were called Labels[j]
}

// ConfusionMatrix counts over the given labels, in that order, leaving other
// samples out. Without labels it takes all that occur, sorted. For two
// classes, [Tally] names the four cells.
func ConfusionMatrix[L cmp.Ordered](truth, predicted []L, labels ...L) Confusion[L] {
	found, trueCodes, predictedCodes := encode("ConfusionMatrix", truth, predicted)
	if len(labels) == 0 {
		labels = found
	} else if !slices.ContainsFunc(labels, func(label L) bool { return slices.Contains(truth, label) }) {
		name("ConfusionMatrix").refuse("none of the labels %v occurs in the truth", labels)
	}
	// Samples to leave out go to a spare last row and column.
	side := len(labels) + 1
	place := positions(found, labels, len(labels))
	cells := make([]int, side*side)
	for i, code := range trueCodes {
		cells[place[code]*side+place[predictedCodes[i]]]++
	}
	counts := make([][]int, len(labels))
	for i := range counts {
		counts[i] = slices.Clip(cells[i*side:][:len(labels)])
	}
	return Confusion[L]{slices.Clone(labels), counts}
}

// positions returns where each of the sorted values is in list, or absent.
func positions[L cmp.Ordered](sorted, list []L, absent int) []int {
	place := slices.Repeat([]int{absent}, len(sorted))
	for i, label := range list {
		if code, found := slices.BinarySearch(sorted, label); found {
			place[code] = i
		}
	}
	return place
}

// encode numbers the labels of both slices together, in sorted order.
func encode[L cmp.Ordered](n name, truth, predicted []L) (labels []L, trueCodes, predictedCodes []int) {
	n.paired(len(truth), len(predicted))
	areClasses(n, truth, predicted)
	trueLabels, trueCodes := mlref.Unique(truth)
	predictedLabels, predictedCodes := mlref.Unique(predicted)
	labels, merged := mlref.Unique(slices.Concat(trueLabels, predictedLabels))
	renumber(trueCodes, merged[:len(trueLabels)])
	renumber(predictedCodes, merged[len(trueLabels):])
	return labels, trueCodes, predictedCodes
}

// renumber replaces each code with the number at that position.
func renumber(codes, numbers []int) {
	for i, code := range codes {
		codes[i] = numbers[code]
	}
}

// tallyEach returns the outcomes of each class against the rest.
func tallyEach[L cmp.Ordered](n name, truth, predicted []L) ([]L, []Outcomes) {
	labels, trueCodes, predictedCodes := encode(n, truth, predicted)
	outcomes := make([]Outcomes, len(labels))
	for i, actual := range trueCodes {
		called := predictedCodes[i]
		right := bit(actual == called)
		outcomes[actual].TP += right
		outcomes[actual].FN += 1 - right
		outcomes[called].FP += 1 - right
	}
	for k := range outcomes {
		outcomes[k].TN = len(truth) - outcomes[k].Total()
	}
	return labels, outcomes
}
