package selection

import (
	"cmp"
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// TimeSeriesSplit tests on successive runs of the last samples, and trains
// each time on samples that came before. Its folds share their storage.
type TimeSeriesSplit struct {
	Splits       int // 0 means 5
	TestSize     int // 0 means samples / (Splits + 1)
	MaxTrainSize int // 0 means no limit
	Gap          int // samples left out before each test run
}

// Split draws the folds.
func (t TimeSeriesSplit) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.TimeSeriesSplit", &err)
	n, splits := y.Len(), cmp.Or(t.Splits, defaultSplits)
	if splits < 2 || min(t.TestSize, t.MaxTrainSize, t.Gap) < 0 {
		return nil, fmt.Errorf("needs at least 2 splits and no negative size, but has %+v", t)
	}
	size := cmp.Or(t.TestSize, n/(splits+1))
	if splits >= n || size > (n-t.Gap-1)/splits {
		return nil, fmt.Errorf("%d samples are too few for %d tests of %d after a gap of %d",
			n, splits, max(size, 1), t.Gap)
	}
	rows, folds := mlref.Range(n), make([]Fold, splits)
	for i := range folds {
		start := n - (splits-i)*size
		trainEnd := start - t.Gap
		trainStart := max(0, trainEnd-cmp.Or(t.MaxTrainSize, n))
		folds[i] = Fold{rows[trainStart:trainEnd:trainEnd], rows[start : start+size : start+size]}
	}
	return folds, nil
}
