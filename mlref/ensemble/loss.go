package ensemble

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// A loss is what boosting minimises. Scores and residuals are indexed by output
// and then by row. The last bit of a residual can decide a tied split, so they
// are computed in scikit-learn's very steps.
type loss interface {
	// start returns the best constant scores.
	start(weights []float64) []float64
	// residuals writes the negative gradient.
	residuals(scores, residuals [][]float64)
	// refine replaces the leaf values of output k's tree, from the rows in the bag.
	refine(t *tree.Tree, k int, leaves, bag []int, residuals, weights []float64)
	// losses writes the loss of each row.
	losses(scores [][]float64, losses []float64)
}

// epsilon is the precision of a float64, and the least that scikit-learn lets a share be.
const epsilon = 0x1p-52

func average(values, weights []float64) float64 {
	return stats.SumOf(len(values), func(terms []float64, from int) {
		for i := range terms {
			terms[i] = values[from+i] * weights[from+i]
		}
	}) / stats.Sum(weights)
}

// squaredError holds the targets of a regression.
type squaredError []float64

func (y squaredError) start(weights []float64) []float64 { return []float64{average(y, weights)} }

func (y squaredError) residuals(scores, residuals [][]float64) {
	for i, score := range scores[0] {
		residuals[0][i] = y[i] - score
	}
}

// refine has nothing to do: a leaf's mean is already best.
func (squaredError) refine(*tree.Tree, int, []int, []int, []float64, []float64) {}

func (y squaredError) losses(scores [][]float64, losses []float64) {
	for i, score := range scores[0] {
		losses[i] = (y[i] - score) * (y[i] - score)
	}
}

// binomial is the log-loss of two classes, with the log-odds as one output.
type binomial []int

func (y binomial) start(weights []float64) []float64 {
	p := priors(y, 2, weights)[1]
	if p < 0.3 || p > 0.65 { // SciPy's logit changes its formula here
		return []float64{libm.Log(p / (1 - p))}
	}
	return []float64{libm.Log1p(2*p-1) - libm.Log1p(1-2*p)}
}

func (y binomial) residuals(scores, residuals [][]float64) {
	for i, score := range scores[0] {
		if class := float64(y[i]); score > -37 { // below this, e^score vanishes beside 1
			odds := libm.Exp(-score)
			residuals[0][i] = (class*odds - (1 - class)) / (1 + odds)
		} else {
			residuals[0][i] = class - libm.Exp(score)
		}
	}
}

func (y binomial) refine(t *tree.Tree, _ int, leaves, bag []int, residuals, weights []float64) {
	newtonSteps(t, y, 1, 1, leaves, bag, residuals, weights)
}

func (y binomial) losses(scores [][]float64, losses []float64) {
	for i, score := range scores[0] {
		losses[i] = 2 * (max(score, 0) + math.Log1p(libm.Exp(-math.Abs(score))) - float64(y[i])*score)
	}
}

// multinomial is the log-loss of more classes, with an output for each.
type multinomial struct {
	y       []int
	classes int
}

func (m multinomial) start(weights []float64) []float64 {
	p := priors(m.y, m.classes, weights)
	geometricMean := libm.Exp(stats.Mean(mlref.Map(p, libm.Log)))
	return mlref.Map(cart.Divide(p, geometricMean), libm.Log)
}

func (m multinomial) residuals(scores, residuals [][]float64) {
	powers := make([]float64, m.classes)
	for i, class := range m.y {
		_, sum := exponentiate(powers, scores, i)
		for k, power := range powers {
			residuals[k][i] = -power / sum
		}
		residuals[class][i]++
	}
}

func (m multinomial) refine(t *tree.Tree, k int, leaves, bag []int, residuals, weights []float64) {
	newtonSteps(t, m.y, k, float64(m.classes-1)/float64(m.classes), leaves, bag, residuals, weights)
}

func (m multinomial) losses(scores [][]float64, losses []float64) {
	powers := make([]float64, m.classes)
	for i, class := range m.y {
		highest, sum := exponentiate(powers, scores, i)
		losses[i] = math.Log(sum) + highest - scores[class][i]
	}
}

// exponentiate writes e^(score - highest) for each score of a row.
func exponentiate(powers []float64, scores [][]float64, row int) (highest, sum float64) {
	highest = math.Inf(-1)
	for _, output := range scores {
		highest = max(highest, output[row])
	}
	for k, output := range scores {
		powers[k] = libm.Exp(output[row] - highest)
		sum += powers[k]
	}
	return highest, sum
}

// priors returns each class's share of the weight, kept off 0 and 1.
func priors(y []int, classes int, weights []float64) []float64 {
	return mlref.Map(cart.Shares(classweight.Totals(y, classes, weights)), func(p float64) float64 {
		return min(max(p, epsilon), 1-epsilon)
	})
}

// newtonSteps sets each leaf to one damped Newton step on the log-loss of a class.
func newtonSteps(t *tree.Tree, y []int, class int, damping float64, leaves, bag []int, residuals, weights []float64) {
	const leastCurvature = 1e-150 // scikit-learn takes no step on less, lest it overflow
	type terms struct{ weights, slopes, curvatures []float64 }
	byLeaf := make([]terms, len(t.Nodes))
	for leaf, node := range t.Nodes {
		if n := int(node.Samples); node.IsLeaf() {
			byLeaf[leaf] = terms{make([]float64, 0, n), make([]float64, 0, n), make([]float64, 0, n)}
		}
	}
	for _, row := range bag {
		l, w, p := &byLeaf[leaves[row]], weights[row], float64(bit(y[row] == class))-residuals[row]
		l.weights = append(l.weights, w)
		l.slopes = append(l.slopes, residuals[row]*w)
		l.curvatures = append(l.curvatures, p*(1-p)*w)
	}
	for leaf, l := range byLeaf {
		if l.weights == nil {
			continue
		}
		weight, step := stats.Sum(l.weights), 0.0
		if curvature := stats.Sum(l.curvatures) / weight; math.Abs(curvature) >= leastCurvature {
			step = stats.Sum(l.slopes) / weight * damping / curvature
		}
		t.Values.Data()[leaf] = step
	}
}
