package sklearn

import (
	"cmp"
	"go/token"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/text"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// fieldNames lists, for options and fitted attributes, the fields that do not
// follow from the Python name by the rules of [field].
var fieldNames = map[string][]string{
	"n_estimators":         {"Trees", "Stages"},
	"n_iter":               {"Iterations"},
	"n_init":               {"Starts"},
	"n_iter_no_change":     {"Patience"},
	"svd_solver":           {"Solver"},
	"feature_range":        {"Range"},
	"distance_threshold":   {"Threshold"},
	"keep_empty_features":  {"KeepEmpty"},
	"final_estimator":      {"Final"},
	"stack_method":         {"Method"},
	"score_func":           {"Score"},
	"cluster_centers_":     {"Centers"},
	"core_sample_indices_": {"CoreSamples"},
	"n_support_":           {"SupportCounts"},
}

// field returns the field of a struct that stands for a Python name: max_depth
// is MaxDepth, and n_clusters is Clusters. It is invalid if there is none.
func field(config reflect.Value, python string) reflect.Value {
	plain := strings.ReplaceAll(strings.TrimPrefix(python, "n_"), "_", "")
	for _, name := range append(slices.Clip(fieldNames[python]), plain) {
		found, ok := config.Type().FieldByNameFunc(func(field string) bool {
			return token.IsExported(field) && strings.EqualFold(field, name)
		})
		if ok {
			return config.FieldByIndex(found.Index)
		}
	}
	return reflect.Value{}
}

// negatedField returns the field that switches an option off: fit_intercept is NoIntercept.
func negatedField(config reflect.Value, python string) reflect.Value {
	for _, verb := range []string{"fit_", "with_", "use_", "include_", ""} {
		if f := field(config, "no_"+strings.TrimPrefix(python, verb)); f.IsValid() {
			return f
		}
	}
	return reflect.Value{}
}

// configure sets a struct's fields from the options that are left. The zero
// value of each field is the reference's default.
func (o *options) configure(config reflect.Value) {
	o.configureShared(config)
	delete(o.changed, "random_state")
	for _, name := range slices.Sorted(maps.Keys(o.changed)) {
		if f := field(config, name); f.IsValid() {
			f.Set(o.convert(name, o.changed[name], f.Type()))
			if isZero(f.Interface()) && !isZero(defaultsOf(o.name)[name]) {
				o.refuse(name) // mlref would read the zero as the default
			}
		} else if f := negatedField(config, name); f.IsValid() {
			f.SetBool(number(o.changed[name]) == 0)
		} else {
			o.refuse(name)
		}
	}
}

func isZero(value any) bool { return value == 0 || value == 0.0 }

// configureShared sets the options that many estimators have and that are no single field.
func (o *options) configureShared(config reflect.Value) {
	if _, isGiven := o.changed["class_weight"]; isGiven {
		o.setClassWeight(config)
	}
	if f := config.FieldByName("Metric"); f.IsValid() {
		f.Set(reflect.ValueOf(o.metric()))
	}
	if f := config.FieldByName("AllEpochs"); f.IsValid() && o.get("tol") == nil {
		f.SetBool(true)
		o.take("tol")
	}
	if f := config.FieldByName("AutoGamma"); f.IsValid() && o.get("gamma") == "auto" {
		f.SetBool(true)
		o.take("gamma")
	}
	if f := config.FieldByName("RandomState"); f.IsValid() && !o.isSeedTaken {
		// Without shuffling nothing is drawn, except by a generator of data.
		f.SetUint(uint64(o.seedIf(o.get("shuffle") != false || config.MethodByName("Make").IsValid())))
	}
}

func (o *options) setClassWeight(config reflect.Value) {
	switch weights := o.take("class_weight").(type) {
	case string:
		field(config, weights).SetBool(true) // Balanced or BalancedSubsample
	case dict:
		byLabel := map[int]float64{}
		for label, weight := range weights {
			if math.IsNaN(o.labels.label(label)) {
				o.refuseValue("class_weight", weights)
			}
			byLabel[int(o.labels.label(label))] = toData(weight).numbers[0]
		}
		config.FieldByName("ClassWeight").Set(reflect.ValueOf(byLabel))
	default:
		o.refuseValue("class_weight", weights)
	}
}

func (o *options) metric() pairwise.Metric {
	power := 2.0
	if p := o.take("p"); p != nil {
		power = number(p)
	}
	return choose(o, "metric", map[any]pairwise.Metric{
		"minkowski": pairwise.Minkowski(power), "chebyshev": pairwise.Chebyshev, "cosine": pairwise.Cosine,
		"euclidean": pairwise.Euclidean, "l2": pairwise.Euclidean,
		"manhattan": pairwise.Manhattan, "l1": pairwise.Manhattan, "cityblock": pairwise.Manhattan,
	})
}

// convert returns an option's value as a field's type, or refuses it.
func (o *options) convert(name string, value any, to reflect.Type) reflect.Value {
	if converted := o.convertNamed(name, value, to); converted != nil {
		return reflect.ValueOf(converted)
	}
	result := reflect.New(to).Elem()
	count, isCount := value.(int)
	_, isFraction := value.(float64)
	_, isList := value.([]any)
	_, isArray := value.(*data)
	switch kind := to.Kind(); {
	case value == nil:
		o.refuseValue(name, value)
	case kind == reflect.Pointer:
		return o.convert(name, value, to.Elem()).Addr()
	case kind == reflect.Bool && (isCount || value == true || value == false):
		result.SetBool(number(value) != 0)
	case to == reflect.TypeFor[int]() && isCount:
		result.SetInt(int64(count))
	case kind == reflect.Float64 && (isCount || isFraction):
		result.SetFloat(number(value))
	case kind == reflect.String:
		result.SetString(as[string](value))
	case kind == reflect.Slice && (isList || isArray):
		for _, item := range itemsOf(value) {
			result.Set(reflect.Append(result, o.convert(name, item, to.Elem())))
		}
	case kind == reflect.Array && (isList || isArray):
		reflect.Copy(result, o.convert(name, value, reflect.SliceOf(to.Elem())))
	default:
		o.refuseValue(name, value)
	}
	return result
}

// convertNamed converts to one of mlref's own types, and returns nil for any other.
func (o *options) convertNamed(name string, value any, to reflect.Type) any {
	if word, isWord := value.(string); isWord || value == nil {
		for _, meaning := range words[cmp.Or(word, "None")] {
			if reflect.TypeOf(meaning) == to {
				return meaning
			}
		}
	}
	switch to {
	case reflect.TypeFor[*mlref.Matrix]():
		return toData(value).matrix()
	case reflect.TypeFor[tree.Subset]():
		return countOrShare(value, tree.Count, tree.Share)
	case reflect.TypeFor[text.Frequency]():
		return countOrShare(value, text.Documents, text.Share)
	case reflect.TypeFor[selection.Splitter]():
		return o.splitter(value, o.entry.fitsClasses, nil)
	case reflect.TypeFor[mlref.Classifier]():
		return nested[int](o, value)
	case reflect.TypeFor[mlref.Regressor]():
		return nested[float64](o, value)
	}
	return nil
}

func countOrShare[T any](value any, count func(int) T, share func(float64) T) any {
	switch v := value.(type) {
	case int:
		return count(v)
	case float64:
		return share(v)
	}
	return nil
}
