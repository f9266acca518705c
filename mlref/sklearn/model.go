package sklearn

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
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
	output     *data             // of fit_transform, if the fit gave it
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

// on is apply for a result that is data. Transforming the very samples of the fit is fit_transform.
func (m *model) on(r *run, method string, x *data) *data {
	if method == "transform" && x == m.samples.x && m.output != nil {
		return m.output
	}
	return toData(m.apply(r, method, x))
}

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
		return fitted.on(r, "transform", s.x), fitted
	case "fit_predict":
		fitted = r.fit(owner, s)
		return fitted.apply(r, r.Method, s.x), fitted
	case "partial_fit":
		return nil, r.partialFit(owner, s, arguments.given["classes"])
	case "score":
		m := r.model(owner)
		return m.defaultScorer()(r, m, s), nil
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
		case value == nil, slices.Contains(arguments.left, any(name)), slices.Contains(harmless, name):
		case name == "classes": // partialFit reads it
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
	r.single = r.single || k.model.single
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
	} else if s.weights != nil && method.Type().NumIn() < len(inputs) {
		refuse("sample_weight for %s", short(o.name))
	}
	return newModel(o.name, r.invoke(method, inputs...)[0], s.y)
}
