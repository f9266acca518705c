package metrics

import (
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Score is a scikit-learn model's score method: the [Accuracy] of a
// classifier's predictions for x, or the [R2] of a regressor's.
func Score[X any, Y comparable](model mlref.Model[X, Y], x X, y []Y) (_ float64, err error) {
	defer check.Named("metrics.Score", &err)
	predicted, err := model.Predict(x)
	if err != nil {
		return 0, err
	}
	if mlref.Classes(model) != nil {
		return Accuracy(y, predicted), nil
	}
	if numbers, ok := any(predicted).([]float64); ok {
		return R2(any(y).([]float64), numbers), nil
	}
	return 0, errors.New("the model is neither a classifier nor a regressor")
}
