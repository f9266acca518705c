package svm

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Model is a fitted [SVC]. Its pairs of classes run (0, 1), (0, 2), … (1, 2), …
// As in scikit-learn, a positive score favours the first of a pair, except that
// with only two classes it favours the second.
type Model struct {
	Support        []int // the rows of the support vectors, class by class
	SupportCounts  []int // of each class
	SupportVectors *mlref.Matrix
	// DualCoef has a column for each support vector, with its coefficient
	// against each other class.
	DualCoef   *mlref.Matrix
	Coef       *mlref.Matrix // w for each pair; nil unless the kernel is Linear
	Intercept  []float64     // for each pair
	Iterations []int         // for each pair

	classes  []int
	kernel   function
	sigmoids []sigmoid // for each pair; nil without Probability
}

// orientation turns a score that favours the first of a pair into the model's, and back.
func orientation(classes int) float64 {
	if classes == 2 {
		return -1
	}
	return 1
}

// collect keeps the samples that have a coefficient in any pair.
func (m *Model) collect(x *mlref.Matrix, members [][]int, solutions []solution) {
	k := len(members)
	coefs := mlref.NewMatrix(x.Len(), k-1, nil)
	for p, pair := range pairsOf(k) {
		a, b, found := pair[0], pair[1], solutions[p]
		for at, i := range members[a] {
			coefs.Row(i)[b-1] = orientation(k) * found.coefs[at]
		}
		for at, i := range members[b] {
			coefs.Row(i)[a] = orientation(k) * found.coefs[len(members[a])+at]
		}
		m.Intercept = append(m.Intercept, orientation(k)*found.intercept)
		m.Iterations = append(m.Iterations, found.iterations)
	}
	m.SupportCounts = make([]int, k)
	for class, rows := range members {
		for _, i := range rows {
			if mlref.Count(coefs.Row(i), 0) < k-1 {
				m.Support = append(m.Support, i)
				m.SupportCounts[class]++
			}
		}
	}
	m.SupportVectors = x.Take(m.Support)
	m.DualCoef = mlref.FromRows(mlref.Map(mlref.Range(k-1), coefs.Take(m.Support).Col)...)
	if m.kernel.kind == Linear {
		m.Coef = mlref.FromColumns(mlref.Map(mlref.Range(x.Width()), func(j int) []float64 {
			byPair := make([]float64, len(solutions))
			m.combine(byPair, m.SupportVectors.Col(j))
			return byPair
		})...)
	}
}

// combine sets dst to each pair's Σβ·v, given a v for each support vector.
func (m *Model) combine(dst, values []float64) {
	p, fromA := 0, 0
	for a, countA := range m.SupportCounts {
		fromB := fromA + countA
		for b := a + 1; b < len(m.SupportCounts); b++ {
			countB := m.SupportCounts[b]
			dst[p] = kernel.Dot(m.DualCoef.Row(b - 1)[fromA:][:countA], values[fromA:][:countA]) +
				kernel.Dot(m.DualCoef.Row(a)[fromB:][:countB], values[fromB:][:countB])
			p, fromB = p+1, fromB+countB
		}
		fromA += countA
	}
}

// Classes returns the sorted labels.
func (m *Model) Classes() []int { return m.classes }

// PairScores returns a score for each pair of classes: scikit-learn's decision
// function with the shape "ovo".
func (m *Model) PairScores(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("svm.SVC", &err)
	if err := check.Query(x, m.SupportVectors.Width()); err != nil {
		return nil, err
	}
	return m.pairScores(x), nil
}

func (m *Model) pairScores(x *mlref.Matrix) (scores *mlref.Matrix) {
	if m.Coef != nil {
		scores = kernel.MulT(x, m.Coef)
	} else {
		scores = m.kernel.expand(x, m.SupportVectors, len(m.Intercept), m.combine)
	}
	for i := range x.Len() {
		kernel.Axpy(1, m.Intercept, scores.Row(i))
	}
	return scores
}

// Predict returns the class that wins the most pairs, and the lowest of equals.
func (m *Model) Predict(x *mlref.Matrix) ([]int, error) {
	scores, err := m.PairScores(x)
	if err != nil {
		return nil, err
	}
	labels, votes, pairs := make([]int, x.Len()), make([]int, len(m.classes)), pairsOf(len(m.classes))
	for i := range labels {
		clear(votes)
		for p, score := range scores.Row(i) {
			if orientation(len(m.classes))*score > 0 {
				votes[pairs[p][0]]++
			} else {
				votes[pairs[p][1]]++
			}
		}
		labels[i] = m.classes[stats.ArgMax(votes)]
	}
	return labels, nil
}

// DecisionFunction returns the one score of two classes. For more, it returns
// each class's wins, plus its total score squeezed to within a third of zero.
func (m *Model) DecisionFunction(x *mlref.Matrix) (*mlref.Matrix, error) {
	scores, err := m.PairScores(x)
	if err != nil || len(m.classes) == 2 {
		return scores, err
	}
	k := len(m.classes)
	decisions, totals, pairs := mlref.NewMatrix(x.Len(), k, nil), make([]float64, k), pairsOf(k)
	for i := range x.Len() {
		wins := decisions.Row(i)
		clear(totals)
		for p, score := range scores.Row(i) {
			a, b := pairs[p][0], pairs[p][1]
			totals[a], totals[b] = totals[a]+score, totals[b]-score
			if score >= 0 {
				wins[a]++
			} else {
				wins[b]++
			}
		}
		for class, total := range totals {
			wins[class] += total / (3 * (math.Abs(total) + 1))
		}
	}
	return decisions, nil
}
