package sklearn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/preprocess"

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
	single     bool              // it was fitted on float32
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

// kNeighbors computes a neighbour search, for which a call may name another number of neighbours.
func (r *run) kNeighbors(owner *object, arguments map[string]any) any {
	m := r.model(owner)
	count, others := as[int](cmp.Or(arguments["n_neighbors"], owner.given["n_neighbors"])), m.samples.x.Len()-1
	var x *mlref.Matrix
	if arguments["X"] != nil {
		x, others = r.matrix(toData(arguments["X"])), others+1
	}
	search := func(m *model, count int) (*mlref.Matrix, [][]int) {
		if count != m.estimator.given["n_neighbors"] {
			m = r.fit(owner.with("n_neighbors", count), m.samples)
		}
		distances, rows, err := m.fitted.(interface {
			KNeighbors(*mlref.Matrix) (*mlref.Matrix, [][]int, error)
		}).KNeighbors(x)
		return distances, must(rows, err)
	}
	r.noteTie(func() string {
		distances, _ := search(m, min(count+1, others))
		for i := range distances.Len() {
			if len(slices.Compact(distances.Row(i))) < distances.Width() {
				return "two neighbours are equally far away"
			}
		}
		return ""
	})
	distances, rows := search(m, count)
	if arguments["return_distance"] == false {
		return rows
	}
	return []any{distances, rows}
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
	if k.model.single {
		r.single = true
	}
	if r.probe != 0 && k.model.estimator != nil {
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
		m = o.fitConfig(o.entry.config(o), s)
	default:
		refuse("%s as an estimator", short(estimator.name))
	}
	m.estimator, m.samples, m.single = estimator, s, r.single
	if o.entry.finish != nil {
		o.entry.finish(r, m)
	}
	return m
}

// fitConfig calls the Fit or FitWeighted of one of mlref's structs.
func (o *options) fitConfig(config any, s samples) *model {
	fit, inputs := reflect.ValueOf(config).MethodByName("Fit"), []any{s.x, s.y}
	if s.weights != nil {
		fit, inputs = reflect.ValueOf(config).MethodByName("FitWeighted"), append(inputs, s.weights)
		if !fit.IsValid() {
			refuse("sample_weight for %s", short(o.name))
		}
	}
	return newModel(o.name, o.invoke(fit, inputs...)[0], s.y)
}

// partialFit goes on from the model that the estimator has so far, if any.
func (r *run) partialFit(estimator *object, s samples, listed any) *model {
	o := r.options(estimator)
	if o.entry.config == nil {
		refuse("%s.partial_fit", short(o.name))
	}
	earlier := &model{}
	if estimator.id != 0 {
		earlier = r.model(estimator)
	}
	inputs := []any{earlier.fitted, s.x, s.y, s.weights}
	if o.entry.fitsClasses {
		if o.labels = earlier.classes; listed != nil {
			o.labels = toData(listed)
		}
		s.y = o.labels.like(mlref.Map(itemsOf(s.y.vector()), o.labels.label))
		inputs = []any{earlier.fitted, s.x, s.y, o.labels, s.weights}
	}
	method := reflect.ValueOf(o.entry.config(o)).MethodByName("PartialFit")
	if !method.IsValid() {
		refuse("%s.partial_fit", short(o.name))
	}
	return newModel(o.name, r.invoke(method, inputs...)[0], s.y)
}

// invoke calls a function of mlref on as many of the inputs as it takes, and
// returns its results without the error.
func (r *run) invoke(function reflect.Value, inputs ...any) []any {
	arguments := make([]reflect.Value, function.Type().NumIn())
	for i := range arguments {
		switch d, isData := inputs[i].(*data); {
		case inputs[i] == nil || isData && d == nil:
			arguments[i] = reflect.Zero(function.Type().In(i))
		case isData:
			arguments[i] = reflect.ValueOf(r.input(d, function.Type().In(i)))
		default:
			arguments[i] = reflect.ValueOf(inputs[i])
		}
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
	case reflect.TypeFor[mlref.List[preprocess.Record]]():
		return d.records
	case reflect.TypeFor[[]int]():
		return d.ints()
	case reflect.TypeFor[[]float64]():
		if d.hasText() { // class labels, for a test of features
			return d.vector().numbers
		}
		return r.shaken(d.floats())
	}
	return r.matrix(d)
}

// attributes are the fitted attributes that are compared, wherever mlref's model has them.
var attributes = strings.Fields(`coef_ intercept_ alpha_ l1_ratio_ feature_importances_ oob_score_ train_score_
	support_vectors_ n_support_ dual_coef_ theta_ var_ class_prior_ class_count_ feature_log_prob_ class_log_prior_ constant_
	cluster_centers_ labels_ inertia_ children_ core_sample_indices_ means_ weights_ lower_bound_
	components_ explained_variance_ explained_variance_ratio_ singular_values_ mean_ scale_ min_ center_
	statistics_ scores_ pvalues_ ranking_ idf_`)

var methodNames = map[string]string{
	"predict": "Predict", "predict_proba": "PredictProba", "decision_function": "DecisionFunction",
	"pair_scores": "PairScores", "transform": "Transform", "inverse_transform": "InverseTransform", "score_samples": "ScoreSamples",
}

// newModel gives Python's names to a model of mlref that was fitted on the targets y, if any.
func newModel(name string, fitted any, y *data) *model {
	m, value := &model{fitted: fitted}, reflect.ValueOf(fitted)
	if classifier, ok := fitted.(interface{ Classes() []int }); ok {
		m.classes = y.vector().like(mlref.Floats(classifier.Classes()))
	}
	m.attributes = func() results {
		found := attributesOf(fitted)
		if m.classes != nil {
			found["classes_"] = m.classes
		}
		return found
	}
	m.apply = func(r *run, method string, x *data) any {
		switch labels := field(value.Elem(), "labels"); {
		case method == "fit_predict" && labels.IsValid():
			return labels.Interface()
		case method == "fit_predict":
			return m.apply(r, "predict", x)
		case !value.MethodByName(methodNames[method]).IsValid():
			panic(noMethod(short(name) + "." + method))
		}
		returned := r.invoke(value.MethodByName(methodNames[method]), x)
		if labels, ok := returned[0].([]int); ok && m.classes != nil {
			return m.classes.like(mlref.Floats(labels))
		}
		return returned[0]
	}
	return m
}

// attributesOf reads what a model of mlref has learnt.
func attributesOf(fitted any) results {
	found, fields := results{}, reflect.Indirect(reflect.ValueOf(fitted))
	for _, name := range attributes {
		if f := field(fields, name); f.IsValid() && (f.CanFloat() || !f.IsZero()) {
			found[name] = f.Interface()
		}
	}
	if m, ok := fitted.(interface{ FeatureImportances() []float64 }); ok {
		found["feature_importances_"] = m.FeatureImportances()
	}
	if m, ok := fitted.(*preprocess.PolynomialFeaturesModel); ok {
		found["n_output_features_"] = len(m.Powers())
	}
	if f := field(fields, "vocabulary"); f.IsValid() {
		vocabulary := results{}
		for term, column := range f.Interface().(map[string]int) {
			vocabulary[term] = column
		}
		found["vocabulary_"] = vocabulary
	}
	if f := field(fields, "categories"); f.IsValid() {
		found["categories_"] = mlref.Map(f.Interface().([]preprocess.Categories), func(c preprocess.Categories) any {
			return categoryLabels(c.Labels)
		})
	}
	if f := field(fields, "members"); f.IsValid() && f.Len() > 0 {
		last := f.Index(f.Len() - 1)
		if last.Kind() == reflect.Struct { // of bagging
			last = field(last, "model")
		}
		found["last_member"] = attributesOf(last.Interface())
	}
	if f := field(fields, "final"); f.IsValid() {
		found["final_estimator_"] = attributesOf(f.Interface())
	}
	return found
}

// nested returns an estimator that stands inside another, as mlref's ensembles take it.
func nested[Y int | float64](o *options, value any) mlref.Estimator[*mlref.Matrix, Y] {
	if step, isNamed := value.([]any); isNamed {
		value = step[1]
	}
	estimator, isEstimator := value.(*object)
	if !isEstimator {
		refuse("%s inside %s", show(value), short(o.name))
	}
	inner := o.options(estimator)
	// An ensemble with a random_state gives its members their seeds.
	_, inner.isSeedTaken = defaultsOf(o.name)["random_state"]
	switch {
	case inner.isSeedTaken && inner.entry.config == nil:
		refuse("%s inside %s", short(inner.name), short(o.name))
	case inner.isSeedTaken:
		inner.changed["random_state"] = 0
	case inner.entry.config == nil:
		return mlref.Any(candidate[*mlref.Matrix, Y]{o.run, estimator, &data{}})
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

func (m memberOf[Y]) Unwrap() any { return m.config }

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
