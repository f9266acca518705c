package fraud

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// priceBlind are the numeric columns that are known without looking at the price. The README says why each other
// column would leak.
var priceBlind = []string{"year", "account_age"}

// An aboveTarget says which listings have the new target, and when it is 1.
type aboveTarget struct {
	needs   string // the column without which a listing is dropped
	isAbove func(price, typical float64) bool
}

// aboveTypical turns the project to another target: whether a priced listing asks more than the training part's median
// for its model and year. The test part stays the one that was set aside before any median was taken.
func (p *project) aboveTypical() *project {
	target := lessons.Choose(p.Run, aboveTarget{"price", func(price, typical float64) bool { return price > typical }})
	retarget := func(table *frame.Frame) *frame.Frame {
		table = table.DropMissing(target.needs)
		above := mlref.Zip(table.Floats("price"), table.Floats("typical_price"), target.isAbove)
		return table.With(frame.Bools("above", above), frame.Texts("memory", table.Texts("memory_gb")))
	}
	return &project{p.Run, p.randomState, retarget(p.train), retarget(p.test), "above", p.features}
}

func (p *project) aboveTypicalProject() {
	p.Step("homework-above-typical")
	p = p.aboveTypical()
	p.Table("above_classes", "part", "rows", "above_share").
		Add("train", p.train.Len(), stats.Mean(p.labels(p.train))).
		Add("test", p.test.Len(), stats.Mean(p.labels(p.test)))

	try := func(name string, model mlref.Classifier, numbers, categories []string) (detector, validation) {
		d := p.detector(model, numbers, categories)
		folds := d.crossValidate(name)
		folds.mean(lessons.BinaryScoring).record(p.Run, "above_cv_"+name)
		return d, folds
	}
	allCategories := with(categories, "memory")
	baseline, _ := try("baseline", alwaysCommonest, priceBlind, categories)
	try("first", logistic(1), with(priceBlind, "memory_gb"), []string{"model"})
	try("condition", logistic(1), with(priceBlind, "memory_gb"), categories)
	final, heldOut := try("memory", logistic(1), priceBlind, allCategories)
	try("tree", mlref.Any(tree.Classifier{MaxDepth: 4, RandomState: p.randomState}), priceBlind, allCategories)
	try("leaky", logistic(1), with(priceBlind, "price"), allCategories)

	// A deviation under 0.1 is a price within about a tenth of the typical one.
	wrong := mlref.Zip(heldOut.truth, heldOut.predicted(), func(is, said int) bool { return is != said })
	near := mlref.Map(p.train.Floats("deviation"), func(deviation float64) bool { return deviation < 0.1 })
	p.Table("above_errors", "price", "rows", "error_rate").
		Add("near_typical", mlref.Count(near, true), stats.Share(mlref.Filter(wrong, near))).
		Add("far", mlref.Count(near, false), stats.Share(mlref.Filter(wrong, mlref.Not(near))))

	baseline.fit("baseline").predict().score(lessons.BinaryScoring).record(p.Run, "above_test_baseline")
	final.fit("memory").predict().score(lessons.BinaryScoring).record(p.Run, "above_test_memory")
}
