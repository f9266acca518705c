package selection_test

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"ready_scorers":          readyScorers,
	"permutation_importance": permutationImportance,
	"distributions":          distributions,
	"cross_validate":         crossValidate,
	"cross_val_predict":      crossValPredict,
	"search":                 search,
	"curves":                 curves,
	"train_test_split":       trainTestSplit,
	"kfold":                  splitter(func(c *oracle.Case) selection.Splitter { return kFold(c) }),
	"stratified_kfold": splitter(func(c *oracle.Case) selection.Splitter {
		return selection.StratifiedKFold(kFold(c))
	}),
	"group_kfold": splitter(func(c *oracle.Case) selection.Splitter {
		k := kFold(c)
		return selection.GroupKFold{Groups: c.Ints("groups"), Splits: k.Splits, Shuffle: k.Shuffle,
			RandomState: k.RandomState}
	}),
	"leave_one_out": splitter(func(*oracle.Case) selection.Splitter { return selection.LeaveOneOut{} }),
	"shuffle_split": splitter(func(c *oracle.Case) selection.Splitter { return shuffleSplit(c) }),
	"stratified_shuffle_split": splitter(func(c *oracle.Case) selection.Splitter {
		return selection.StratifiedShuffleSplit(shuffleSplit(c))
	}),
	"time_series_split": splitter(func(c *oracle.Case) selection.Splitter {
		return selection.TimeSeriesSplit{
			Splits: c.Int("n_splits"), TestSize: c.Int("test_size"), MaxTrainSize: c.Int("max_train_size"),
			Gap: c.Int("gap"),
		}
	}),
}

func kFold(c *oracle.Case) selection.KFold {
	return selection.KFold{Splits: c.Int("n_splits"), Shuffle: c.Bool("shuffle"), RandomState: c.RandomState()}
}

func shuffleSplit(c *oracle.Case) selection.ShuffleSplit {
	return selection.ShuffleSplit{
		Splits: c.Int("n_splits"), TestSize: c.Float("test_size"), TrainSize: c.Float("train_size"),
		RandomState: c.RandomState(),
	}
}

func splitter(settings func(*oracle.Case) selection.Splitter) func(*oracle.Case) {
	return func(c *oracle.Case) {
		cv, y := settings(c), c.Ints("y")
		if _, err := selection.Folds(cv, y); err != nil {
			c.Want("refused", true)
			return
		}
		var rows [][]int
		for _, fold := range oracle.Timed(c, "split", func() ([]selection.Fold, error) { return selection.Folds(cv, y) }) {
			rows = append(rows, fold.Train, fold.Test)
		}
		c.Want("sizes", mlref.Map(rows, func(part []int) int { return len(part) }))
		c.Want("rows", slices.Concat(rows...))
	}
}

func trainTestSplit(c *oracle.Case) {
	x, y := c.Matrix("x"), c.Texts("y")
	holdout := selection.Holdout{
		TestSize: c.Float("test_size"), TrainSize: c.Float("train_size"),
		Stratify: c.Bool("stratify"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
	}
	split := oracle.Timed(c, "split", func() (selection.Split[*mlref.Matrix, string], error) {
		return selection.TrainTestSplit(x, y, holdout)
	})
	c.Exact("train_x", split.TrainX)
	c.Exact("test_x", split.TestX)
	c.Want("train_y", split.TrainY)
	c.Want("test_y", split.TestY)
	c.Want("train_rows", split.TrainRows)
	c.Want("test_rows", split.TestRows)
}
