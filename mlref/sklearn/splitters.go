package sklearn

import (
	"math"
	"reflect"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

func splitters() []*entry {
	const folds, shuffles = "n_splits shuffle random_state", "n_splits test_size train_size random_state"
	return []*entry{
		class[selection.KFold]("model_selection.KFold", folds),
		class[selection.StratifiedKFold]("model_selection.StratifiedKFold", folds),
		class[selection.GroupKFold]("model_selection.GroupKFold", folds),
		class[selection.LeaveOneOut]("model_selection.LeaveOneOut", ""),
		class("model_selection.ShuffleSplit", shuffles, sizes[selection.ShuffleSplit]),
		class("model_selection.StratifiedShuffleSplit", shuffles, sizes[selection.StratifiedShuffleSplit]),
		class[selection.TimeSeriesSplit]("model_selection.TimeSeriesSplit", "n_splits test_size max_train_size gap"),
		function("model_selection.train_test_split", "selection.TrainTestSplit",
			"test_size train_size shuffle stratify random_state", trainTestSplit),
		function("utils.shuffle", "random.Legacy.Permutation", "random_state", shuffle),
	}
}

func shuffle(o *options) any {
	arrays := mlref.Map(as[[]any](o.get("arrays")), toData)
	order := random.NewLegacy(o.seed(true)).Permutation(arrays[0].Len())
	shuffled := mlref.Map(arrays, func(array *data) any { return array.Take(order) })
	if len(shuffled) == 1 {
		return shuffled[0]
	}
	return shuffled
}

// sizes turns a count of one into a share, since mlref refuses a size of exactly 1 as ambiguous.
func sizes[C any](o *options, _ *C) {
	if o.get("test_size") == 1 {
		o.changed["test_size"] = math.SmallestNonzeroFloat64 // a test part is rounded up
	}
	if o.get("train_size") == 1 {
		o.refuse("train_size")
	}
}

// splitter reads a cv argument: a number of folds, a splitter, or a list of folds.
func (r *run) splitter(cv any, isStratified bool, groups *data) selection.Splitter {
	switch v := cv.(type) {
	case nil:
		return r.splitter(5, isStratified, groups)
	case int:
		if isStratified {
			return selection.StratifiedKFold{Splits: v}
		}
		return selection.KFold{Splits: v}
	case *object:
		o := r.options(v)
		if o.entry.config == nil {
			refuse("%s as a splitter", short(v.name))
		}
		splitter := as[selection.Splitter](o.entry.config(o))
		if grouped, ok := splitter.(selection.GroupKFold); ok && groups != nil {
			_, grouped.Groups = mlref.Unique(groups.vector().numbers)
			return grouped
		}
		return splitter
	}
	return selection.Predefined(mlref.Map(itemsOf(cv), func(fold any) selection.Fold {
		return selection.Fold{Train: toData(itemsOf(fold)[0]).ints(), Test: toData(itemsOf(fold)[1]).ints()}
	}))
}

// split computes a splitter's split method.
func (r *run) split(splitter *object, s samples) []any {
	folds := must(selection.Folds(r.splitter(splitter, false, s.groups), s.targets()))
	return mlref.Map(folds, func(fold selection.Fold) any { return []any{fold.Train, fold.Test} })
}

// targets returns a number for each sample, which is all that a splitter needs.
func (s samples) targets() []float64 {
	if s.y == nil {
		return make([]float64, s.x.Len())
	}
	return s.y.vector().numbers
}

func trainTestSplit(o *options) any {
	arrays := mlref.Map(as[[]any](o.take("arrays")), toData)
	s := samples{x: arrays[0], y: o.optional("stratify")}
	holdout := selection.Holdout{Stratify: o.take("stratify") != nil}
	sizes(o, &holdout)
	o.configure(reflect.ValueOf(&holdout).Elem())
	fold := must(selection.Folds(holdout, s.targets()))[0]
	var parts []any
	for _, array := range arrays {
		parts = append(parts, array.Take(fold.Train), array.Take(fold.Test))
	}
	return parts
}
