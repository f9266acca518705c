package compose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// FeatureNames names the features that a fitted step makes, such as a
// pipeline's Prepare, as get_feature_names_out does without its prefixes. A
// step that takes a matrix needs a name for each input; one that takes a table
// knows them. The error wraps [errors.ErrUnsupported] if some model along the
// way has no Names method.
func FeatureNames(step any, inputs ...string) (_ []string, err error) {
	defer check.Named("compose.FeatureNames", &err)
	return namesOf(step, inputs...)
}

func namesOf(step any, inputs ...string) ([]string, error) {
	switch step := step.(type) {
	case composite:
		return step.featureNames(inputs)
	case interface{ Names() []string }:
		return step.Names(), nil
	case interface{ Names(...string) []string }:
		if len(inputs) == 0 {
			return nil, fmt.Errorf("%T needs the names of its inputs", step)
		}
		return step.Names(inputs...), nil
	}
	return nil, fmt.Errorf("%T does not name its features: %w", step, errors.ErrUnsupported)
}

// A composite is a step of this package that holds or adapts other steps.
type composite interface {
	featureNames(inputs []string) ([]string, error)
}

func (c chained[X, Z, W]) featureNames(inputs []string) ([]string, error) {
	between, err := namesOf(c.first, inputs...)
	if _, knowsOwn := c.second.(interface{ Names() []string }); err != nil && !knowsOwn {
		return nil, err
	}
	return namesOf(c.second, between...)
}

func (m *ColumnsModel) featureNames([]string) (names []string, err error) {
	for i, step := range m.steps {
		part, err := namesOf(step, m.names[i]...)
		if err != nil {
			return nil, err
		}
		names = append(names, part...)
	}
	return names, nil
}

func (m *UnionModel[X]) featureNames(inputs []string) ([]string, error) {
	left, err := namesOf(m.First, inputs...)
	if err != nil {
		return nil, err
	}
	right, err := namesOf(m.Second, inputs...)
	return slices.Concat(left, right), err
}

func (identity[X]) featureNames(inputs []string) ([]string, error) { return inputs, nil }
func (asMatrix) featureNames(inputs []string) ([]string, error)    { return inputs, nil }
