package selection

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A Curve is the training and test scores at each of several settings.
type Curve struct {
	Sizes       []int // of a learning curve: the training samples at each point
	Train, Test []Scores
}

// ValidationCurve cross-validates each candidate on the same folds. Build the
// candidates from a range of one setting with [mlref.Map].
func ValidationCurve[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M]](
	candidates []E, x X, y []Y, cv Splitter, scorer Scorer[Y],
) (_ Curve, err error) {
	defer check.Named("selection.ValidationCurve", &err)
	scores, err := scoreAll(candidates, x, y, cv, OnTraining(scorer), scorer)
	if err != nil {
		return Curve{}, err
	}
	return Curve{Train: column(scores, 0), Test: column(scores, 1)}, nil
}

// TrainSizes are the points of a learning curve, as either shares of the first
// fold's training samples or counts. With neither, they are five even steps
// from a tenth to all.
type TrainSizes struct {
	Shares      []float64
	Counts      []int
	Shuffle     bool // each fold's training samples, before taking the first
	RandomState uint32
}

// LearningCurve cross-validates the estimator on ever more of each fold's
// training samples. The sizes come out ascending and distinct.
func LearningCurve[X mlref.Rows[X], Y cmp.Ordered, M mlref.Model[X, Y]](
	estimator mlref.Fitter[X, Y, M], x X, y []Y, cv Splitter, scorer Scorer[Y], sizes TrainSizes,
) (curve Curve, err error) {
	defer check.Named("selection.LearningCurve", &err)
	folds, err := foldsOf(cv, x, y)
	if err != nil {
		return Curve{}, err
	}
	if curve.Sizes, err = sizes.counts(len(folds[0].Train)); err != nil {
		return Curve{}, err
	}
	if sizes.Shuffle {
		stream := random.NewLegacy(sizes.RandomState)
		folds = mlref.Map(folds, func(fold Fold) Fold { return Fold{shuffled(stream, fold.Train), fold.Test} })
	}
	for _, size := range curve.Sizes {
		shortened := mlref.Map(folds, func(fold Fold) Fold {
			return Fold{fold.Train[:min(size, len(fold.Train))], fold.Test}
		})
		scores, err := scoreAll([]mlref.Fitter[X, Y, M]{estimator}, x, y, Predefined(shortened), OnTraining(scorer), scorer)
		if err != nil {
			return Curve{}, fmt.Errorf("%d samples, %w", size, err)
		}
		curve.Train, curve.Test = append(curve.Train, scores[0][0]), append(curve.Test, scores[0][1])
	}
	return curve, nil
}

func (t TrainSizes) counts(most int) ([]int, error) {
	switch {
	case len(t.Shares) > 0 && len(t.Counts) > 0:
		return nil, errors.New("both Shares and Counts are set")
	case t.RandomState != 0 && !t.Shuffle:
		return nil, errIdleSeed
	case len(t.Shares)+len(t.Counts) == 0:
		t.Shares = stats.Linspace(0.1, 1, 5)
	}
	counts := slices.Clone(t.Counts)
	for _, share := range t.Shares {
		if !(share > 0 && share <= 1) {
			return nil, fmt.Errorf("a share of %v, which is not above 0 and at most 1", share)
		}
		counts = append(counts, max(int(share*float64(most)), 1))
	}
	slices.Sort(counts)
	if counts[0] < 1 || counts[len(counts)-1] > most {
		return nil, fmt.Errorf("the Counts %v must be from 1 to the %d training samples", t.Counts, most)
	}
	return slices.Compact(counts), nil
}
