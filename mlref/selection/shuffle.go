package selection

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// ShuffleSplit draws each fold afresh, so that test sets may overlap.
type ShuffleSplit struct {
	Splits int // 0 means 10
	// A size is a share below 1, or a count above 1. 0 means the rest; if
	// both are 0, TestSize is 0.1.
	TestSize, TrainSize float64
	RandomState         uint32
}

// Split draws the folds.
func (s ShuffleSplit) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.ShuffleSplit", &err)
	return s.split(y)
}

func (s ShuffleSplit) split(y Targets) ([]Fold, error) {
	train, test, err := s.counts(y.Len())
	if err != nil {
		return nil, err
	}
	return s.repeat(func(stream *random.Legacy) Fold {
		order := stream.Permutation(y.Len())
		return Fold{order[test : test+train], order[:test:test]}
	}), nil
}

func (s ShuffleSplit) repeat(draw func(*random.Legacy) Fold) []Fold {
	stream, folds := random.NewLegacy(s.RandomState), make([]Fold, cmp.Or(s.Splits, 10))
	for i := range folds {
		folds[i] = draw(stream)
	}
	return folds
}

// counts checks the settings, and returns the sizes for n samples.
func (s ShuffleSplit) counts(n int) (train, test int, err error) {
	if s.Splits < 0 {
		return 0, 0, fmt.Errorf("negative Splits %d", s.Splits)
	}
	if s.TestSize == 0 && s.TrainSize == 0 {
		s.TestSize = 0.1
	}
	test, testErr := count("TestSize", s.TestSize, n, math.Ceil)
	train, trainErr := count("TrainSize", s.TrainSize, n, math.Floor)
	if err := errors.Join(testErr, trainErr); err != nil {
		return 0, 0, err
	}
	if s.TrainSize == 0 {
		train = n - test
	} else if s.TestSize == 0 {
		test = n - train
	}
	if train < 1 || test < 1 || train+test > n {
		return 0, 0, fmt.Errorf("%d samples cannot give %d to train on and %d to test on", n, train, test)
	}
	return train, test, nil
}

func count(setting string, size float64, n int, round func(float64) float64) (int, error) {
	switch {
	case size >= 0 && size < 1:
		return int(round(size * float64(n))), nil
	case size == 1:
		// Python tells the count 1 from the share 1.0, which it refuses. Go cannot.
		return 0, fmt.Errorf("%s is 1, which could mean all the samples or one: for one, give the share %.3g",
			setting, (1.5-round(0.5))/float64(n))
	case size > 1 && size < float64(n) && size == math.Trunc(size):
		return int(size), nil
	}
	return 0, fmt.Errorf("%s is %v, but must be a share below 1 or a count below %d", setting, size, n)
}

// StratifiedShuffleSplit is [ShuffleSplit] that keeps the shares of the
// classes in both parts.
type StratifiedShuffleSplit struct {
	Splits              int     // 0 means 10
	TestSize, TrainSize float64 // as in [ShuffleSplit]
	RandomState         uint32
}

// Split draws the folds.
func (s StratifiedShuffleSplit) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.StratifiedShuffleSplit", &err)
	return s.split(y)
}

func (s StratifiedShuffleSplit) split(y Targets) ([]Fold, error) {
	train, test, err := ShuffleSplit(s).counts(y.Len())
	if err != nil {
		return nil, err
	}
	classes, err := y.Classes()
	if err != nil {
		return nil, err
	}
	sizes := lengths(classes)
	if k := slices.Index(sizes, 1); k >= 0 {
		return nil, fmt.Errorf("cannot stratify: row %d is alone in its class", classes[k][0])
	}
	if min(train, test) < len(classes) {
		return nil, fmt.Errorf("cannot stratify %d classes into parts of %d and %d", len(classes), train, test)
	}
	return ShuffleSplit(s).repeat(func(stream *random.Legacy) Fold {
		toTrain := apportion(stream, sizes, train)
		toTest := apportion(stream, mlref.Zip(sizes, toTrain, func(all, taken int) int { return all - taken }), test)
		fold := Fold{make([]int, 0, train), make([]int, 0, test)}
		for k, rows := range classes {
			rows = shuffled(stream, rows)
			fold.Train = append(fold.Train, rows[:toTrain[k]]...)
			fold.Test = append(fold.Test, rows[toTrain[k]:][:toTest[k]]...)
		}
		random.Shuffle(stream, fold.Train)
		random.Shuffle(stream, fold.Test)
		return fold
	}), nil
}

// apportion shares out seats in proportion to sizes, by largest remainder,
// drawing lots among equal remainders.
func apportion(stream *random.Legacy, sizes []int, seats int) []int {
	total := 0
	for _, size := range sizes {
		total += size
	}
	shares, remainders, left := make([]int, len(sizes)), make([]float64, len(sizes)), seats
	for k, size := range sizes {
		quota := float64(float64(size) / float64(total) * float64(seats))
		shares[k], remainders[k] = int(quota), quota-math.Floor(quota)
		left -= shares[k]
	}
	distinct, codes := mlref.Unique(remainders)
	for _, tied := range slices.Backward(rowsByCode(codes, len(distinct))) {
		if left <= 0 {
			break
		}
		for _, k := range shuffled(stream, tied)[:min(left, len(tied))] {
			shares[k]++
			left--
		}
	}
	return shares
}
