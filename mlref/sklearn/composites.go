package sklearn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
)

// The estimators here are made of others, which may pass text, tables or
// matrices from one to the next. Package compose needs to know those types when
// it is compiled, so these join the steps themselves.
func composites() []*entry {
	return []*entry{
		{python: "pipeline.Pipeline", goName: "compose.Pipe compose.Chain", options: "steps", fit: fitPipeline},
		{python: "pipeline.FeatureUnion", goName: "compose.Columns", options: "transformer_list", fit: fitUnion},
		{python: "compose.ColumnTransformer", goName: "compose.Columns", options: "transformers remainder",
			fit: fitColumns},
	}
}

// A step is a named part of a pipeline, a union or a column transformer.
type step struct {
	name      string
	estimator *object // nil passes the samples through
	columns   any
}

// stepsOf reads a list of (name, estimator) or (name, estimator, columns), without those that are dropped.
func stepsOf(list any) (steps []step) {
	for _, item := range as[[]any](list) {
		given := as[[]any](item)
		s := step{name: as[string](given[0]), columns: given[len(given)-1]}
		if s.estimator, _ = given[1].(*object); given[1] != "drop" {
			steps = append(steps, s)
		}
	}
	return steps
}

func passthrough() *model {
	return &model{apply: func(_ *run, _ string, x *data) any { return x }}
}

func onlyTransform(name, method string) {
	if method != "transform" {
		panic(noMethod(name + "." + method))
	}
}

func fitPipeline(o *options, s samples) *model {
	steps := stepsOf(o.get("steps"))
	if s.weights != nil {
		refuse("sample_weight for a Pipeline")
	}
	return pipelineOf(steps, func(i int, estimator *object) *model {
		fitted := o.fit(estimator, s)
		if i < len(steps)-1 {
			s.x = fitted.on(o.run, "transform", s.x)
		}
		return fitted
	})
}

// pipelineOf joins the models that get returns for the steps, which it asks for in order.
func pipelineOf(steps []step, get func(i int, estimator *object) *model) *model {
	parts, models := map[string]*model{}, make([]*model, len(steps))
	for i, s := range steps {
		if models[i] = passthrough(); s.estimator != nil {
			models[i] = get(i, s.estimator)
			parts[s.name] = models[i]
		}
	}
	pipeline := chain(models)
	pipeline.parts = parts
	return pipeline
}

// chain feeds the output of each model to the next.
func chain(models []*model) *model {
	pipeline, last := &model{}, models[len(models)-1]
	prepare := func(r *run, x *data) *data {
		for _, m := range models[:len(models)-1] {
			x = m.on(r, "transform", x)
		}
		return x
	}
	pipeline.classes = last.classes
	pipeline.score = func(r *run, _ *model, s samples) float64 {
		s.x = prepare(r, s.x)
		return last.defaultScorer()(r, last, s)
	}
	pipeline.apply = func(r *run, method string, x *data) any {
		if method != "inverse_transform" {
			return last.on(r, method, prepare(r, x))
		}
		for _, m := range slices.Backward(models) {
			x = m.on(r, method, x)
		}
		return x
	}
	return pipeline
}

func fitUnion(o *options, s samples) *model {
	return o.sideBySide(stepsOf(o.get("transformer_list")), s, func(x *data, _ step) *data { return x })
}

func fitColumns(o *options, s samples) *model {
	if len(s.x.shape) != 2 {
		refuse("a ColumnTransformer on data that is no table")
	}
	rest := mlref.Range(s.x.shape[1])
	for _, item := range as[[]any](o.get("transformers")) {
		taken, _ := s.x.positions(as[[]any](item)[2])
		rest = slices.DeleteFunc(rest, func(j int) bool { return slices.Contains(taken, j) })
	}
	all := append(slices.Clone(as[[]any](o.get("transformers"))), []any{"remainder", o.get("remainder"), toData(rest)})
	steps := slices.DeleteFunc(stepsOf(all), func(branch step) bool {
		positions, _ := s.x.positions(branch.columns)
		return len(positions) == 0
	})
	return o.sideBySide(steps, s, func(x *data, branch step) *data {
		positions, isVector := s.x.positions(branch.columns)
		if x.names != nil && s.x.names != nil { // a later table may have its columns in another order
			positions, _ = x.positionsOfNames(mlref.Take(s.x.names, positions))
		}
		if isVector {
			return x.vectors()[positions[0]]
		}
		selected := beside(mlref.Take(x.vectors(), positions))
		if x.names != nil {
			selected.names, selected.kinds = mlref.Take(x.names, positions), mlref.Take(x.kinds, positions)
		}
		return selected
	})
}

// sideBySide fits each step on its part of the samples, and joins their features from left to right.
func (o *options) sideBySide(steps []step, s samples, part func(x *data, s step) *data) *model {
	joined := &model{parts: map[string]*model{}}
	models := mlref.Map(steps, func(branch step) *model {
		if branch.estimator == nil {
			return passthrough()
		}
		joined.parts[branch.name] = o.fit(branch.estimator, samples{x: part(s.x, branch), y: s.y})
		return joined.parts[branch.name]
	})
	joined.apply = func(r *run, method string, x *data) any {
		onlyTransform(short(o.name), method)
		return beside(mlref.Zip(steps, models, func(branch step, m *model) *data {
			return m.on(r, method, part(x, branch)).asMatrix()
		}))
	}
	return joined
}

// asMatrix makes a table of numbers a matrix, which can join sparse ones without making them dense.
func (d *data) asMatrix() *data {
	if d.columns == nil || d.hasText() {
		return d
	}
	return toData(d.matrix())
}

// positions finds the columns that a ColumnTransformer selects, and reports whether it takes one as a vector.
func (d *data) positions(selection any) (positions []int, isVector bool) {
	switch v := selection.(type) {
	case int:
		return []int{(v + d.shape[1]) % d.shape[1]}, true
	case string:
		return d.positionsOfNames([]any{v})
	case *object:
		return d.selected(v), false
	}
	for j, item := range itemsOf(selection) {
		if item == true {
			positions = append(positions, j)
		} else if item != false {
			found, _ := d.positions(item)
			positions = append(positions, found...)
		}
	}
	return positions, false
}

func (d *data) positionsOfNames(names []any) ([]int, bool) {
	return mlref.Map(names, func(name any) int {
		j := slices.Index(d.names, name)
		if j < 0 {
			refuse("the column %s, which the table lacks", show(name))
		}
		return j
	}), true
}

// selected returns the columns of a slice or a make_column_selector.
func (d *data) selected(selector *object) []int {
	all := mlref.Range(d.shape[1])
	if ends, isSlice := selector.given["ends"].([]any); isSlice && ends[2] == nil {
		from, to := 0, len(all)
		if ends[0] != nil {
			found, _ := d.positions(ends[0])
			from = found[0]
		}
		if stop, isPosition := ends[1].(int); isPosition {
			to = min(stop+len(all)*mlref.Indicator([]bool{stop < 0})[0], len(all))
		} else if ends[1] != nil { // a slice of names includes its end
			found, _ := d.positions(ends[1])
			to = found[0] + 1
		}
		return all[from:max(from, to)]
	}
	if short(selector.name) != "make_column_selector" {
		refuse("%s as a selection of columns", show(selector))
	}
	pattern, _ := selector.given["pattern"].(string)
	include, exclude := selector.given["dtype_include"], selector.given["dtype_exclude"]
	return slices.DeleteFunc(all, func(j int) bool {
		return !must(regexp.MatchString(pattern, fmt.Sprint(d.names[j]))) ||
			include != nil && !isOfType(d.kinds[j], include) || exclude != nil && isOfType(d.kinds[j], exclude)
	})
}

// isOfType reports whether a column of the given kind has one of the types that select_dtypes names.
func isOfType(kind string, types any) bool {
	if list, ok := types.([]any); ok {
		return slices.ContainsFunc(list, func(one any) bool { return isOfType(kind, one) })
	}
	kinds, known := map[any]string{
		"number": "iuf", "object": "O", "category": "C", "bool": "b",
		"int": "i", "int64": "i", "float": "f", "float64": "f",
	}[types]
	if !known {
		refuse("make_column_selector with the type %s", show(types))
	}
	return strings.Contains(kinds, kind)
}
