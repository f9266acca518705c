package scoring

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var (
	sampleDeviation = lessons.Change("sample-deviation",
		"The features were divided by the sample deviation, as pandas' std gives it, which does no harm.",
		func(s *scaler) { *s = compose.Any(sampleScaler{}) })
	unscaled = lessons.Change("unscaled",
		"The features were not scaled, so each weight depends on its feature's units. "+
			"Put a StandardScaler before the model.",
		func(s *scaling) { s.scaler = compose.Any(preprocess.StandardScaler{NoMean: true, NoStd: true}) })
	fitOnAll = lessons.Change("fit-on-all",
		"The scaler learned from all rows, test part included, as its mean shows. Fit it on the training part alone.",
		func(s *scaling) { s.seen, s.scaler = s.all, compose.Frozen(lessons.Must(s.scaler.Fit(s.all))) })
	refitOnTest = lessons.Change("refit-on-test",
		"The scaler was fitted again on the test part, which puts it on another scale than the model learned. "+
			"Call transform there.",
		func(t *trial) { t.fitted.Prepare = lessons.Must(t.scaler.Fit(t.x)) })
	scoredOnTrain = lessons.Change("scored-on-train",
		"The answers were measured on the training part, which the model has seen. Predict the test part.",
		func(t *trial) { t.x, t.y = t.TrainX, t.TrainY })
	aimedAtAccuracy = lessons.Change("threshold-by-accuracy",
		"The threshold was chosen for the best accuracy. The sheet asks for the best F1.",
		func(aim *thresholdAim) { *aim = metrics.Accuracy })
	aimedAtR2 = lessons.Change("tuned-for-r2",
		"The strength was chosen by R², which is what a regressor scores by default. Give the search a scorer for F1.",
		func(t *tuning) { t.aim = metrics.R2 })
	tunedOnTest = lessons.Change("tuned-on-test",
		"The strength was chosen on the test part, which is then no longer a fair test. "+
			"Cross-validate on the training part.",
		func(t *tuning) { t.rate = tuning.rateOnTest })
)

// A sampleScaler is a StandardScaler that divides the variance by n − 1.
type sampleScaler struct{}

func (sampleScaler) Fit(x *mlref.Matrix) (*preprocess.StandardScalerModel, error) {
	model, err := preprocess.StandardScaler{}.Fit(x)
	if err == nil {
		model.Scale = stats.ColumnStds(x, 1)
	}
	return model, err
}

func (t tuning) rateOnTest(models []mlref.Regressor) []float64 {
	return mlref.Map(models, func(model mlref.Regressor) float64 {
		tested := t.fit(model)
		return t.aim(tested.truth, tested.scores)
	})
}
