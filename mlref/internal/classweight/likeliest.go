package classweight

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// Likeliest sets each label to the class with the highest score in its row. As
// with numpy.argmax, that is the first of several, or the first NaN.
func Likeliest(labels []int, scores []float64, classes []int) {
	for i := range labels {
		row, best := scores[i*len(classes):][:len(classes)], 0
		for k := 1; k < len(row); k++ {
			// This has no branch, which on shuffled classes would be mispredicted.
			top := row[best]
			best += (k - best) & -(bit(!(row[k] <= top)) & bit(top == top))
		}
		labels[i] = classes[best]
	}
}

// Labels returns the [Likeliest] class for each row of scores.
func Labels(scores *mlref.Matrix, classes []int) []int {
	const rowsPerTask = 4096 // Fewer rows are not worth waking another core for.
	labels := make([]int, scores.Len())
	parallel.Blocks(len(labels), rowsPerTask, func(from, to int) {
		Likeliest(labels[from:to], scores.Data()[from*len(classes):], classes)
	})
	return labels
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
