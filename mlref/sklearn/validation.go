package sklearn

import (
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

// A candidate lets package selection fit a Python estimator. Its targets are the numbers of y.
type candidate struct {
	*run
	estimator *object
	y         *data // nil for an estimator that takes none
}

func (c candidate) Fit(x *data, y []float64) (fittedCandidate, error) {
	s := samples{x: x}
	if c.y != nil {
		s.y = c.y.vector().like(y)
	}
	return fittedCandidate{c.run, c.fit(c.estimator, s)}, nil
}

type fittedCandidate struct {
	*run
	model *model
}

func (c fittedCandidate) Predict(x *data) ([]float64, error) {
	return c.model.on(c.run, "predict", x).numbers, nil
}

func (c fittedCandidate) PredictProba(x *data) (*mlref.Matrix, error) {
	return c.model.on(c.run, "predict_proba", x).matrix(), nil
}

func (c fittedCandidate) DecisionFunction(x *data) (*mlref.Matrix, error) {
	return c.model.on(c.run, "decision_function", x).matrix(), nil
}

func (c fittedCandidate) Classes() []float64 {
	if c.model.classes == nil {
		return nil
	}
	return c.model.classes.numbers
}

// A validation is what every kind of cross-validation is given.
type validation struct {
	candidate
	samples samples
	cv      selection.Splitter
}

func (o *options) validation(s samples) validation {
	estimator := as[*object](o.get("estimator"))
	cv := o.splitter(o.get("cv"), s.y != nil && isClassifier(estimator), s.groups)
	return validation{candidate{o.run, estimator, s.y}, s, cv}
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
			s.y = v.y.vector().like(trial.Truth)
		}
		return score(v.run, trial.Model.(fittedCandidate).model, s), nil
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
	for i, column := range must(selection.CrossValidate(v.candidate, v.samples.x, v.samples.targets(), v.cv, judges...)) {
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
		return must(selection.CrossValProba(v.candidate, x, y, v.cv))
	case "decision_function":
		return must(selection.CrossValDecisions(v.candidate, x, y, v.cv))
	case "predict":
		predicted := must(selection.CrossValPredict(v.candidate, x, y, v.cv))
		if isClassifier(v.estimator) {
			return v.y.vector().like(predicted)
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
	curve := must(selection.LearningCurve(v.candidate, v.samples.x, v.samples.targets(), v.cv, judge, sizes))
	return []any{curve.Sizes, curve.Train, curve.Test}
}

func validationCurve(o *options) any {
	v := o.validation(o.givenSamples())
	candidates := mlref.Map(itemsOf(o.get("param_range")), func(value any) candidate {
		return candidate{o.run, v.estimator.with(as[string](o.get("param_name")), value), v.y}
	})
	judge := v.judge(scorerOf(o.get("scoring")))
	curve := must(selection.ValidationCurve(candidates, v.samples.x, v.samples.targets(), v.cv, judge))
	return []any{curve.Train, curve.Test}
}
