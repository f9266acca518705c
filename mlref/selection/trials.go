package selection

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// With so many samples, each fold's are freed as soon as it ends. Left to the
// collector's own pace, the memory of a search would be about twice as large.
const manySamples = 50_000

// runTrials fits every candidate on every fold, and returns what judge makes
// of each, by candidate and then by fold. A fold's samples are held only while it
// runs, so memory grows with the cores and not with the folds.
func runTrials[X mlref.Rows[X], Y any, M mlref.Model[X, Y], E mlref.Fitter[X, Y, M], R any](
	candidates []E, x X, y []Y, folds []Fold, judge func(*Trial[Y]) (R, error),
) ([][]R, error) {
	results := make([][]R, len(candidates))
	for i := range results {
		results[i] = make([]R, len(folds))
	}
	batches := batchesOf[X, Y](candidates)
	_, err := parallel.Map(len(folds)*len(batches), func(task int) ([]struct{}, error) {
		fold, batch := task/len(batches), batches[task%len(batches)]
		if len(y) >= manySamples {
			defer runtime.GC()
		}
		split := Divide(x, y, folds[fold])
		try := func(i int) (*Trial[Y], error) { return newTrial(candidates[i], split) }
		if batch.preparation != nil {
			var err error
			if try, err = prepareOnce(batch.preparation, candidates, split); err != nil {
				return nil, fmt.Errorf("fold %d: %w", fold, err)
			}
		}
		return parallel.Map(len(batch.members), func(member int) (done struct{}, err error) {
			i := batch.members[member]
			place := fmt.Sprintf("fold %d", fold)
			if len(candidates) > 1 {
				place = fmt.Sprintf("candidate %d, %s", i, place)
			}
			defer check.Named(place, &err)
			trial, err := try(i)
			if err == nil {
				results[i][fold], err = judge(trial)
			}
			return done, err
		})
	})
	return results, err
}

// A staged estimator is one in two halves, such as a [compose.Pipeline].
type staged[X, Y any] interface {
	Stages() (compose.Preparation[X, Y], mlref.Estimator[*mlref.Matrix, Y])
}

// A batch is the candidates that prepare their samples alike, or not at all.
type batch[X, Y any] struct {
	preparation compose.Preparation[X, Y]
	members     []int
}

func batchesOf[X, Y, E any](candidates []E) (batches []batch[X, Y]) {
	for i, candidate := range candidates {
		var preparation compose.Preparation[X, Y]
		if pipeline, ok := any(candidate).(staged[X, Y]); ok {
			preparation, _ = pipeline.Stages()
		}
		k := slices.IndexFunc(batches, func(b batch[X, Y]) bool { return reflect.DeepEqual(b.preparation, preparation) })
		if k < 0 {
			k, batches = len(batches), append(batches, batch[X, Y]{preparation: preparation})
		}
		batches[k].members = append(batches[k].members, i)
	}
	return batches
}

// prepareOnce prepares a fold, and returns a function that tries a staged
// candidate's second half on it.
func prepareOnce[X, Y, E any](
	preparation compose.Preparation[X, Y], candidates []E, raw Split[X, Y],
) (func(candidate int) (*Trial[Y], error), error) {
	prepared, train, err := preparation.Prepare(raw.TrainX, raw.TrainY)
	if err != nil {
		return nil, err
	}
	test, err := prepared.Transform(raw.TestX)
	if err != nil {
		return nil, err
	}
	split := Split[*mlref.Matrix, Y]{train, test, raw.TrainY, raw.TestY, raw.TrainRows, raw.TestRows}
	return func(candidate int) (*Trial[Y], error) {
		_, final := any(candidates[candidate]).(staged[X, Y]).Stages()
		trial, err := newTrial(final, split)
		if err != nil {
			return nil, err
		}
		whole := &compose.PipelineModel[X, Y]{Prepare: prepared, Final: trial.Model.(mlref.Model[*mlref.Matrix, Y])}
		trial.Model, trial.training.Model = whole, whole
		return trial, nil
	}, nil
}

func newTrial[X, Y any, M mlref.Model[X, Y]](estimator mlref.Fitter[X, Y, M], split Split[X, Y]) (*Trial[Y], error) {
	model, err := estimator.Fit(split.TrainX, split.TrainY)
	if err != nil {
		return nil, err
	}
	test := trialOn(model, split.TestX, split.TestY, split.TestRows)
	train := trialOn(model, split.TrainX, split.TrainY, split.TrainRows)
	test.training, train.training = train, train
	return test, nil
}

func trialOn[X, Y any](model mlref.Model[X, Y], x X, truth []Y, rows []int) *Trial[Y] {
	return &Trial[Y]{
		Model: model, Classes: mlref.Classes(model), Rows: rows, Truth: truth,
		Predicted:     sync.OnceValues(func() ([]Y, error) { return model.Predict(x) }),
		Probabilities: sync.OnceValues(func() (*mlref.Matrix, error) { return mlref.Probabilities(model, x) }),
		Decisions:     sync.OnceValues(func() (*mlref.Matrix, error) { return mlref.Decisions(model, x) }),
	}
}
