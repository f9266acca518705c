package compose

import "github.com/coursecheck/coursecheck/mlref"

// Any hides the type of a transformer's model, as [mlref.Any] does for an
// estimator, so that one variable can hold different transformers.
func Any[X, Z any, M mlref.Transformer[X, Z]](learner mlref.Learner[X, M]) mlref.Learner[X, mlref.Transformer[X, Z]] {
	return Chain(identity[X]{}, learner)
}
