package scoring

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/linear"
)

// A model that outputs the threshold itself scores anything from 0 to 1, depending on rounding. A strong Lasso does
// so on a fold in which half of the loans were granted.
func TestARivalAtTheThresholdMakesAVariantUnfit(t *testing.T) {
	const cause = "no output at the threshold could change the best setting"
	for output, unfit := range map[float64]bool{0.5: true, 0.6: false} {
		rival := mlref.Any(dummy.Regressor{Constant: &output})
		models := []mlref.Regressor{mlref.Any(linear.Regression{}), rival}
		e := withoutPurpose(lessons.Exercise{Name: "regularisation"}, func(d design) {
			build := func(_ *lessons.Run, i float64) mlref.Regressor { return models[int(i)] }
			d.tune(family{"both", []float64{0, 1}, build})
		})
		if got := lessons.Must(e.Answer(e.Draw(3, 3))).Unfit; slices.Contains(got, cause) != unfit {
			t.Errorf("with a rival that outputs %v, the variant is unfit for %q", output, got)
		}
	}
}
