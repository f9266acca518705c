package sklearn

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/text"
)

const wordOptions = "analyzer lowercase stop_words ngram_range min_df max_df max_features binary "

const weightOptions = "norm use_idf smooth_idf sublinear_tf"

func transformers() []*entry {
	return []*entry{
		class[preprocess.StandardScaler]("preprocessing.StandardScaler", "with_mean with_std"),
		class[preprocess.MaxAbsScaler]("preprocessing.MaxAbsScaler", ""),
		class[preprocess.Normalizer]("preprocessing.Normalizer", "norm"),
		class[preprocess.Binarizer]("preprocessing.Binarizer", "threshold"),
		class[preprocess.MinMaxScaler]("preprocessing.MinMaxScaler", "feature_range clip"),
		class[preprocess.RobustScaler]("preprocessing.RobustScaler", "quantile_range with_centering with_scaling"),
		class[preprocess.PolynomialFeatures]("preprocessing.PolynomialFeatures",
			"degree interaction_only include_bias order=F"),
		class("preprocessing.OneHotEncoder", "categories drop handle_unknown dtype=int|int64|int32|float",
			func(o *options, c *preprocess.OneHot) {
				c.Categories = o.categories()
				c.IgnoreUnknown = o.take("handle_unknown") != "error"
			}),
		class("preprocessing.OrdinalEncoder",
			"categories handle_unknown=use_encoded_value unknown_value dtype=int|int64|int32|float",
			func(o *options, c *preprocess.Ordinal) { c.Categories = o.categories() }),
		fitTransform("scale", "preprocess.StandardScaler", "StandardScaler", "with_mean with_std"),
		fitTransform("minmax_scale", "preprocess.MinMaxScaler", "MinMaxScaler", "feature_range"),
		fitTransform("robust_scale", "preprocess.RobustScaler", "RobustScaler",
			"quantile_range with_centering with_scaling"),
		fitTransform("normalize", "preprocess.Normalizer", "Normalizer", "norm"),
		fitTransform("binarize", "preprocess.Binarizer", "Binarizer", "threshold"),
		{python: "preprocessing.LabelEncoder", goName: "preprocess.LabelEncoder", fit: fitLabelEncoder},
		{python: "preprocessing.FunctionTransformer", goName: "preprocess.FunctionTransformer compose.Func",
			options: "func validate=True accept_sparse=True feature_names_out=one-to-one", fit: fitFunction},
		{python: "impute.SimpleImputer", goName: "preprocess.Imputer preprocess.CategoryImputer",
			options: "strategy fill_value keep_empty_features add_indicator", fit: fitImputer},

		class[preprocess.DictVectorizer]("feature_extraction.DictVectorizer", ""),
		class("feature_extraction.text.CountVectorizer", wordOptions, terms[text.CountVectorizer]).
			finishing(noteTiedTerms),
		class("feature_extraction.text.TfidfVectorizer", wordOptions+weightOptions, terms[text.TfidfVectorizer]).
			finishing(noteTiedTerms),
		class[text.TfidfTransformer]("feature_extraction.text.TfidfTransformer", weightOptions),
	}
}

// fitTransform makes the entry of a function that is short for a transformer's fit_transform.
func fitTransform(name, goName, transformer, listed string) *entry {
	return function("preprocessing."+name, goName, listed, func(o *options) any {
		x := toData(o.take("X"))
		if len(x.shape) == 1 {
			x = beside([]*data{x})
		}
		estimator := &object{name: "sklearn.preprocessing." + transformer, given: o.changed}
		return o.fit(estimator, samples{x: x}).apply(o.run, "transform", x)
	})
}

// categories takes the labels of each column, whose name in a frame is its position.
func (o *options) categories() map[string][]string {
	given := o.take("categories")
	if given == "auto" {
		return nil
	}
	labels := map[string][]string{}
	for j, column := range itemsOf(given) {
		labels[strconv.Itoa(j)] = toData(column).frame().Columns()[0].Texts()
	}
	return labels
}

func terms[C any](o *options, _ *C) {
	o.changed["characters"] = choose(o, "analyzer", map[any]bool{"word": false, "char": true})
	if o.get("stop_words") == "english" {
		o.changed["stop_words"] = toData(text.EnglishStopWords())
	}
}

// noteTiedTerms looks for equally frequent terms on both sides of max_features,
// among which scikit-learn's choice depends on the processor.
func noteTiedTerms(r *run, m *model) {
	limit, isLimited := m.estimator.given["max_features"].(int)
	if !isLimited {
		return
	}
	unlimited := &object{name: "sklearn.feature_extraction.text.CountVectorizer", given: map[string]any{}}
	for option := range strings.FieldsSeq(wordOptions) {
		unlimited.given[option] = m.estimator.given[option]
	}
	r.noteTie(func() string {
		counts := r.fit(unlimited.setting("max_features", nil), m.samples).on(r, "transform", m.samples.x).sparse
		totals := make([]float64, counts.Width())
		for k, term := range counts.Sparse().Columns {
			totals[term] -= counts.Sparse().Values[k]
		}
		if slices.Sort(totals); limit < len(totals) && totals[limit-1] == totals[limit] {
			return "equally frequent terms compete for the last places under max_features"
		}
		return ""
	})
}

func fitLabelEncoder(_ *options, s samples) *model {
	y := s.x.vector()
	encoder := must(preprocess.LabelEncoder[float64]{}.Fit(y.numbers))
	return &model{
		attributes: func() results { return results{"classes_": y.like(encoder.Classes)} },
		apply: func(_ *run, method string, x *data) any {
			if method == "inverse_transform" {
				return y.like(must(encoder.InverseTransform(x.ints())))
			}
			return must(encoder.Transform(mlref.Map(itemsOf(x.vector()), y.label)))
		},
	}
}

func fitFunction(o *options, s samples) *model {
	if o.get("func") == nil {
		return passthrough()
	}
	functions := map[string]func(float64) float64{
		"numpy.log": math.Log, "numpy.log1p": math.Log1p, "numpy.log10": math.Log10, "numpy.log2": math.Log2,
		"numpy.exp": math.Exp, "numpy.expm1": math.Expm1, "numpy.sqrt": math.Sqrt, "numpy.absolute": math.Abs,
		"numpy.sin": math.Sin, "numpy.cos": math.Cos,
	}
	apply := functions[as[*object](o.get("func")).name]
	if apply == nil {
		o.refuse("func")
	}
	return o.fitConfig(preprocess.FunctionTransformer{Func: apply}, s)
}

func fitImputer(o *options, s samples) *model {
	if !s.x.hasText() {
		var imputer preprocess.Imputer
		if fill := o.take("fill_value"); o.get("strategy") == "constant" && fill != nil {
			imputer.FillValue = number(fill)
		} else if o.get("strategy") == "constant" && s.x.columns != nil && s.x.kinds == nil {
			o.refuse("fill_value") // an array of objects is filled with text
		}
		o.configure(reflect.ValueOf(&imputer).Elem())
		return o.fitConfig(imputer, s)
	}
	var imputer preprocess.CategoryImputer
	if fill := o.take("fill_value"); o.take("strategy") == "constant" {
		imputer.FillValue = as[string](cmp.Or(fill, "missing_value"))
	}
	o.configure(reflect.ValueOf(&imputer).Elem())
	fitted := must(imputer.Fit(s.x.frame()))
	return &model{apply: func(_ *run, method string, x *data) any {
		onlyTransform("SimpleImputer", method)
		return must(fitted.Transform(x.frame()))
	}}
}
