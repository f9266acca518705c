package selection

import (
	"cmp"
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Holdout sets one part of the samples aside. It is the settings of
// [TrainTestSplit], and a splitter of one fold.
type Holdout struct {
	// A size is a share below 1, or a count above 1. 0 means the rest; if
	// both are 0, TestSize is 0.25.
	TestSize, TrainSize float64
	Stratify            bool // keep the shares of the target's classes in both parts
	NoShuffle           bool // train on the first rows, and test on the next
	RandomState         uint32
}

// Split draws the fold.
func (h Holdout) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.Holdout", &err)
	once := ShuffleSplit{1, h.TestSize, h.TrainSize, h.RandomState}
	if h.TestSize == 0 && h.TrainSize == 0 {
		once.TestSize = 0.25
	}
	switch {
	case h.NoShuffle && h.Stratify:
		return nil, errors.New("cannot stratify without shuffling")
	case h.Stratify:
		return StratifiedShuffleSplit(once).split(y)
	case !h.NoShuffle:
		return once.split(y)
	case h.RandomState != 0:
		return nil, errIdleSeed
	}
	train, test, err := once.counts(y.Len())
	if err != nil {
		return nil, err
	}
	rows := mlref.Range(train + test)
	return []Fold{{rows[:train:train], rows[train:]}}, nil
}

// A Split is samples and their targets in two parts, with the row that each
// came from.
type Split[X, Y any] struct {
	TrainX, TestX       X
	TrainY, TestY       []Y
	TrainRows, TestRows []int
}

// TrainTestSplit divides samples and targets as train_test_split does. To
// stratify by another column, pass that to [Folds] and the fold to [Divide].
func TrainTestSplit[X mlref.Rows[X], Y cmp.Ordered](x X, y []Y, holdout Holdout) (_ Split[X, Y], err error) {
	defer check.Named("selection.TrainTestSplit", &err)
	folds, err := foldsOf(holdout, x, y)
	if err != nil {
		return Split[X, Y]{}, err
	}
	return Divide(x, y, folds[0]), nil
}

// Divide returns the samples and targets of a fold.
func Divide[X mlref.Rows[X], Y any](x X, y []Y, fold Fold) Split[X, Y] {
	return Split[X, Y]{
		x.Take(fold.Train), x.Take(fold.Test),
		mlref.Take(y, fold.Train), mlref.Take(y, fold.Test),
		fold.Train, fold.Test,
	}
}
