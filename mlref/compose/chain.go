package compose

import "github.com/coursecheck/coursecheck/mlref"

// Chain joins two transformers into one, the first feeding the second.
//
// A model with a TransformInPlace method promises to keep neither its inputs
// nor its results, and a chain then saves copies by overwriting what lies
// between its steps. It never changes the caller's samples.
func Chain[X, Z, W any, A mlref.Transformer[X, Z], B mlref.Transformer[Z, W]](
	first mlref.Learner[X, A], second mlref.Learner[Z, B],
) mlref.Learner[X, mlref.Transformer[X, W]] {
	return chain[X, Z, W, A, B]{first, second}
}

type chain[X, Z, W any, A mlref.Transformer[X, Z], B mlref.Transformer[Z, W]] struct {
	first  mlref.Learner[X, A]
	second mlref.Learner[Z, B]
}

func (c chain[X, Z, W, A, B]) Fit(x X) (mlref.Transformer[X, W], error) {
	fitted, err := Then(c.first, c.second).Fit(x)
	if err != nil {
		return nil, err
	}
	return chained[X, Z, W]{fitted.First, fitted.Second}, nil
}

func (c chain[X, Z, W, A, B]) FitTransform(x X) (mlref.Transformer[X, W], W, error) {
	return c.fitTransform(x, false)
}

func (c chain[X, Z, W, A, B]) fitTransform(x X, scratch bool) (_ mlref.Transformer[X, W], result W, err error) {
	first, between, err := fitTransform(c.first, x, scratch)
	if err != nil {
		return nil, result, err
	}
	second, result, err := fitTransform(c.second, between, makesScratch(first))
	if err != nil {
		return nil, result, err
	}
	return chained[X, Z, W]{first, second}, result, nil
}

type chained[X, Z, W any] struct {
	first  mlref.Transformer[X, Z]
	second mlref.Transformer[Z, W]
}

func (c chained[X, Z, W]) Transform(x X) (W, error) { return c.transform(x, false) }

func (c chained[X, Z, W]) transform(x X, scratch bool) (result W, err error) {
	between, err := transform(c.first, x, scratch)
	if err != nil {
		return result, err
	}
	return transform(c.second, between, makesScratch(c.first))
}

// Then fits any learner, such as a clusterer, on the output of a transformer,
// and keeps both models with their own types.
func Then[X, Z any, A mlref.Transformer[X, Z], B any](
	first mlref.Learner[X, A], second mlref.Learner[Z, B],
) mlref.Learner[X, Pair[A, B]] {
	return then[X, Z, A, B]{first, second}
}

// A Pair is the two models that [Then] fits.
type Pair[A, B any] struct {
	First  A
	Second B
}

type then[X, Z any, A mlref.Transformer[X, Z], B any] struct {
	first  mlref.Learner[X, A]
	second mlref.Learner[Z, B]
}

func (t then[X, Z, A, B]) Fit(x X) (fitted Pair[A, B], err error) {
	var between Z
	if fitted.First, between, err = FitTransform(t.first, x); err != nil {
		return fitted, err
	}
	fitted.Second, err = t.second.Fit(between)
	return fitted, err
}
