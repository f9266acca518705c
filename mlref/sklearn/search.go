package sklearn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// A setting is one parameter of a candidate in a search.
type setting struct {
	name  string
	value any
}

// mostCandidates bounds a grid, which is listed whole even where a search draws only a few of its points.
const mostCandidates = 1_000_000

// gridOf lists the points of a grid, or of a list of grids, in scikit-learn's order.
func gridOf(given any) [][]setting {
	if grids, isList := given.([]any); isList {
		return slices.Concat(mlref.Map(grids, gridOf)...)
	}
	axes, points := namedValues(given), [][]setting{nil}
	for _, name := range slices.Sorted(maps.Keys(axes)) {
		values := itemsOf(axes[name])
		if len(points)*len(values) > mostCandidates {
			refuse("a grid of over a million points")
		}
		points = selection.Product(points, values, func(point []setting, value any) []setting {
			return append(slices.Clip(point), setting{name, value})
		})
	}
	return points
}

// drawCandidates returns the points that a RandomizedSearchCV tries.
func (o *options) drawCandidates() [][]setting {
	given, count, seed := o.get("param_distributions"), as[int](o.get("n_iter")), o.seed(true)
	grids, isList := given.([]any)
	if !isList {
		grids = []any{given}
	}
	isDistribution := func(axis any) bool { _, is := axis.(*object); return is }
	if !slices.ContainsFunc(grids, func(grid any) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(namedValues(grid))), isDistribution)
	}) {
		return selection.Sample(gridOf(given), count, seed)
	}
	return selection.Draw(count, seed, func(s selection.Sampler) (point []setting) {
		axes := namedValues(selection.OneOf(s, grids...))
		for _, name := range slices.Sorted(maps.Keys(axes)) {
			point = append(point, setting{name, draw(s, axes[name])})
		}
		return point
	})
}

// draw takes a value from a list or from one of SciPy's distributions.
func draw(s selection.Sampler, axis any) any {
	distribution, isDistribution := axis.(*object)
	if !isDistribution {
		return selection.OneOf(s, itemsOf(axis)...)
	}
	// two returns the distribution's two arguments. Only loc and scale have defaults.
	two := func(first, second string) (float64, float64) {
		given, unread := []any{0, 1}, len(distribution.given)-1+len(itemsOf(distribution.given["args"]))
		unread -= copy(given, itemsOf(distribution.given["args"]))
		for i, name := range []string{first, second} {
			if value, isGiven := distribution.given[name]; isGiven {
				given[i], unread = value, unread-1
			}
		}
		if unread > 0 {
			refuse("%s with a shift or a scale", distribution.name)
		}
		return number(given[0]), number(given[1])
	}
	switch strings.TrimPrefix(distribution.name, "scipy.stats.") {
	case "uniform":
		return s.Uniform(two("loc", "scale"))
	case "norm":
		return s.Norm(two("loc", "scale"))
	case "expon":
		return s.Expon(two("loc", "scale"))
	case "loguniform", "reciprocal":
		return s.LogUniform(two("a", "b"))
	case "randint":
		low, high := two("low", "high")
		return s.RandInt(int(low), int(high))
	}
	refuse("%s", distribution.name)
	return nil
}

// search cross-validates the estimator at each point, and refits the best.
func (o *options) search(points [][]setting, s samples) *model {
	if s.weights != nil {
		refuse("sample_weight in a search")
	}
	v, scorers := o.validation(s), o.scorers()
	v.cv = selection.Predefined(must(selection.Folds(v.cv, s.targets())))
	candidates := mlref.Map(points, func(point []setting) *object {
		estimator := v.estimator
		for _, setting := range point {
			estimator = estimator.with(setting.name, setting.value)
		}
		return estimator
	})
	means := map[string][]float64{}
	for _, estimator := range candidates {
		for name, scores := range v.scores(estimator, scorers, o.is("return_train_score")) {
			means["mean_"+name] = append(means["mean_"+name], scores.Mean())
		}
	}
	table := results{}
	for name, column := range means {
		table[name] = column
	}
	learnt := results{"cv_results_": table}
	searched := &model{attributes: func() results { return maps.Clone(learnt) }}
	deciding, _ := o.get("refit").(string)
	if scorers[deciding] == nil {
		deciding = "score"
	}
	if _, isFunction := o.get("refit").(*object); isFunction {
		o.refuse("refit")
	} else if scores := means["mean_test_"+deciding]; scores != nil {
		best := 0
		for i, score := range scores {
			if cmp.Less(scores[best], score) { // NaN is least
				best = i
			}
		}
		learnt["best_index_"], learnt["best_score_"] = best, scores[best]
		if o.get("refit") != false {
			winner := o.fit(candidates[best], s)
			searched.parts = map[string]*model{"best_estimator_": winner}
			searched.apply, searched.classes = winner.apply, winner.classes
			searched.score = func(r *run, _ *model, s samples) float64 { return scorers[deciding](r, winner, s) }
		}
	}
	return searched
}

// with returns a copy of an estimator with one parameter set, as set_params
// does: "svc__C" is the parameter C of the step or the inner estimator "svc".
func (o *object) with(name string, value any) *object {
	head, rest, nested := strings.Cut(name, "__")
	replace := func(old any) any {
		if nested {
			return as[*object](old).with(rest, value)
		}
		return value
	}
	if old, found := o.given[head]; found {
		return o.setting(head, replace(old))
	}
	for _, key := range []string{"steps", "transformers", "transformer_list", "estimators"} {
		steps, _ := o.given[key].([]any)
		if i := slices.IndexFunc(steps, func(step any) bool { return as[[]any](step)[0] == head }); i >= 0 {
			step := slices.Clone(as[[]any](steps[i]))
			step[1] = replace(step[1])
			return o.setting(key, slices.Replace(slices.Clone(steps), i, i+1, any(step)))
		}
	}
	return o.setting(head, value)
}

func (o *object) setting(name string, value any) *object {
	given := map[string]any{}
	maps.Copy(given, o.given)
	given[name] = value
	left := slices.DeleteFunc(slices.Clone(o.left), func(other any) bool { return other == name })
	return &object{name: o.name, given: given, left: left}
}
