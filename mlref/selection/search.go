package selection

import (
	"cmp"
	"errors"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// A Search is the outcome of [GridSearch].
type Search[E, M any] struct {
	Candidates []E
	Scores     []Scores // of each candidate
	Best       int      // the first candidate with the highest mean score
	Model      M        // that candidate, fitted on all the samples
}

// BestCandidate returns the winner: scikit-learn's best_params_.
func (s *Search[E, M]) BestCandidate() E { return s.Candidates[s.Best] }

// BestScore returns the best candidate's mean score.
func (s *Search[E, M]) BestScore() float64 { return s.Scores[s.Best].Mean() }

// GridSearch cross-validates each candidate on the same folds, and refits the
// best. A candidate whose mean is NaN cannot win. Pipelines whose preparations
// are deeply equal share each fold's prepared features. [Product] makes a
// grid, [Sample] draws from one, and [Draw] draws from distributions.
func GridSearch[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]](
	candidates []E, x X, y []Y, cv Splitter, scorer Scorer[Y],
) (_ *Search[E, M], err error) {
	defer check.Named("selection.GridSearch", &err)
	scores, err := scoreAll(candidates, x, y, cv, scorer)
	if err != nil {
		return nil, err
	}
	search := &Search[E, M]{Candidates: candidates, Scores: column(scores, 0)}
	for i, candidate := range search.Scores {
		if cmp.Less(search.BestScore(), candidate.Mean()) { // To cmp.Less, NaN is the least.
			search.Best = i
		}
	}
	if math.IsNaN(search.BestScore()) {
		return nil, errors.New("every candidate has a fold whose score is undefined")
	}
	if search.Model, err = candidates[search.Best].Fit(x, y); err != nil {
		return nil, err
	}
	return search, nil
}

// GridSearchOver is [GridSearch] of the estimator that build makes from each
// of the settings. The search's candidates are the settings, so
// [Search.BestCandidate] gives the winning ones even when the estimator is a
// pipeline, which hides its own.
func GridSearchOver[S any, X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]](
	settings []S, build func(S) E, x X, y []Y, cv Splitter, scorer Scorer[Y],
) (*Search[S, M], error) {
	search, err := GridSearch(mlref.Map(settings, build), x, y, cv, scorer)
	if err != nil {
		return nil, err
	}
	return &Search[S, M]{settings, search.Scores, search.Best, search.Model}, nil
}

// Tuned makes a [GridSearch] into an estimator whose model is the best
// candidate's. Cross-validating it is nested cross-validation.
func Tuned[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]](
	candidates []E, cv Splitter, scorer Scorer[Y],
) mlref.Fitter[X, Y, M] {
	return tuned[X, Y, M, E]{candidates, cv, scorer}
}

type tuned[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]] struct {
	candidates []E
	cv         Splitter
	scorer     Scorer[Y]
}

func (t tuned[X, Y, M, E]) Fit(x X, y []Y) (model M, err error) {
	search, err := GridSearch(t.candidates, x, y, t.cv, t.scorer)
	if err != nil {
		return model, err
	}
	return search.Model, nil
}
