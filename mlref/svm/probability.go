package svm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/liblinear"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// calibrate fits the sigmoid of a pair of classes, to the scores that each sample
// gets in a cross-validation. The rows are those of the first class, so many of
// them, and then those of the second.
func (s SVC) calibrate(f function, x *mlref.Matrix, rows []int, firsts int, costs []float64) (sigmoid, error) {
	const folds = 5 // as in libsvm
	order := mlref.Range(len(rows))
	liblinear.NewShuffler(s.RandomState).Shuffle(order)
	inner := SVC{Kernel: f.kind, Gamma: &f.gamma, Degree: &f.degree, Coef0: f.coef0, Tol: s.Tol, MaxIter: s.MaxIter}
	scores := make([]float64, len(rows))
	_, err := parallel.Map(folds, func(fold int) (*Model, error) {
		from, to := fold*len(rows)/folds, (fold+1)*len(rows)/folds
		test, train := order[from:to], slices.Concat(order[:from], order[to:])
		// The first class is label 1, which a positive score favours.
		labels := mlref.Indicator(mlref.Map(train, func(k int) bool { return k < firsts }))
		if len(test) == 0 || !slices.Contains(labels, 1-labels[0]) {
			for _, k := range test {
				scores[k] = float64(2*labels[0] - 1)
			}
			return nil, nil
		}
		train = mlref.Take(rows, train)
		model, err := inner.fit(x.Take(train), labels, mlref.Take(costs, train))
		if err != nil {
			return nil, err
		}
		for i, score := range model.pairScores(x.Take(mlref.Take(rows, test))).Data() {
			scores[test[i]] = score
		}
		return model, nil
	})
	return fitSigmoid(scores, firsts), err
}

// PredictProba returns the probability of each class for each sample. As in
// scikit-learn, the likeliest is not always the class that Predict returns. The
// error wraps [errors.ErrUnsupported] unless Probability was set.
func (m *Model) PredictProba(x *mlref.Matrix) (*mlref.Matrix, error) {
	if m.sigmoids == nil {
		return nil, fmt.Errorf("svm.SVC: probabilities need Probability to be set: %w", errors.ErrUnsupported)
	}
	scores, err := m.PairScores(x)
	if err != nil {
		return nil, err
	}
	const leastChance = 1e-7 // libsvm keeps each pair this far from certainty
	k, pairs := len(m.classes), pairsOf(len(m.classes))
	probabilities, q, buffer := mlref.NewMatrix(x.Len(), k, nil), mlref.NewMatrix(k, k, nil), make([]float64, k)
	for i := range x.Len() {
		// Each pair adds (p[a]·(1 − chance) − p[b]·chance)² to the quadratic form.
		clear(q.Data())
		for p, score := range scores.Row(i) {
			a, b := pairs[p][0], pairs[p][1]
			chance := min(max(m.sigmoids[p].at(orientation(k)*score), leastChance), 1-leastChance)
			q.Row(a)[a] += (1 - chance) * (1 - chance)
			q.Row(b)[b] += chance * chance
			q.Row(a)[b], q.Row(b)[a] = -chance*(1-chance), -chance*(1-chance)
		}
		couple(probabilities.Row(i), q, buffer)
	}
	return probabilities, nil
}
