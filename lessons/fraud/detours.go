package fraud

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// Detours in preparing the table.
var (
	duplicatesKept = lessons.Change("duplicates-kept",
		"The repeated rows were kept, which changes the split. Call drop_duplicates once the units are removed.",
		func(r *repairs) { *r = repairs{removeUnits} })
	groupsOnAll = lessons.Change("groups-on-all",
		"The statistics of each model and year were taken from all rows, so the test part leaked into the features. "+
			"Take them from the training part alone.",
		func(g *groups) { g.rows = frame.Concat(g.train, g.test) })
	signedDeviation = lessons.Change("signed-deviation",
		"The deviation kept its sign, so a linear model cannot see that both very low and very high prices are odd. "+
			"Take the absolute value of the logarithm.",
		func(f *priceFeatures) { f.magnitude = func(logarithm float64) float64 { return logarithm } })
	pricedGroupSize = lessons.Change("count-for-size",
		"A group's size was taken with count(), which skips the listings without a price. Use size().",
		func(f *priceFeatures) { f.groupSize = frame.Count("price") })
	keptUnpriced = lessons.Change("kept-unpriced",
		"Listings without a price were kept, and so counted as not above the typical price. "+
			"Their target is unknown: drop them.",
		func(t *aboveTarget) { t.needs = "typical_price" })
	tiesAreAbove = lessons.Change("ties-are-above",
		"A price equal to the typical one was counted as above it. Compare with >, not >=.",
		func(t *aboveTarget) { t.isAbove = func(price, typical float64) bool { return price >= typical } })
)

// Detours in building the detector.
var (
	leakedColumn = lessons.Change("leaked-column",
		"The model saw complaints, which arrive only after a listing is published. Leave that column out.",
		func(columns *inputs) { *columns = with(*columns, "complaints") })
	priceAsFeature = lessons.Change("price-as-feature",
		"The model saw the price, from which the target itself is computed. "+
			"Leave out the price and everything derived from it.",
		func(columns *inputs) { *columns = with(*columns, "price") })
	labelEncoding = lessons.Change("label-encoding",
		"The categories were numbered, which gives them an order and distances that they do not have. "+
			"One-hot encode them.",
		func(e *encoding) { e.steps = compose.Chain(preprocess.CategoryImputer{}, preprocess.Ordinal{}) })
	gapsAsZeros = lessons.Change("gaps-as-zeros",
		"A missing condition was left as a row of zeros, as get_dummies leaves it. "+
			"The sheet asks for the most frequent value.",
		func(e *encoding) {
			known := map[string][]string{"condition": mlref.Map(conditions, func(t trait[string]) string { return t.label })}
			e.steps = compose.Any(preprocess.OneHot{IgnoreUnknown: true, Categories: known})
		})
	fitOnAll = lessons.Change("fit-on-all",
		"The preprocessing learned from all rows, test part included, as the value that fills missing prices shows. "+
			"Put it in the pipeline, and fit that on the training part alone.",
		func(d *detector) {
			d.seen = frame.Concat(d.train, d.test)
			d.prepare = compose.Frozen(lessons.Must(d.prepare.Fit(d.seen)))
		})
	typicalPerFold = lessons.Change("typical-per-fold",
		"The typical prices were taken afresh in each fold, which is stricter than the sheet asks.",
		func(d *detector) {
			d.prepare = compose.Chain(afresh{features: d.features, column: "deviation"}, d.prepare)
		})
	sizePerFold = lessons.Change("size-per-fold",
		"The groups were counted afresh in each fold, which is stricter than the sheet asks.",
		func(d *detector) {
			d.prepare = compose.Chain(afresh{features: d.features, column: "group_size"}, d.prepare)
		})
)

// Detours in measuring it.
var (
	scoredOnTrain = lessons.Change("scored-on-train",
		"The test answers were measured on the training part, which the model has seen. Predict the test part.",
		func(t *trial) { t.rows = t.train })
	refitOnTest = lessons.Change("refit-on-test",
		"The preprocessing was fitted again on the test part, which puts it on another scale than the model learned. "+
			"Call transform there, never fit_transform.",
		func(t *trial) { t.fitted.Prepare = lessons.Must(t.prepare.Fit(t.rows)) })
	pooledF1 = lessons.Change("pooled-f1",
		"F1 was computed once over all out-of-fold predictions. The sheet asks for the mean of the five folds' scores.",
		func(v *validation) { v.folds = []selection.Fold{{Test: mlref.Range(len(v.truth))}} })
)

// afresh is a step that computes one of the price features again, from the rows that it is fitted on.
type afresh struct {
	features priceFeatures
	column   string
	typical  typicalPrices
}

func (a afresh) Fit(table *frame.Frame) (_ afresh, err error) {
	a.typical, err = a.features.Fit(table)
	return a, err
}

func (a afresh) Transform(table *frame.Frame) (*frame.Frame, error) {
	featured, err := a.typical.Transform(table)
	if err != nil {
		return nil, err
	}
	return table.With(featured.Column(a.column)), nil
}
