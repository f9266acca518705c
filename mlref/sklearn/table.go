package sklearn

import (
	_ "embed"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An entry says how mlref computes one class or function of scikit-learn.
type entry struct {
	python string // the dotted name, without "sklearn."
	goName string // under mlref
	// options lists the arguments that may differ from their defaults. In
	// "solver=svd|cholesky", the values are those that give the default's result.
	options string

	// A function has call. A class that is one struct of
	// mlref has config, and one that is made of other estimators has fit.
	call   func(o *options) any
	config func(o *options) any
	fit    func(o *options, s samples) *model

	// finish, if set, adapts a model where Python's differs from mlref's.
	finish func(r *run, m *model)

	fitsClasses bool // it is a classifier
}

// table holds the entries by their last names, since scikit-learn exports some from several modules.
var table func() map[string]*entry

func init() {
	table = sync.OnceValue(func() map[string]*entry {
		entries := map[string]*entry{}
		for _, e := range slices.Concat(estimators(), transformers(), selectors(), composites(), splitters(),
			validators(), metricFunctions(), generators()) {
			entries[short(e.python)] = e
		}
		return entries
	})
}

func lookUp(name string) *entry {
	if !strings.HasPrefix(name, "sklearn.") {
		return nil
	}
	return table()[short(name)]
}

// option reports whether an option is listed, and with which values, if not with all.
func (e *entry) option(name string) (equivalents []string, isListed bool) {
	for option := range strings.FieldsSeq(e.options) {
		if listed, values, isLimited := strings.Cut(option, "="); listed == name && isLimited {
			return strings.Split(values, "|"), true
		} else if listed == name {
			return nil, true
		}
	}
	return nil, false
}

func (e *entry) finishing(finish func(r *run, m *model)) *entry {
	e.finish = finish
	return e
}

func function(python, goName, listed string, call func(o *options) any) *entry {
	return &entry{python: python, goName: goName, options: listed, call: call}
}

// class makes the entry of a struct of mlref. Each adjustment takes the options
// that need more than configure's rules.
func class[C any](python, listed string, adjustments ...func(o *options, config *C)) *entry {
	goName, _, _ := strings.Cut(reflect.TypeFor[C]().String(), "[")
	fit, _ := reflect.TypeFor[C]().MethodByName("Fit")
	return &entry{
		python: python, goName: goName, options: listed,
		fitsClasses: fit.Type != nil && fit.Type.NumIn() == 3 && fit.Type.In(2) == reflect.TypeFor[[]int](),
		config: func(o *options) any {
			var config C
			for _, adjust := range adjustments {
				adjust(o, &config)
			}
			o.configure(reflect.ValueOf(&config).Elem())
			return config
		},
	}
}

// A Counterpart is what mlref has for one Python name.
type Counterpart struct {
	Python  string   `json:"python"`  // such as "sklearn.linear_model.Ridge"
	Go      []string `json:"go"`      // under mlref, such as "linear.Ridge"
	Options []string `json:"options"` // of a name that a Replay follows: those that may differ from their defaults
}

// Counterparts lists the table, sorted by Python name.
func Counterparts() []Counterpart {
	var all []Counterpart
	for python, goNames := range others() {
		all = append(all, Counterpart{Python: python, Go: goNames})
	}
	for _, e := range table() {
		all = append(all, Counterpart{"sklearn." + e.python, strings.Fields(e.goName), strings.Fields(e.options)})
	}
	slices.SortFunc(all, func(a, b Counterpart) int { return strings.Compare(a.Python, b.Python) })
	return all
}

//go:embed names.txt
var otherNames string

// others holds the Go names for NumPy's, pandas's and the other names that a Replay does not follow.
var others = sync.OnceValue(func() map[string][]string {
	goNames := map[string][]string{}
	for line := range strings.Lines(otherNames) {
		if words := strings.Fields(line); len(words) > 1 && words[0] != "#" {
			goNames[words[0]] = words[1:]
		}
	}
	return goNames
})

// Find returns the Go names for a Python name, or nil if mlref has none.
func Find(python string) []string {
	if e := lookUp(python); e != nil {
		return strings.Fields(e.goName)
	}
	return others()[python]
}

// Refuses reports whether mlref lacks a keyword argument of a scikit-learn
// name. The value is Python source, and counts only if it is a literal.
func Refuses(python, keyword, source string) bool {
	e := lookUp(python)
	if e == nil {
		return false
	}
	value, isLiteral := literal(source)
	if _, isListed := e.option(keyword); isListed && !isLiteral {
		return false
	}
	opinion := guarded(func() Opinion {
		given := map[string]any{keyword: value}
		if _, isSeeded := e.option("random_state"); isSeeded {
			given["random_state"] = 0
		}
		if o := newRun(&record{}).options(&object{name: python, given: given}); e.config != nil {
			e.config(o)
		}
		return Opinion{}
	})
	return strings.HasPrefix(opinion.Cause, short(python)+"("+keyword+"=")
}

// Estimator returns the struct of mlref, such as a [linear.Ridge], for the
// estimator that owns a record. One without a random_state gets the seed 0.
func Estimator(text []byte) (config any, err error) {
	opinion := guarded(func() Opinion {
		c := parse(text)
		c.decode()
		c.Seed = new(0)
		o := newRun(c).options(as[*object](c.Owner))
		if o.entry.config == nil {
			refuse("%s as one struct", short(o.name))
		}
		config = o.entry.config(o)
		return Opinion{}
	})
	if config == nil {
		return nil, errors.New("sklearn.Estimator: " + opinion.Cause)
	}
	return config, nil
}

// literal reads None, a truth value, a number or a plain string. Other source becomes an object.
func literal(source string) (value any, ok bool) {
	if word, isWord := map[string]any{"None": nil, "True": true, "False": false}[source]; isWord {
		return word, true
	} else if n, err := strconv.Atoi(source); err == nil {
		return n, true
	} else if x, err := strconv.ParseFloat(source, 64); err == nil {
		return x, true
	} else if text, err := strconv.Unquote(strings.ReplaceAll(source, "'", `"`)); err == nil {
		return text, true
	}
	return &object{name: source}, false
}
