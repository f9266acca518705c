package sklearn

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/coursecheck/coursecheck/mlref"
)

//go:embed defaults.jsonl
var defaultsFile []byte

// referenceDefaults holds the default arguments of the table's names in the
// reference release. `make fixtures` writes them.
var referenceDefaults = sync.OnceValue(func() map[string]*object {
	defaults := map[string]*object{}
	for line := range bytes.Lines(defaultsFile) {
		c := parse(line)
		defaults[short(c.Name)] = c.value(c.Arguments).(*object)
	}
	return defaults
})

func defaultsOf(name string) map[string]any {
	if o := referenceDefaults()[short(name)]; o != nil {
		return o.given
	}
	return nil
}

// harmless are the options that say how to compute or to store a result, and cannot change it.
var harmless = strings.Fields(`n_jobs verbose pre_dispatch memory cache_size copy copy_X copy_x
	check_input sparse sparse_output sparse_threshold dense_output verbose_feature_names_out force_int_remainder_cols`)

// isInput reports whether an argument of a function is its data, and not an option.
func isInput(name string) bool {
	return slices.Contains(slices.Concat(truthNames, responseNames, []string{"X", "Y", "x", "y", "arrays"}), name)
}

// options are the arguments of one class or function, checked against its entry in the table.
type options struct {
	*run
	entry   *entry
	name    string
	changed map[string]any // the arguments that differ from the reference's defaults
	labels  *data          // the targets of a classifier that is being fitted

	isSeedTaken bool
}

// options refuses a name or an option that the table does not have.
func (r *run) options(source *object) *options {
	o := &options{run: r, entry: lookUp(source.name), name: source.name, changed: map[string]any{}, labels: &data{}}
	if o.entry == nil {
		refuse("%s", short(source.name))
	}
	defaults := defaultsOf(source.name)
	for _, name := range slices.Sorted(maps.Keys(source.given)) {
		value := source.given[name]
		usual, hasDefault := defaults[name]
		isDefault := slices.Contains(source.left, any(name)) || hasDefault && equal(value, usual)
		if isDefault || slices.Contains(harmless, name) {
			continue
		}
		o.changed[name] = value
		switch equivalents, isListed := o.entry.option(name); {
		case !isListed && isInput(name):
		case !isListed && isZero(value) && isZero(usual), !isListed && value == 1 && usual == 1.0:
			delete(o.changed, name)
		case !isListed, equivalents != nil && !slices.Contains(equivalents, strings.Trim(show(value), `"`)):
			o.refuse(name)
		case equivalents != nil:
			delete(o.changed, name)
		}
	}
	return o
}

// get returns an argument, or the reference's default.
func (o *options) get(name string) any {
	if value, ok := o.changed[name]; ok {
		return value
	}
	return defaultsOf(o.name)[name]
}

// take is get for an option that configure must then leave alone.
func (o *options) take(name string) any {
	defer delete(o.changed, name)
	return o.get(name)
}

func (o *options) is(name string) bool { return o.get(name) == true }

func (o *options) data(name string) *data { return toData(o.get(name)) }

// optional returns data, or nil for None.
func (o *options) optional(name string) *data {
	if o.get(name) == nil {
		return nil
	}
	return o.data(name)
}

// keepSparse are the names whose counterparts never make sparse samples dense.
var keepSparse = strings.Fields(`LogisticRegression LinearSVC SGDClassifier SGDRegressor Perceptron Ridge Lasso
	MultinomialNB BernoulliNB DummyClassifier TfidfTransformer TruncatedSVD Normalizer MaxAbsScaler
	SelectKBest SelectPercentile chi2 cosine_similarity`)

// checkSparse refuses samples that could exhaust the memory, from which no program recovers.
func (o *options) checkSparse(x *data) {
	if x.isVast() && !slices.Contains(keepSparse, short(o.name)) {
		refuse(tooVast)
	}
}

// samplesIn returns an argument of a function as a matrix, shaken in a probe.
func (o *options) samplesIn(name string) *mlref.Matrix {
	o.checkSparse(o.data(name))
	return o.matrix(o.data(name))
}

func (o *options) refuse(name string) { o.refuseValue(name, o.get(name)) }

func (o *options) refuseValue(name string, value any) {
	refuse("%s(%s=%s)", short(o.name), name, show(value))
}

// choose returns what the word that an option holds stands for.
func choose[T any](o *options, name string, words map[any]T) T {
	value := o.take(name)
	for word, meaning := range words {
		if equal(word, value) {
			return meaning
		}
	}
	o.refuseValue(name, value)
	panic("unreachable")
}

// seed returns the random_state. Without one, the call is unseeded if it is
// certain to draw. A stream that was seeded just before is as good as its seed
// if nothing else draws from it, which only an agreeing result can show.
func (o *options) seed(draws bool) uint32 {
	o.isSeedTaken = true
	var fresh any
	switch state := o.take("random_state").(type) {
	case int:
		return uint32(state)
	case *object:
		fresh = state.given["seed"]
	default:
		if o.Seed != nil {
			fresh = *o.Seed
		}
	}
	if fresh == nil && draws {
		panic(noSeed)
	}
	o.note(func() { o.isUnseeded = true })
	seed, _ := fresh.(int)
	return uint32(seed) + o.seedShift
}

// seedIf is seed for an estimator that draws only with some settings.
func (o *options) seedIf(draws bool) uint32 {
	if o.isSeedTaken = true; !draws {
		return 0
	}
	return o.seed(true)
}

// changedDefaults names the options that were left at a default which is not the reference's.
func changedDefaults(values ...any) (text string) {
	for _, o := range objectsIn(values) {
		for _, name := range o.left {
			theirs, ours := o.given[as[string](name)], defaultsOf(o.name)[as[string](name)]
			isPlaceholder := func(value any) bool { return value == nil || value == "deprecated" }
			if !isPlaceholder(theirs) && !isPlaceholder(ours) && !equal(theirs, ours) {
				text += fmt.Sprintf("; the default %s of %s is not the reference's %s", name, short(o.name), show(ours))
			}
		}
	}
	return text
}

// objectsIn returns the objects in a list of values, however deeply nested.
func objectsIn(values []any) (found []*object) {
	for _, value := range values {
		switch v := value.(type) {
		case []any:
			found = append(found, objectsIn(v)...)
		case *object:
			found = append(found, v)
			for _, name := range slices.Sorted(maps.Keys(v.given)) {
				found = append(found, objectsIn([]any{v.given[name]})...)
			}
		}
	}
	return found
}

// equal reports whether two settings are the same. An int never equals a
// float, since scikit-learn reads one as a count and the other as a share.
func equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case *object:
		b, ok := b.(*object)
		return ok && a.name == b.name && maps.EqualFunc(a.given, b.given, equal)
	case float64:
		b, ok := b.(float64)
		return ok && (a == b || math.IsNaN(a) && math.IsNaN(b))
	case dict, *data:
		return false
	}
	return a == b
}

// show writes a setting as Python does, and leaves out what is long.
func show(value any) string {
	switch v := value.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case string:
		return strconv.Quote(v)
	case int, float64:
		return fmt.Sprint(v)
	case *object:
		return short(v.name)
	}
	return "..."
}

// as returns a Python value that must be of one type.
func as[T any](value any) T {
	typed, ok := value.(T)
	if !ok {
		refuse("%s where mlref takes another kind of value", show(value))
	}
	return typed
}

// number returns a Python int, float or bool.
func number(value any) float64 {
	switch v := value.(type) {
	case int:
		return float64(v)
	case bool:
		return map[bool]float64{true: 1}[v]
	}
	return as[float64](value)
}
