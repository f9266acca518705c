package svm

import (
	"reflect"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/random"
)

func TestAFullCacheChangesNothing(t *testing.T) {
	const n = 100
	rng := random.NewLegacy(1)
	x := mlref.NewMatrix(n, 3, rng.Randn(3*n))
	limits := mlref.Map(rng.Randn(n), func(v float64) float64 { return 10 * sign(v) })
	withRoom := func(rows int) solution {
		g := newGram(function{kind: RBF, gamma: 0.5}, x, mlref.Range(n), 1)
		g.room = rows
		found, err := solve(g, mlref.Map(limits, sign), limits, 1e-3, 0)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	if ample, tight := withRoom(n), withRoom(2); !reflect.DeepEqual(ample, tight) {
		t.Errorf("got %v, want %v", tight, ample)
	}
}
