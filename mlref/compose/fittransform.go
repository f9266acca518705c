package compose

import "github.com/coursecheck/coursecheck/mlref"

// FitTransform fits a transformer and applies it to the same samples. It uses
// the learner's own FitTransform method, if it has one to save a pass.
func FitTransform[X, Z any, M mlref.Transformer[X, Z]](learner mlref.Learner[X, M], x X) (M, Z, error) {
	return fitTransform(learner, x, false)
}

// fitTransform may overwrite x if it is scratch, which nothing else refers to.
func fitTransform[X, Z any, M mlref.Transformer[X, Z]](
	learner mlref.Learner[X, M], x X, scratch bool,
) (model M, result Z, err error) {
	switch fused := learner.(type) {
	case interface{ fitTransform(X, bool) (M, Z, error) }:
		return fused.fitTransform(x, scratch)
	case interface{ FitTransform(X) (M, Z, error) }:
		return fused.FitTransform(x)
	}
	if model, err = learner.Fit(x); err != nil {
		return model, result, err
	}
	result, err = transform(model, x, scratch)
	return model, result, err
}

// transform may overwrite x if it is scratch.
func transform[X, Z any](model mlref.Transformer[X, Z], x X, scratch bool) (Z, error) {
	switch step := model.(type) {
	case interface{ transform(X, bool) (Z, error) }:
		return step.transform(x, scratch)
	case interface{ TransformInPlace(X) (Z, error) }:
		if scratch {
			return step.TransformInPlace(x)
		}
	}
	return model.Transform(x)
}

// makesScratch reports whether a model keeps no reference to its results.
func makesScratch(model any) bool {
	switch model.(type) {
	case asMatrix, interface {
		TransformInPlace(*mlref.Matrix) (*mlref.Matrix, error)
	}:
		return true
	}
	return false
}
