package compose

import "github.com/coursecheck/coursecheck/mlref"

// Union fits two transformers on the same samples and joins their features from
// left to right, as scikit-learn's FeatureUnion does. For more, nest unions.
func Union[X any, A, B mlref.Transformer[X, *mlref.Matrix]](
	first mlref.Learner[X, A], second mlref.Learner[X, B],
) mlref.Learner[X, *UnionModel[X]] {
	return union[X]{UnionSupervised(mlref.Unsupervised[struct{}](first), mlref.Unsupervised[struct{}](second))}
}

// UnionSupervised is [Union] for steps that learn from the targets too, to be
// used in [PipeSupervised]. Wrap a step that does not in [mlref.Unsupervised].
func UnionSupervised[X, Y any, A, B mlref.Transformer[X, *mlref.Matrix]](
	first mlref.Fitter[X, Y, A], second mlref.Fitter[X, Y, B],
) mlref.Fitter[X, Y, *UnionModel[X]] {
	return supervisedUnion[X, Y, A, B]{first, second}
}

type union[X any] struct {
	both mlref.Fitter[X, struct{}, *UnionModel[X]]
}

func (u union[X]) Fit(x X) (*UnionModel[X], error) { return u.both.Fit(x, nil) }

type supervisedUnion[X, Y any, A, B mlref.Transformer[X, *mlref.Matrix]] struct {
	first  mlref.Fitter[X, Y, A]
	second mlref.Fitter[X, Y, B]
}

func (u supervisedUnion[X, Y, A, B]) Fit(x X, y []Y) (*UnionModel[X], error) {
	first, err := u.first.Fit(x, y)
	if err != nil {
		return nil, err
	}
	second, err := u.second.Fit(x, y)
	if err != nil {
		return nil, err
	}
	return &UnionModel[X]{first, second}, nil
}

// A UnionModel is the two fitted steps of a [Union].
type UnionModel[X any] struct {
	First, Second mlref.Transformer[X, *mlref.Matrix]
}

// Transform joins the features of both steps.
func (m *UnionModel[X]) Transform(x X) (*mlref.Matrix, error) {
	steps := m.steps()
	parts := make([]*mlref.Matrix, len(steps))
	for i, step := range steps {
		var err error
		if parts[i], err = step.Transform(x); err != nil {
			return nil, err
		}
	}
	return mlref.Beside(parts...), nil
}

// steps lists those of nested unions too, so that their features are copied only once.
func (m *UnionModel[X]) steps() (steps []mlref.Transformer[X, *mlref.Matrix]) {
	for _, step := range []mlref.Transformer[X, *mlref.Matrix]{m.First, m.Second} {
		if nested, ok := step.(*UnionModel[X]); ok {
			steps = append(steps, nested.steps()...)
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}
