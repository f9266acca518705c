package sklearn

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/member"
)

// samples are what an estimator is fitted on. Only x is always there.
type samples struct{ x, y, weights, groups *data }

// A model is a fitted estimator, under Python's names.
type model struct {
	// apply calls a method that takes samples, such as "predict_proba".
	apply      func(r *run, method string, x *data) any
	attributes func() results    // such as "coef_"
	parts      map[string]*model // by the names that record.py gives them
	classes    *data             // of a classifier
	fitted     any               // mlref's own model, if there is just one
	estimator  *object           // that made it...
	samples    samples           // ...and from what, to make it again in a probe
	score      scorer            // if not the accuracy or R²
}

func (m *model) learnt() results {
	learnt := results{}
	if m.attributes != nil {
		learnt = m.attributes()
	}
	for name, part := range m.parts {
		learnt[name] = part
	}
	return learnt
}

func (m *model) on(r *run, method string, x *data) *data { return toData(m.apply(r, method, x)) }

// method computes a call of a method of an estimator or a splitter.
func (r *run) method(owner, arguments *object) (result any, fitted *model) {
	if lookUp(owner.name) == nil {
		refuse("%s", short(owner.name))
	}
	if r.Method == "kneighbors" {
		return r.kNeighbors(owner, arguments.given), nil
	}
	s := r.samplesOf(arguments)
	switch r.Method {
	case "split":
		return r.split(owner, s), nil
	case "fit":
		return nil, r.fit(owner, s)
	case "fit_transform":
		fitted = r.fit(owner, s)
		return fitted.apply(r, "transform", s.x), fitted
	case "fit_predict":
		fitted = r.fit(owner, s)
		return fitted.apply(r, r.Method, s.x), fitted
	case "partial_fit":
		return nil, r.partialFit(owner, s, arguments.given["classes"])
	case "score":
		return r.model(owner).defaultScorer()(r, r.model(owner), s), nil
	}
	return r.model(owner).apply(r, r.Method, s.x), nil
}

// kNeighbors fits the search again where the call asks for another number of neighbours.
func (r *run) kNeighbors(owner *object, arguments map[string]any) any {
	m := r.model(owner)
	if count := arguments["n_neighbors"]; count != nil {
		m = r.fit(owner.with("n_neighbors", count), m.samples)
	}
	var x *mlref.Matrix
	if arguments["X"] != nil {
		x = r.matrix(toData(arguments["X"]))
	}
	distances, rows, err := m.fitted.(interface {
		KNeighbors(*mlref.Matrix) (*mlref.Matrix, [][]int, error)
	}).KNeighbors(x)
	if arguments["return_distance"] == false {
		return must(rows, err)
	}
	return []any{distances, must(rows, err)}
}

// samplesOf reads a method's arguments, and refuses those that mlref lacks.
func (r *run) samplesOf(arguments *object) (s samples) {
	places := map[string]**data{
		"X": &s.x, "Xt": &s.x, "raw_documents": &s.x, "y": &s.y, "sample_weight": &s.weights, "groups": &s.groups,
	}
	for _, name := range slices.Sorted(maps.Keys(arguments.given)) {
		switch value := arguments.given[name]; {
		case value == nil, name == "classes", slices.Contains(arguments.left, any(name)), slices.Contains(harmless, name):
		case places[name] == nil:
			refuse("%s.%s(%s=%s)", short(r.Name), r.Method, name, show(value))
		default:
			*places[name] = toData(value)
		}
	}
	if s.x == nil { // LabelEncoder takes only y
		s.x = s.y
	}
	return s
}

// model returns the counterpart of a fitted Python model. A pipeline is put
// together afresh, since its steps can be fitted without it.
func (r *run) model(o *object) *model {
	if short(o.name) == "Pipeline" {
		return pipelineOf(stepsOf(o.given["steps"]), func(_ int, step *object) *model { return r.model(step) })
	}
	k, found := r.models[o.id]
	switch {
	case !found:
		r.options(o)
		refuse("a model that was loaded, copied or changed since its fit")
	case k.model == nil:
		panic(k.fit)
	case k.fit.Verdict != Confirmed:
		r.doubt = &k.fit
	}
	if r.probe != 0 {
		return r.fit(k.model.estimator, k.model.samples)
	}
	return k.model
}

func (r *run) fit(estimator *object, s samples) *model {
	if r.stopped.Load() {
		refuse("mlref took too long")
	}
	o := r.options(estimator)
	if s.y != nil && o.entry.fitsClasses {
		o.labels = s.y.vector()
	}
	var m *model
	switch {
	case o.entry.fit != nil:
		m = o.entry.fit(o, s)
	case o.entry.config != nil:
		m = r.fitConfig(o.entry.config(o), s)
	default:
		refuse("%s as an estimator", short(estimator.name))
	}
	m.estimator, m.samples = estimator, s
	return m
}

// fitConfig calls the Fit or FitWeighted of one of mlref's structs.
func (r *run) fitConfig(config any, s samples) *model {
	fit, inputs := reflect.ValueOf(config).MethodByName("Fit"), []*data{s.x, s.y}
	if s.weights != nil {
		fit, inputs = reflect.ValueOf(config).MethodByName("FitWeighted"), append(inputs, s.weights)
		if !fit.IsValid() {
			refuse("sample_weight for %T", config)
		}
	}
	return newModel(r.invoke(fit, inputs...)[0], s.y)
}

// partialFit goes on from the model that the estimator has so far, if any.
func (r *run) partialFit(estimator *object, s samples, classes any) *model {
	o := r.options(estimator)
	refuse("%s.partial_fit", short(o.name))
	return nil
}

// invoke calls a function of mlref on as many of the inputs as it takes, and
// returns its results without the error.
func (r *run) invoke(function reflect.Value, inputs ...*data) []any {
	arguments := make([]reflect.Value, function.Type().NumIn())
	for i := range arguments {
		if inputs[i] == nil {
			refuse("a call without samples or targets")
		}
		arguments[i] = reflect.ValueOf(r.input(inputs[i], function.Type().In(i)))
	}
	returned := mlref.Map(function.Call(arguments), reflect.Value.Interface)
	if err, failed := returned[len(returned)-1].(error); failed {
		panic(err)
	}
	return returned[:len(returned)-1]
}

func (r *run) input(d *data, to reflect.Type) any {
	switch to {
	case reflect.TypeFor[*frame.Frame]():
		return d.frame()
	case reflect.TypeFor[mlref.List[string]]():
		return mlref.List[string](d.texts())
	case reflect.TypeFor[[]int]():
		return d.ints()
	case reflect.TypeFor[[]float64]():
		return r.shaken(d.floats())
	}
	return r.matrix(d)
}

// attributes are the fitted attributes that are compared, wherever mlref's model has them.
var attributes = strings.Fields(`coef_ intercept_ alpha_ l1_ratio_ feature_importances_ oob_score_ train_score_
	support_ n_support_ dual_coef_ theta_ var_ class_prior_ class_count_ feature_log_prob_ class_log_prior_ constant_
	cluster_centers_ labels_ inertia_ children_ core_sample_indices_ means_ covariances_ weights_
	components_ explained_variance_ explained_variance_ratio_ singular_values_ mean_ scale_ min_ center_
	statistics_ scores_ pvalues_ ranking_ idf_`)

var methodNames = map[string]string{
	"predict": "Predict", "predict_proba": "PredictProba", "decision_function": "DecisionFunction",
	"transform": "Transform", "inverse_transform": "InverseTransform", "score_samples": "ScoreSamples",
}

// newModel gives Python's names to a model of mlref that was fitted on the targets y, if any.
func newModel(fitted any, y *data) *model {
	m, value := &model{fitted: fitted}, reflect.ValueOf(fitted)
	if classifier, ok := fitted.(interface{ Classes() []int }); ok {
		m.classes = y.vector().like(mlref.Floats(classifier.Classes()))
	}
	m.attributes = func() results { return attributesOf(value) }
	m.apply = func(r *run, method string, x *data) any {
		switch labels := field(value.Elem(), "labels"); {
		case method == "fit_predict" && labels.IsValid():
			return labels.Interface()
		case method == "fit_predict":
			return m.apply(r, "predict", x)
		case method == "predict_log_proba":
			probabilities := m.on(r, "predict_proba", x)
			return &data{shape: probabilities.shape, numbers: mlref.Map(probabilities.numbers, math.Log)}
		case !value.MethodByName(methodNames[method]).IsValid():
			panic(fmt.Errorf("%T has no %s: %w", fitted, method, errors.ErrUnsupported))
		}
		returned := r.invoke(value.MethodByName(methodNames[method]), x)
		if labels, ok := returned[0].([]int); ok && m.classes != nil {
			return m.classes.like(mlref.Floats(labels))
		}
		return returned[0]
	}
	return m
}

func attributesOf(model reflect.Value) results {
	found := results{}
	for _, name := range attributes {
		if f := field(model.Elem(), name); f.IsValid() && !(f.Kind() != reflect.Float64 && f.IsZero()) {
			found[name] = f.Interface()
		}
	}
	if m, ok := model.Interface().(interface{ FeatureImportances() []float64 }); ok {
		found["feature_importances_"] = m.FeatureImportances()
	}
	if f := field(model.Elem(), "vocabulary"); f.IsValid() {
		vocabulary := results{}
		for term, column := range f.Interface().(map[string]int) {
			vocabulary[term] = column
		}
		found["vocabulary_"] = vocabulary
	}
	return found
}

// nested returns an estimator that stands inside another, as mlref's ensembles take it.
func nested[Y int | float64](o *options, value any) mlref.Estimator[*mlref.Matrix, Y] {
	if step, isNamed := value.([]any); isNamed {
		value = step[1]
	}
	inner := o.options(as[*object](value))
	if inner.entry.config == nil {
		refuse("%s inside %s", short(inner.name), short(o.name))
	}
	// An ensemble with a random_state gives its members their seeds.
	_, inner.isSeedTaken = defaultsOf(o.name)["random_state"]
	if inner.isSeedTaken {
		inner.changed["random_state"] = 0
	}
	if o.labels != nil { // members see the classes numbered from zero
		inner.labels = &data{}
	}
	return memberOf[Y]{inner.entry.config(inner)}
}

// memberOf hides the type of a struct's model, as [mlref.Any] does when that type is known in advance.
type memberOf[Y any] struct{ config any }

func (m memberOf[Y]) Fit(x *mlref.Matrix, y []Y) (mlref.Model[*mlref.Matrix, Y], error) {
	return m.call("Fit", x, y)
}

func (m memberOf[Y]) FitWeighted(x *mlref.Matrix, y []Y, weights []float64) (mlref.Model[*mlref.Matrix, Y], error) {
	return m.call("FitWeighted", x, y, weights)
}

func (m memberOf[Y]) WalkSeeds(w *member.Walk) any { return memberOf[Y]{member.Step(w, m.config)} }

func (m memberOf[Y]) call(name string, arguments ...any) (mlref.Model[*mlref.Matrix, Y], error) {
	method := reflect.ValueOf(m.config).MethodByName(name)
	if !method.IsValid() {
		return nil, fmt.Errorf("%T takes no sample weights: %w", m.config, errors.ErrUnsupported)
	}
	if _, isMatching := reflect.Zero(method.Type().Out(0)).Interface().(mlref.Model[*mlref.Matrix, Y]); !isMatching ||
		method.Type().NumIn() != len(arguments) {
		refuse("%T inside an ensemble of another kind", m.config)
	}
	returned := method.Call(mlref.Map(arguments, reflect.ValueOf))
	err, _ := returned[1].Interface().(error)
	return returned[0].Interface().(mlref.Model[*mlref.Matrix, Y]), err
}
