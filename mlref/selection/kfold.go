package selection

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

const defaultSplits = 5

// KFold cuts the samples into nearly equal parts, and tests on each in turn.
type KFold struct {
	Splits      int // 0 means 5
	Shuffle     bool
	RandomState uint32
}

// Split draws the folds.
func (k KFold) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.KFold", &err)
	splits, err := k.splits(y.Len(), "samples")
	if err != nil {
		return nil, err
	}
	return testInTurn(k.assign(y.Len(), splits), splits), nil
}

// splits checks the settings against the number of things to share out.
func (k KFold) splits(available int, things string) (int, error) {
	switch splits := cmp.Or(k.Splits, defaultSplits); {
	case splits < 2:
		return 0, fmt.Errorf("needs at least 2 Splits, not %d", splits)
	case splits > available:
		return 0, fmt.Errorf("%d splits of only %d %s", splits, available, things)
	case k.RandomState != 0 && !k.Shuffle:
		return 0, errIdleSeed
	default:
		return splits, nil
	}
}

// assign returns the fold of each of n things. The first folds are the larger.
func (k KFold) assign(n, splits int) []int32 {
	// With int32 rather than int, more of a large shuffle stays in the cache.
	order, foldOf := ascending(n), make([]int32, n)
	if k.Shuffle {
		random.Shuffle(random.NewLegacy(k.RandomState), order)
	}
	for fold := range splits {
		size := (n + splits - 1 - fold) / splits
		for _, i := range order[:size] {
			foldOf[i] = int32(fold)
		}
		order = order[size:]
	}
	return foldOf
}

func ascending(n int) []int32 {
	values := make([]int32, n)
	for i := range values {
		values[i] = int32(i)
	}
	return values
}

// StratifiedKFold is [KFold] with each class spread evenly over the folds.
type StratifiedKFold struct {
	Splits      int // 0 means 5
	Shuffle     bool
	RandomState uint32
}

// Split draws the folds.
func (s StratifiedKFold) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.StratifiedKFold", &err)
	classes, err := y.Classes()
	if err != nil {
		return nil, err
	}
	splits, err := KFold(s).splits(slices.Max(append(lengths(classes), 0)), "samples in the largest class")
	if err != nil {
		return nil, err
	}

	// Classes are dealt round the folds like cards, in order of first
	// appearance. That fixes how many of a class each fold gets.
	slices.SortFunc(classes, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
	stream := random.NewLegacy(s.RandomState)
	foldOf, dealt := make([]int32, y.Len()), 0
	for _, rows := range classes {
		folds := make([]int32, 0, len(rows))
		for fold := range splits {
			wait := (fold - dealt%splits + splits) % splits
			for card := wait; card < len(rows); card += splits {
				folds = append(folds, int32(fold))
			}
		}
		if s.Shuffle {
			random.Shuffle(stream, folds)
		}
		for i, row := range rows {
			foldOf[row] = folds[i]
		}
		dealt += len(rows)
	}
	return testInTurn(foldOf, splits), nil
}

// GroupKFold is [KFold] that keeps each group, such as a patient's visits,
// within one fold. Without Shuffle, it balances the sizes of the folds.
type GroupKFold struct {
	Groups      []int // of each sample; [mlref.Unique] numbers other labels
	Splits      int   // 0 means 5
	Shuffle     bool
	RandomState uint32
}

// Split draws the folds.
func (g GroupKFold) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.GroupKFold", &err)
	if len(g.Groups) != y.Len() {
		return nil, fmt.Errorf("%d samples but Groups for %d", y.Len(), len(g.Groups))
	}
	groups, codes := mlref.Unique(g.Groups)
	ofGroups := KFold{g.Splits, g.Shuffle, g.RandomState}
	splits, err := ofGroups.splits(len(groups), "groups")
	if err != nil {
		return nil, err
	}
	if g.Shuffle {
		return testInTurn(mlref.Take(ofGroups.assign(len(groups), splits), codes), splits), nil
	}
	sizes := countCodes(codes, len(groups))
	return testInTurn(mlref.Take(balance(sizes, splits), codes), splits), nil
}

// balance gives each group, from the largest and last, to the lightest fold.
func balance(sizes []int, splits int) (foldOf []int32) {
	foldOf, loads := make([]int32, len(sizes)), make([]int, splits)
	for _, group := range slices.Backward(stats.ArgSort(sizes)) {
		lightest := slices.Index(loads, slices.Min(loads))
		foldOf[group] = int32(lightest)
		loads[lightest] += sizes[group]
	}
	return foldOf
}

// LeaveOneOut tests on each sample alone.
type LeaveOneOut struct{}

// The folds of n samples hold n² row numbers: 800 MB at this limit.
const maxLeaveOneOut = 10_000

// Split returns a fold for each of 2 to 10,000 samples.
func (LeaveOneOut) Split(y Targets) (_ []Fold, err error) {
	defer check.Named("selection.LeaveOneOut", &err)
	if y.Len() < 2 || y.Len() > maxLeaveOneOut {
		return nil, fmt.Errorf("%d samples, but it takes 2 to %d", y.Len(), maxLeaveOneOut)
	}
	rows := mlref.Range(y.Len())
	return makeFolds(len(rows), len(rows), func(i int) Fold {
		return Fold{append(rows[:i:i], rows[i+1:]...), []int{i}}
	}), nil
}

// testInTurn makes the folds from the fold that tests each row.
func testInTurn(foldOf []int32, splits int) []Fold {
	sizes := countCodes(foldOf, splits)
	return makeFolds(splits, len(foldOf), func(fold int) Fold { return testOn(int32(fold), sizes[fold], foldOf) })
}

// makeFolds makes so many folds of so many rows, on all cores.
func makeFolds(splits, rows int, fold func(int) Fold) []Fold {
	const rowsPerTask = 1 << 16 // Fewer are not worth waking another core for.
	folds := make([]Fold, splits)
	parallel.Blocks(splits, 1+rowsPerTask/rows, func(from, to int) {
		for i := from; i < to; i++ {
			folds[i] = fold(i)
		}
	})
	return folds
}

// testOn writes each row to both parts and then decides which keeps it, which
// avoids a branch that shuffled folds would mispredict.
func testOn(fold int32, size int, foldOf []int32) Fold {
	train, test, tested := make([]int, len(foldOf)-size+1), make([]int, size+1), 0
	for row, f := range foldOf {
		train[row-tested], test[tested] = row, row
		if f == fold {
			tested++
		}
	}
	return Fold{slices.Clip(train[:len(train)-1]), slices.Clip(test[:size])}
}
