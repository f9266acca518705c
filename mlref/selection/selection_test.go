package selection_test

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func noise(rows int) (*mlref.Matrix, []int) {
	rng := random.New(1)
	return mlref.NewMatrix(rows, 3, rng.Random(3*rows)), rng.Integers(0, 2, rows)
}

func treesAfter[T mlref.Transformer[*mlref.Matrix, *mlref.Matrix]](
	step mlref.Learner[*mlref.Matrix, T],
) []compose.Pipeline[*mlref.Matrix, int] {
	return mlref.Map([]int{1, 2, 3}, func(depth int) compose.Pipeline[*mlref.Matrix, int] {
		return compose.Pipe(step, tree.Classifier{MaxDepth: depth})
	})
}

func TestCandidatesShareEachFoldsPreparation(t *testing.T) {
	var calls atomic.Int32
	counted := compose.Func(func(x *mlref.Matrix) *mlref.Matrix {
		calls.Add(1)
		return x
	})
	x, y := noise(40)
	oracle.Must(selection.GridSearch(treesAfter(counted), x, y, selection.KFold{}, accuracy))
	if got, want := calls.Load(), int32(5*2+1); got != want {
		t.Errorf("prepared %d times, want %d: both parts of each fold, and the refit", got, want)
	}
}

// spy predicts zeros, and counts how often it is asked.
type spy struct{ predictions *atomic.Int32 }

func (s spy) Fit(*mlref.Matrix, []int) (spy, error) { return s, nil }

func (s spy) Predict(x *mlref.Matrix) ([]int, error) {
	s.predictions.Add(1)
	return make([]int, x.Len()), nil
}

func TestScorersShareOnePredictionAFold(t *testing.T) {
	x, y := noise(40)
	estimator := spy{new(atomic.Int32)}
	oracle.Must(selection.CrossValidate(estimator, x, y, selection.KFold{},
		selection.Metrics(metrics.F1, metrics.Recall, metrics.Accuracy)...))
	if got := estimator.predictions.Load(); got != 5 {
		t.Errorf("%d predictions for 5 folds", got)
	}
	if _, err := selection.CrossValProba(estimator, x, y, selection.KFold{}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("probabilities of a model without them gave %v", err)
	}
}

func TestAScorerSeesTheWholePipeline(t *testing.T) {
	x, y := noise(40)
	pipeline := treesAfter(preprocess.StandardScaler{})[2]
	byHand := func(trial *selection.Trial[int]) (float64, error) {
		predicted, err := trial.Model.(*compose.PipelineModel[*mlref.Matrix, int]).Predict(x.Take(trial.Rows))
		return metrics.Accuracy(trial.Truth, predicted), err
	}
	scores := oracle.Must(selection.CrossValidate(pipeline, x, y, selection.KFold{}, byHand, accuracy))
	if !slices.Equal(scores[0], scores[1]) {
		t.Errorf("the model on raw rows scores %v, but its predictions %v", scores[0], scores[1])
	}
}

func TestASearchIsTheSameAtAnyParallelism(t *testing.T) {
	x, y := noise(200)
	search := func() any {
		return oracle.Must(selection.GridSearch(treesAfter(preprocess.RobustScaler{}), x, y,
			selection.StratifiedKFold{Shuffle: true}, accuracy))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := search()
	runtime.GOMAXPROCS(7)
	if !reflect.DeepEqual(alone, search()) {
		t.Error("the search differs between 1 and 7 threads")
	}
}

func TestAnUndefinedScoreCannotWin(t *testing.T) {
	x, y := noise(40)
	candidates := []mlref.Classifier{mlref.Any(spy{new(atomic.Int32)}), mlref.Any(tree.Classifier{})}
	scorer := func(trial *selection.Trial[int]) (float64, error) {
		if _, first := trial.Model.(spy); first {
			return math.NaN(), nil
		}
		return -1, nil
	}
	if best := oracle.Must(selection.GridSearch(candidates, x, y, selection.KFold{}, scorer)).Best; best != 1 {
		t.Errorf("candidate %d won", best)
	}
	wantError(t, failure(selection.GridSearch(candidates[:1], x, y, selection.KFold{}, scorer)), "undefined")
}

func TestWholeFloatsStratifyLikeInts(t *testing.T) {
	_, y := noise(40)
	cv := selection.StratifiedShuffleSplit{RandomState: 3}
	if !reflect.DeepEqual(oracle.Must(selection.Folds(cv, y)), oracle.Must(selection.Folds(cv, mlref.Floats(y)))) {
		t.Error("the folds differ")
	}
}

func TestBadSplittersNameTheCause(t *testing.T) {
	y := []float64{0, 0, 0, 1, 1, 2}
	for cause, cv := range map[string]selection.Splitter{
		"no splitter":                          nil,
		"KFold: needs at least 2 Splits":       selection.KFold{Splits: 1},
		"7 splits of only 6 samples":           selection.KFold{Splits: 7},
		"RandomState has no effect":            selection.KFold{RandomState: 42},
		"only 3 samples in the largest class":  selection.StratifiedKFold{},
		"6 samples but Groups for 0":           selection.GroupKFold{},
		"only 2 groups":                        selection.GroupKFold{Groups: []int{1, 1, 1, 5, 5, 5}},
		"TestSize is 1, which could mean all":  selection.Holdout{TestSize: 1.0},
		"for one, give the share 0.25":         selection.ShuffleSplit{TrainSize: 1},
		"TestSize is 1.5":                      selection.Holdout{TestSize: 1.5},
		"TrainSize is NaN":                     selection.Holdout{TrainSize: math.NaN()},
		"cannot give 4 to train on and 3":      selection.Holdout{TrainSize: 4, TestSize: 3},
		"row 5 is alone in its class":          selection.Holdout{Stratify: true},
		"cannot stratify without shuffling":    selection.Holdout{Stratify: true, NoShuffle: true},
		"ShuffleSplit: negative Splits -1":     selection.ShuffleSplit{Splits: -1},
		"too few for 5 tests of 1 after a gap": selection.TimeSeriesSplit{Gap: 1},
		"rows from 0 to 5":                     selection.Predefined{{Train: []int{0}, Test: []int{6}}},
		"drew no folds":                        selection.Predefined{},
	} {
		wantError(t, failure(selection.Folds(cv, y)), cause)
		if _, err := selection.Folds(cv, []int{}); err == nil {
			t.Errorf("%#v split no samples", cv)
		}
	}
	wantError(t, failure(selection.Folds(selection.StratifiedKFold{}, []float64{1, 0.5})),
		"target 1 is 0.5, which is not a class")
}

func TestBadRunsNameTheCause(t *testing.T) {
	x, y := noise(40)
	estimator, cv := tree.Classifier{}, selection.KFold{}
	threeClasses := mlref.Map(mlref.Range(40), func(i int) int { return i % 3 })
	curve := func(sizes selection.TrainSizes) error {
		return failure(selection.LearningCurve(estimator, x, y, cv, accuracy, sizes))
	}
	for cause, err := range map[string]error{
		"TrainTestSplit: 40 samples but 39 targets": failure(selection.TrainTestSplit(x, y[1:], selection.Holdout{})),
		"CrossValidate: no scorers":                 failure(selection.CrossValidate(estimator, x, y, cv)),
		"GridSearch: no candidates": failure(
			selection.GridSearch([]tree.Classifier{}, x, y, cv, accuracy)),
		"GridSearch: candidate 1, fold 0: ": failure(
			selection.GridSearch([]tree.Classifier{{}, {MaxDepth: -1}}, x, y, cv, accuracy)),
		"fold 0: preprocess.Imputer: unknown Strategy": failure(
			selection.GridSearch(treesAfter(preprocess.Imputer{Strategy: 9}), x, y, cv, accuracy)),
		"the model has 3 classes": failure(
			selection.CrossValScore(estimator, x, threeClasses, cv, selection.Ranking(metrics.AUC))),
		"tests row 0 in 0 folds": failure(
			selection.CrossValPredict(estimator, x, y, selection.TimeSeriesSplit{})),
		"from 1 to the 32 training samples": curve(selection.TrainSizes{Counts: []int{33}}),
		"a share of 2":                      curve(selection.TrainSizes{Shares: []float64{2}}),
		"both Shares and Counts":            curve(selection.TrainSizes{Shares: []float64{1}, Counts: []int{1}}),
	} {
		wantError(t, err, cause)
	}
}

func failure[T any](_ T, err error) error { return err }

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one saying %q", err, cause)
	}
}

func TestAMetricThatRefusesAFoldIsAnError(t *testing.T) {
	x, y := mlref.NewMatrix(6, 1, nil), []int{0, 1, 2, 0, 1, 2}
	_, err := selection.CrossValScore(dummy.Classifier{}, x, y, selection.KFold{Splits: 2}, selection.Metric(metrics.F1))
	const want = "selection.CrossValidate: fold 0: metrics.F1: it is for two classes, but there are 3"
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
