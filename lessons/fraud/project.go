package fraud

import (
	"math"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// A project is the clean board in its two parts, and the right way to build and test models on it. The lesson and its
// exercises share it. Wherever it says lessons.Choose, a detour of detours.go may change the choice.
// lessons.Shared only saves time, when one variant is solved in many ways.
type project struct {
	*lessons.Run
	randomState uint32
	train, test *frame.Frame
	target      string
	features    priceFeatures
}

func split(r *lessons.Run, table *frame.Frame, randomState uint32) *project {
	holdout := lessons.Choose(r, selection.Holdout{TestSize: 0.25, Stratify: true, RandomState: randomState})
	parts := lessons.Shared(r, "split", func() selection.Split[*frame.Frame, int] {
		numbered := table.With(frame.Ints("listing", mlref.Range(table.Len())))
		return lessons.Must(selection.TrainTestSplit(numbered, table.Ints("fraud"), holdout))
	})
	return &project{Run: r, randomState: randomState, train: parts.TrainX, test: parts.TestX, target: "fraud"}
}

func (p *project) labels(part *frame.Frame) []int { return part.Ints(p.target) }

// groups are the listings from which the statistics of each model and year are taken.
type groups struct {
	*project
	rows *frame.Frame
}

func (p *project) addFeatures() {
	p.features = lessons.Choose(p.Run, priceFeatures{groupSize: frame.Size(), magnitude: math.Abs})
	known := lessons.Choose(p.Run, groups{p, p.train}).rows
	featured := lessons.Shared(p.Run, "features", func() [2]*frame.Frame {
		typical := lessons.Must(p.features.Fit(known))
		return [2]*frame.Frame{lessons.Must(typical.Transform(p.train)), lessons.Must(typical.Transform(p.test))}
	})
	p.train, p.test = featured[0], featured[1]
}

type (
	// inputs are the numeric columns that a model sees.
	inputs []string
	// A preparation turns listings into a model's features.
	preparation = mlref.Learner[*frame.Frame, mlref.Transformer[*frame.Frame, *mlref.Matrix]]
	// An encoding prepares the categories.
	encoding struct{ steps preparation }
	pipeline = compose.Pipeline[*frame.Frame, int]
)

// A detector fills gaps, scales and encodes inside its pipeline, so that cross-validation cannot see its own test fold.
type detector struct {
	*project
	imputer preprocess.Imputer
	seen    *frame.Frame // the listings from which the final model's preparation learns
	prepare preparation
	model   mlref.Classifier
}

func (p *project) detector(model mlref.Classifier, numbers, categories []string) detector {
	imputer := lessons.Choose(p.Run, preprocess.Imputer{Strategy: preprocess.Median})
	oneHot := lessons.Choose(p.Run, preprocess.OneHot{IgnoreUnknown: true})
	encode := lessons.Choose(p.Run, encoding{compose.Chain(preprocess.CategoryImputer{}, oneHot)})
	prepare := compose.Columns{
		compose.Numbers(lessons.Choose(p.Run, inputs(numbers)), compose.Chain(imputer, preprocess.StandardScaler{})),
		compose.Categories(categories, encode.steps),
	}
	return lessons.Choose(p.Run, detector{p, imputer, p.train, compose.Any(prepare), model})
}

func (d detector) pipeline() pipeline { return compose.Pipe(d.prepare, d.model) }

// priceFill is the value that the final model puts in place of a missing price.
func (d detector) priceFill() float64 {
	return lessons.Must(d.imputer.Fit(d.seen.Matrix("price"))).Statistics[0]
}

func (p *project) folds() selection.StratifiedKFold {
	return lessons.Choose(p.Run, selection.StratifiedKFold{Splits: 5, Shuffle: true, RandomState: p.randomState})
}

// crossValidate predicts each listing of the training part with the model of the fold that did not see it.
func (d detector) crossValidate(name string) validation {
	truth, splitter := d.labels(d.train), d.folds()
	return lessons.Shared(d.Run, "folds of "+name, func() validation {
		folds := lessons.Must(selection.Folds(splitter, truth))
		probabilities := lessons.Must(selection.CrossValProba(d.pipeline(), d.train, truth, selection.Predefined(folds)))
		return validation{predictions{truth, probabilities.Col(1)}, folds}
	})
}

// fit fits the detector on the whole training part.
func (d detector) fit(name string) trial {
	return trial{d, d.test, lessons.Shared(d.Run, name, func() compose.PipelineModel[*frame.Frame, int] {
		return *lessons.Must(d.pipeline().Fit(d.train, d.labels(d.train)))
	})}
}

// A trial is a fitted detector, and the listings to test it on.
type trial struct {
	detector
	rows   *frame.Frame
	fitted compose.PipelineModel[*frame.Frame, int]
}

func (t trial) predict() predictions {
	t = lessons.Choose(t.Run, t)
	return predictions{t.labels(t.rows), lessons.Must(t.fitted.PredictProba(t.rows)).Col(1)}
}
