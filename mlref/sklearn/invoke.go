package sklearn

import (
	"reflect"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

// fitConfig fits one of mlref's structs.
func (o *options) fitConfig(config any, s samples) *model {
	o.checkSparse(s.x)
	method := reflect.ValueOf(config).MethodByName
	switch {
	case s.weights != nil && method("FitWeighted").IsValid():
		return newModel(o.name, o.invoke(method("FitWeighted"), s.x, s.y, s.weights)[0], s.y)
	case s.weights != nil:
		refuse("sample_weight for %s", short(o.name))
	case method("FitTransform").IsValid():
		returned := o.invoke(method("FitTransform"), s.x)
		m := newModel(o.name, returned[0], s.y)
		m.output = toData(returned[1])
		return m
	}
	return newModel(o.name, o.invoke(method("Fit"), s.x, s.y)[0], s.y)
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
	support_vectors_ n_support_ dual_coef_ theta_ var_ class_prior_ class_count_ feature_log_prob_
	class_log_prior_ constant_ cluster_centers_ labels_ inertia_ children_ core_sample_indices_
	means_ weights_ lower_bound_ components_ explained_variance_ explained_variance_ratio_ singular_values_
	mean_ scale_ min_ center_ statistics_ scores_ pvalues_ ranking_ idf_`)

var methodNames = map[string]string{
	"predict": "Predict", "predict_proba": "PredictProba", "decision_function": "DecisionFunction",
	"transform": "Transform", "inverse_transform": "InverseTransform", "score_samples": "ScoreSamples",
	"pair_scores": "PairScores", // see scoreByPairs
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
