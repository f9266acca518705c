package pitfalls

import "github.com/coursecheck/coursecheck/lessons"

var (
	fitOnAll = lessons.Change("fit-on-all",
		"The preprocessing learned from all rows, test part included, as the value that fills missing incomes shows. "+
			"Put the imputer and the scaler in the pipeline.",
		func(w *workflow) { w.fitOnAll = true })
	refitOnTest = lessons.Change("refit-on-test",
		"The imputer and scaler were fitted again on the test part. Call transform there, never fit_transform.",
		func(w *workflow) { w.refitOnTest = true })
	unscaledTest = lessons.Change("unscaled-test",
		"The test part reached the model unscaled. A pipeline gives both parts the same steps.",
		func(w *workflow) { w.unscaledTest = true })
	labelEncoding = lessons.Change("label-encoding",
		"The categories were numbered by the alphabet, which gives them an order that they do not have. "+
			"One-hot encode them.",
		func(w *workflow) { w.encoding = alphabetical })
	scoredOnTrain = lessons.Change("scored-on-train",
		"The test answers were measured on the training part, which the model has seen. Predict the test part.",
		func(p *parts) { p.test = p.train })
)
