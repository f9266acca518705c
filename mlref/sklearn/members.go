package sklearn

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/member"
)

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
