package tree_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart/carttest"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

func TestRefusals(t *testing.T) {
	x, y := mlref.FromColumns([]float64{1, 2, 3}), []int{0, 1, 1}
	for want, estimator := range map[string]tree.Classifier{
		"MaxDepth is -1":                   {MaxDepth: -1},
		"MinSamplesSplit is 1":             {MinSamplesSplit: 1},
		"MinSamplesLeaf is -2":             {MinSamplesLeaf: -2},
		"MaxLeafNodes is 1":                {MaxLeafNodes: 1},
		"MinImpurityDecrease is NaN":       {MinImpurityDecrease: math.NaN()},
		"MaxFeatures: 0 is not positive":   {MaxFeatures: tree.Count(0)},
		"MaxFeatures: a share of 2.0":      {MaxFeatures: tree.Share(2)},
		"CCPAlpha is -1":                   {CCPAlpha: -1},
		"unknown Criterion 7":              {Criterion: 7},
		"set Balanced or ClassWeight":      {Balanced: true, ClassWeight: map[int]float64{0: 2}},
		"all weights are zero":             {ClassWeight: map[int]float64{0: 0, 1: 0}},
		"the weights are too large to add": {ClassWeight: map[int]float64{1: math.MaxFloat64}},
	} {
		_, err := estimator.Fit(x, y)
		wantError(t, err, want)
	}

	_, err := tree.Classifier{}.FitWeighted(x, y, []float64{1, -1, 1})
	wantError(t, err, "weight 1 is -1")
	huge := mlref.FromColumns([]float64{1, math.NaN(), -1e39})
	_, err = tree.Classifier{}.Fit(huge, y)
	wantError(t, err, "row 2, column 0 is -1e+39")
	_, err = oracle.Must(tree.Classifier{}.Fit(x, y)).Predict(huge)
	wantError(t, err, "row 2, column 0 is -1e+39")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "tree.Classifier: "+want) {
		t.Errorf("got error %v, want %s", err, want)
	}
}

// Halving every weight changes no comparison, but takes the samples through the
// builder's other splitter, at sizes that the fixtures do not reach.
func TestWholeAndFractionalWeightsAgree(t *testing.T) {
	const rows = 700
	stream := random.NewLegacy(1)
	below := func(limit int) []float64 { return mlref.Floats(stream.Randint(0, limit, rows)) }
	holed := mlref.Map(stream.Randn(rows), func(v float64) float64 { return math.Sqrt(v + 1) })
	x := mlref.FromColumns(stream.Randn(rows), holed, stream.Normal(0, 1e-5, rows), below(2), below(9), below(200))
	weights := below(4)
	halves := mlref.Map(weights, func(w float64) float64 { return w / 2 })
	for _, classes := range []int{2, 4} {
		y := stream.Randint(0, classes, rows)
		for _, estimator := range []tree.Classifier{
			{}, {MinSamplesLeaf: 3, MaxFeatures: tree.Count(2)}, {Criterion: tree.Entropy},
		} {
			whole := oracle.Must(estimator.FitWeighted(x, y, weights))
			halved := oracle.Must(estimator.FitWeighted(x, y, halves))
			if !slices.Equal(carttest.Structure(whole.Tree).Data(), carttest.Structure(halved.Tree).Data()) {
				t.Errorf("%d classes, %+v: the trees differ", classes, estimator)
			}
		}
	}
}

func TestSparseSamplesGiveTheSameTree(t *testing.T) {
	const rows, columns = 300, 6
	stream := random.NewLegacy(3)
	x := mlref.NewMatrix(rows, columns, mlref.Map(stream.Randn(rows*columns), math.Trunc))
	y := stream.Randn(rows)
	dense, sparse := oracle.Must(tree.Regressor{}.Fit(x, y)), oracle.Must(tree.Regressor{}.Fit(x.Compressed(), y))
	if !slices.Equal(dense.Nodes, sparse.Nodes) {
		t.Error("the trees differ")
	}
	if !slices.Equal(oracle.Must(dense.Predict(x)), oracle.Must(dense.Predict(x.Compressed()))) {
		t.Error("the predictions differ")
	}
}

func TestSamplesAreRoundedToFloat32(t *testing.T) {
	stream := random.NewLegacy(2)
	for _, centre := range append(stream.Normal(0, 100, 200), 0) {
		model := oracle.Must(tree.Classifier{}.Fit(mlref.FromColumns([]float64{centre - 1, centre + 1}), []int{0, 1}))
		threshold := model.Nodes[0].Threshold
		var probes []float64
		for _, toward := range []float32{-1e9, 1e9} {
			halfway := (float64(float32(threshold)) + float64(math.Nextafter32(float32(threshold), toward))) / 2
			probes = append(probes, threshold, halfway, math.Nextafter(halfway, -1e9), math.Nextafter(halfway, 1e9))
		}
		want := mlref.Indicator(mlref.Map(probes, func(v float64) bool { return float64(float32(v)) > threshold }))
		if got := oracle.Must(model.Predict(mlref.FromColumns(probes))); !slices.Equal(got, want) {
			t.Fatalf("%v about %v went %v, want %v", probes, threshold, got, want)
		}
	}
}

func TestAColumnOfManyLevels(t *testing.T) {
	values := mlref.Floats(random.NewLegacy(4).Permutation(70_000))
	x, y := mlref.FromColumns(values), mlref.Indicator(mlref.Map(values, func(v float64) bool { return v > 66_000 }))
	classifier := oracle.Must(tree.Classifier{}.Fit(x, y))
	regressor := oracle.Must(tree.Regressor{}.Fit(x, mlref.Floats(y)))
	for _, grown := range []*tree.Tree{classifier.Tree, regressor.Tree} {
		if grown.Leaves() != 2 || grown.Nodes[0].Threshold != 66_000.5 {
			t.Errorf("got %d leaves from a split at %v, want 2 from 66000.5", grown.Leaves(), grown.Nodes[0].Threshold)
		}
	}
}
