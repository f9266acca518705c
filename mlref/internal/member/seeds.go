package member

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Wrapper is an estimator or a step that holds others in unexported fields.
type Wrapper interface {
	// WalkSeeds returns a copy, each of whose parts has been through [Step].
	WalkSeeds(w *Walk) any
}

// A Walk visits the seeds of one pipeline, whose steps count as a flat list
// however they nest.
type Walk struct {
	prefix string
	names  []string // of the seeded steps so far
	// visit is given the key of each seed, which sorts as scikit-learn's does.
	visit func(key string, seed uint32) uint32
	err   *error
}

// Reseed returns a copy of an estimator with a seed from next in place of each
// of its own, in the order of scikit-learn's parameter names.
func Reseed[T any](estimator T, next func() uint32) (T, error) {
	var err error
	seeds := seedsOf(estimator, &err)
	for _, key := range slices.Sorted(maps.Keys(seeds)) {
		seeds[key] = next()
	}
	return Step(&Walk{visit: func(key string, _ uint32) uint32 { return seeds[key] }, err: &err}, estimator), err
}

func seedsOf(estimator any, err *error) map[string]uint32 {
	seeds := map[string]uint32{}
	Step(&Walk{err: err, visit: func(key string, seed uint32) uint32 {
		seeds[key] = seed
		return seed
	}}, estimator)
	return seeds
}

// Step returns a copy of a step whose seeds have been visited.
func Step[T any](w *Walk, step T) T {
	given := reflect.ValueOf(step)
	original := reflect.Indirect(given)
	if !original.IsValid() {
		return step
	}
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	if wrapper, ok := any(step).(Wrapper); ok {
		walked := reflect.ValueOf(wrapper.WalkSeeds(w))
		if walked.Type() != original.Type() {
			*w.err = fmt.Errorf("cannot reseed %T, which embeds its steps", step)
			return step
		}
		clone.Elem().Set(walked)
	} else if original.Kind() != reflect.Struct || !w.fields(clone.Elem()) {
		return step
	}
	if given.Kind() != reflect.Pointer {
		clone = clone.Elem()
	}
	return clone.Interface().(T)
}

// fields visits a configuration's RandomState and Estimator, and reports
// whether it has either.
func (w *Walk) fields(config reflect.Value) bool {
	name, known := seeded[config.Type().String()]
	seed, inner := config.FieldByName("RandomState"), config.FieldByName("Estimator")
	hasSeed, hasInner := seed.Kind() == reflect.Uint32, inner.Kind() == reflect.Interface && !inner.IsNil()
	if !known && !hasSeed && !hasInner {
		return false
	}
	key := w.enter(cmp.Or(name, strings.ToLower(config.Type().Name())))
	if hasInner {
		inner.Set(reflect.ValueOf(Step(w.inside(key), inner.Interface())))
	}
	if key += "random_state"; hasSeed {
		seed.SetUint(uint64(w.visit(key, uint32(seed.Uint()))))
	} else if known {
		w.visit(key, 0)
	}
	return hasSeed || hasInner
}

// enter returns the start of the keys of the next step, numbered among the steps of that name.
func (w *Walk) enter(name string) string {
	w.names = append(w.names, name)
	number := 0
	for _, earlier := range w.names {
		if earlier == name {
			number++
		}
	}
	return w.prefix + name + "-" + strconv.Itoa(number) + "__"
}

func (w *Walk) inside(key string) *Walk {
	return &Walk{prefix: key + "estimator__", visit: w.visit, err: w.err}
}

// Candidates is [Step] for the candidates of a search, which are one estimator
// to scikit-learn and so all get the same seeds.
func Candidates[T any](w *Walk, candidates []T) []T {
	key, walked := w.enter("gridsearchcv"), make([]T, len(candidates))
	for i, candidate := range candidates {
		if !maps.Equal(seedsOf(candidate, w.err), seedsOf(candidates[0], w.err)) {
			*w.err = errors.New("cannot reseed a search whose candidates differ in their RandomState or their seeded steps")
		}
		walked[i] = Step(w.inside(key), candidate)
	}
	return walked
}

// Unseeded fails the walk if a step has seeds, for a place where their order is unknown.
func (w *Walk) Unseeded(step any, place string) {
	if len(seedsOf(step, w.err)) > 0 {
		*w.err = errors.New("cannot reseed a step inside " + place)
	}
}
