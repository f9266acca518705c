package sklearn

import (
	"cmp"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

func validators() []*entry {
	const given = "estimator groups cv "
	const search = "estimator scoring cv refit return_train_score error_score "
	return []*entry{
		function("model_selection.cross_val_score", "selection.CrossValScore", given+"scoring error_score",
			func(o *options) any { return o.crossValidate()["test_score"] }),
		function("model_selection.cross_validate", "selection.CrossValidate",
			given+"scoring error_score return_train_score return_estimator return_indices",
			func(o *options) any { return o.crossValidate() }),
		function("model_selection.cross_val_predict", "selection.CrossValPredict", given+"method", crossValPredict),
		function("model_selection.learning_curve", "selection.LearningCurve",
			given+"scoring error_score train_sizes shuffle random_state", learningCurve),
		function("model_selection.validation_curve", "selection.ValidationCurve",
			given+"scoring error_score param_name param_range", validationCurve),
		{python: "model_selection.GridSearchCV", goName: "selection.GridSearch selection.Tuned",
			options: search + "param_grid", fit: func(o *options, s samples) *model {
				return o.search(gridOf(o.get("param_grid")), s)
			}},
		{python: "model_selection.RandomizedSearchCV", goName: "selection.Sample selection.Draw",
			options: search + "param_distributions n_iter random_state", fit: func(o *options, s samples) *model {
				return o.search(o.drawCandidates(), s)
			}},
	}
}

// A candidate is a Python estimator as one of mlref, on samples of type X.
type candidate[X any, Y int | float64] struct {
	*run
	estimator *object
	y         *data // says what the targets stand for; nil for an estimator that takes none
}

func (c candidate[X, Y]) Fit(x X, y []Y) (fittedCandidate[X, Y], error) {
	s := samples{x: toData(x)}
	if c.y != nil {
		s.y = c.y.like(toData(y).numbers)
	}
	return fittedCandidate[X, Y]{c.run, c.fit(c.estimator, s)}, nil
}

type fittedCandidate[X any, Y int | float64] struct {
	*run
	model *model
}

func (c fittedCandidate[X, Y]) Predict(x X) ([]Y, error) {
	return numbersOf[Y](c.model.on(c.run, "predict", toData(x))), nil
}

func (c fittedCandidate[X, Y]) PredictProba(x X) (*mlref.Matrix, error) {
	return c.scores("predict_proba", x)
}

func (c fittedCandidate[X, Y]) DecisionFunction(x X) (*mlref.Matrix, error) {
	return c.scores("decision_function", x)
}

func (c fittedCandidate[X, Y]) scores(method string, x X) (*mlref.Matrix, error) {
	scores, err := c.model.try(c.run, method, toData(x))
	if err != nil {
		return nil, err
	}
	return scores.matrix(), nil
}

func (c fittedCandidate[X, Y]) Classes() []Y { return numbersOf[Y](cmp.Or(c.model.classes, &data{})) }

func numbersOf[Y int | float64](d *data) []Y {
	return mlref.Map(d.numbers, func(v float64) Y { return Y(v) })
}

type validated = candidate[*data, float64]

// A validation is what every kind of cross-validation is given.
type validation struct {
	validated
	samples samples
	cv      selection.Splitter
}

func (o *options) validation(s samples) validation {
	estimator := as[*object](o.get("estimator"))
	cv := o.splitter(o.get("cv"), s.y != nil && isClassifier(estimator), s.groups)
	if s.y != nil {
		s.y = s.y.vector()
	}
	return validation{validated{o.run, estimator, s.y}, s, cv}
}

func (o *options) givenSamples() samples {
	return samples{x: o.data("X"), y: o.optional("y"), groups: o.optional("groups")}
}

func isClassifier(estimator *object) bool {
	if steps, isPipeline := estimator.given["steps"]; isPipeline {
		last := stepsOf(steps)[len(stepsOf(steps))-1].estimator
		return last != nil && isClassifier(last)
	}
	e := lookUp(estimator.name)
	if inner, isWrapper := estimator.given["estimator"].(*object); isWrapper && e != nil && e.config == nil {
		return isClassifier(inner)
	}
	return e != nil && e.fitsClasses
}

// judge makes a scorer one of package selection.
func (v validation) judge(score scorer) selection.Scorer[float64] {
	return func(trial *selection.Trial[float64]) (float64, error) {
		s := samples{x: v.samples.x.Take(trial.Rows)}
		if v.y != nil {
			s.y = v.y.like(trial.Truth)
		}
		return score(v.run, trial.Model.(fittedCandidate[*data, float64]).model, s), nil
	}
}

// scores cross-validates an estimator, and names the scores as cross_validate does.
func (v validation) scores(estimator *object, scorers map[string]scorer, onTraining bool) map[string]selection.Scores {
	var names []string
	var judges []selection.Scorer[float64]
	for name, score := range scorers {
		names, judges = append(names, "test_"+name), append(judges, v.judge(score))
		if onTraining {
			names, judges = append(names, "train_"+name), append(judges, selection.OnTraining(v.judge(score)))
		}
	}
	v.estimator = estimator
	scores := map[string]selection.Scores{}
	for i, column := range must(selection.CrossValidate(v.validated, v.samples.x, v.samples.targets(), v.cv, judges...)) {
		scores[names[i]] = column
	}
	return scores
}

func (o *options) crossValidate() results {
	v, found := o.validation(o.givenSamples()), results{}
	for name, scores := range v.scores(v.estimator, o.scorers(), o.is("return_train_score")) {
		found[name] = []float64(scores)
	}
	return found
}

func crossValPredict(o *options) any {
	v := o.validation(o.givenSamples())
	x, y := v.samples.x, v.samples.targets()
	switch o.get("method") {
	case "predict_proba":
		return must(selection.CrossValProba(v.validated, x, y, v.cv))
	case "decision_function":
		return must(selection.CrossValDecisions(v.validated, x, y, v.cv))
	case "predict":
		predicted := must(selection.CrossValPredict(v.validated, x, y, v.cv))
		if isClassifier(v.estimator) {
			return v.y.like(predicted)
		}
		return predicted
	}
	o.refuse("method")
	return nil
}

func learningCurve(o *options) any {
	v := o.validation(o.givenSamples())
	sizes := selection.TrainSizes{Shuffle: o.is("shuffle"), RandomState: o.seedIf(o.is("shuffle"))}
	if given, isGiven := o.changed["train_sizes"]; isGiven && toData(given).whole {
		sizes.Counts = toData(given).ints()
	} else if isGiven {
		sizes.Shares = toData(given).floats()
	}
	judge := v.judge(scorerOf(o.get("scoring")))
	curve := must(selection.LearningCurve(v.validated, v.samples.x, v.samples.targets(), v.cv, judge, sizes))
	return []any{curve.Sizes, curve.Train, curve.Test}
}

func validationCurve(o *options) any {
	v := o.validation(o.givenSamples())
	candidates := mlref.Map(itemsOf(o.get("param_range")), func(value any) validated {
		return validated{o.run, v.estimator.with(as[string](o.get("param_name")), value), v.y}
	})
	judge := v.judge(scorerOf(o.get("scoring")))
	curve := must(selection.ValidationCurve(candidates, v.samples.x, v.samples.targets(), v.cv, judge))
	return []any{curve.Train, curve.Test}
}
