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

// A Fold is the row numbers to train on and to test on.
type Fold struct{ Train, Test []int }

// A Splitter draws folds. [Folds] calls one on a slice of targets.
type Splitter interface {
	Split(y Targets) ([]Fold, error)
}

// Targets is what a [Splitter] may know of targets, whatever their type.
type Targets interface {
	Len() int
	// Classes returns the rows of each class, in the order of their labels.
	// Fractions are not classes.
	Classes() ([][]int, error)
}

// Folds returns the folds that cv draws for the targets.
func Folds[Y cmp.Ordered](cv Splitter, y []Y) (_ []Fold, err error) {
	defer check.Named("selection.Folds", &err)
	return drawFolds(cv, y)
}

func drawFolds[Y cmp.Ordered](cv Splitter, y []Y) ([]Fold, error) {
	if cv == nil {
		return nil, errors.New("no splitter")
	}
	folds, err := cv.Split(targets[Y](y))
	if err == nil && len(folds) == 0 {
		err = fmt.Errorf("%T drew no folds", cv)
	}
	return folds, err
}

// foldsOf is [Folds] for samples too, which must match the targets.
func foldsOf[X mlref.Rows[X], Y cmp.Ordered](cv Splitter, x X, y []Y) ([]Fold, error) {
	if err := check.Targets(x.Len(), y); err != nil {
		return nil, err
	}
	return drawFolds(cv, y)
}

// Predefined is a splitter that gives the same folds whatever the targets:
// your own, or those that [Folds] drew by some other column.
type Predefined []Fold

// Split returns the folds, if all their rows exist.
func (p Predefined) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.Predefined", &err)
	for i, fold := range p {
		for _, rows := range [][]int{fold.Train, fold.Test} {
			if len(rows) == 0 || slices.Min(rows) < 0 || slices.Max(rows) >= y.Len() {
				return nil, fmt.Errorf("fold %d needs training and test rows from 0 to %d", i, y.Len()-1)
			}
		}
	}
	return p, nil
}

type targets[Y cmp.Ordered] []Y

func (t targets[Y]) Len() int { return len(t) }

func (t targets[Y]) Classes() ([][]int, error) {
	numbers, _ := any([]Y(t)).([]float64)
	if i := slices.IndexFunc(numbers, func(v float64) bool { return v != math.Trunc(v) }); i >= 0 {
		return nil, fmt.Errorf("target %d is %v, which is not a class", i, numbers[i])
	}
	classes, codes := mlref.Unique(t)
	return rowsByCode(codes, len(classes)), nil
}

// rowsByCode returns the ascending rows that have each code below count.
func rowsByCode(codes []int, count int) [][]int {
	rows, storage := make([][]int, count), make([]int, len(codes))
	for code, size := range countCodes(codes, count) {
		rows[code], storage = storage[:0:size], storage[size:]
	}
	for row, code := range codes {
		rows[code] = append(rows[code], row)
	}
	return rows
}

func countCodes[T int | int32](codes []T, count int) []int {
	sizes := make([]int, count)
	for _, code := range codes {
		sizes[code]++
	}
	return sizes
}

func lengths(lists [][]int) []int { return mlref.Map(lists, func(rows []int) int { return len(rows) }) }

func shuffled(stream *random.Legacy, rows []int) []int {
	rows = slices.Clone(rows)
	random.Shuffle(stream, rows)
	return rows
}

// errIdleSeed refuses a seed that would be ignored, as scikit-learn's folds do.
var errIdleSeed = errors.New("RandomState has no effect without shuffling")
