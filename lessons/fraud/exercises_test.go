package fraud

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
)

// On this variant, scikit-learn gives a cv_f1_before of 0.841 in float64 and of 0.838 in float32.
func TestAVariantOnWhichFloat32FlipsAPredictionIsUnfit(t *testing.T) {
	unfit := lessons.Must(groupSizeHomework.Answer(drawVariant(1459520917109181241, 573624957))).Unfit
	if !slices.Contains(unfit, "no probability lies at a threshold") {
		t.Errorf("the variant is unfit for %q", unfit)
	}
}
