package sklearn

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A scorer judges a fitted model on samples. Higher is better.
type scorer func(r *run, m *model, s samples) float64

// defaultScorer returns the model's own score method.
func (m *model) defaultScorer() scorer {
	switch fitted := m.fitted.(type) {
	case *cluster.KMeansModel:
		return func(r *run, m *model, s samples) float64 {
			distances := must(fitted.Transform(r.matrix(s.x)))
			return -stats.Sum(mlref.Map(mlref.Range(distances.Len()), func(i int) float64 {
				return math.Pow(slices.Min(distances.Row(i)), 2)
			}))
		}
	case *cluster.GaussianMixtureModel:
		return func(r *run, m *model, s samples) float64 { return stats.Mean(m.on(r, "score_samples", s.x).numbers) }
	case *neighbors.KernelDensityModel:
		return func(r *run, m *model, s samples) float64 { return stats.Sum(m.on(r, "score_samples", s.x).numbers) }
	}
	switch {
	case m.score != nil:
		return m.score
	case m.classes != nil:
		return scorerOf("accuracy")
	}
	return scorerOf("r2")
}

// scorers reads the scoring option. One scorer has the name "score".
func (o *options) scorers() map[string]scorer {
	scorers := map[string]scorer{}
	switch scoring := o.get("scoring").(type) {
	case []any:
		for _, name := range scoring {
			scorers[as[string](name)] = scorerOf(name)
		}
	case dict:
		for name, one := range scoring {
			scorers[as[string](name)] = scorerOf(one)
		}
	default:
		scorers["score"] = scorerOf(scoring)
	}
	return scorers
}

// scorerOf reads None, the name of a scorer, or the result of make_scorer.
func scorerOf(scoring any) scorer {
	switch v := scoring.(type) {
	case nil:
		return func(r *run, m *model, s samples) float64 { return m.defaultScorer()(r, m, s) }
	case string:
		return namedScorer(v)
	case *object:
		if metric, ok := v.given["metric"].(*object); ok {
			methods, isList := v.given["response"].([]any)
			if !isList { // releases before 1.4 have a class for each kind of response
				methods = map[any][]any{
					"_PredictScorer": labels, "_ProbaScorer": probabilities, "_ThresholdScorer": ranks,
					"predict": labels, "predict_proba": probabilities, "decision_function": ranks[:1],
				}[v.given["response"]]
			}
			return metricScorer(metric.name, number(v.given["sign"]), methods, namedValues(v.given["keywords"]))
		}
	}
	refuse("scoring=%s", show(scoring))
	return nil
}

// These list the methods whose result a metric can judge, the best first.
var (
	labels        = []any{"predict"}
	probabilities = []any{"predict_proba"}
	ranks         = []any{"decision_function", "predict_proba"}
)

// namedScorer finds the metric behind a name such as "f1_macro" or "neg_log_loss".
func namedScorer(scoring string) scorer {
	name, isNegated := strings.CutPrefix(scoring, "neg_")
	sign, methods, keywords := 1.0, labels, results{}
	if isNegated {
		sign = -1
	}
	for _, suffix := range [][2]string{
		{"average", "macro"}, {"average", "micro"}, {"average", "weighted"},
		{"multi_class", "ovr"}, {"multi_class", "ovo"},
	} {
		if rest, has := strings.CutSuffix(name, "_"+suffix[1]); has {
			name, keywords[suffix[0]] = rest, suffix[1]
		}
	}
	switch {
	case name == "log_loss" || name == "brier_score" || keywords["multi_class"] != nil:
		methods = probabilities
	case name == "roc_auc" || name == "average_precision":
		methods = ranks
	}
	for _, suffix := range []string{"", "_score", "_loss"} {
		if metric := "sklearn.metrics." + name + suffix; lookUp(metric) != nil {
			return metricScorer(metric, sign, methods, keywords)
		}
	}
	refuse("scoring=%q", scoring)
	return nil
}

func metricScorer(metric string, sign float64, methods []any, keywords results) scorer {
	return func(r *run, m *model, s samples) float64 {
		if s.y == nil {
			refuse("a score without targets")
		}
		given := maps.Clone(keywords)
		given["y_true"], given["y_pred"] = s.y, m.response(r, methods, s.x, keywords["pos_label"])
		if s.weights != nil {
			given["sample_weight"] = s.weights
		}
		o := r.options(&object{name: metric, given: given})
		return sign * number(o.entry.call(o))
	}
}

// response calls the first of the methods that a model has. Of two classes, it keeps the positive one's scores.
func (m *model) response(r *run, methods []any, x *data, positive any) *data {
	for _, method := range methods {
		response, err := m.try(r, as[string](method), x)
		switch {
		case err != nil:
			continue
		case method == "predict" || m.classes == nil || m.classes.Len() != 2:
			return response
		case positive != nil && m.classes.label(positive) != m.classes.numbers[1]:
			refuse("a scorer whose pos_label is the lesser class")
		}
		return response.vectors()[response.shape[1]-1]
	}
	refuse("a scorer that needs %v", methods)
	return nil
}

// try is on, but returns the error of a model that lacks the method.
func (m *model) try(r *run, method string, x *data) (response *data, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(error); !errors.Is(err, errors.ErrUnsupported) {
				panic(cause)
			}
		}
	}()
	return m.on(r, method, x), nil
}
